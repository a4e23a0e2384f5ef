// The sieve for one plane: the heaps that are not barred and have no move to another heap of the plane.
#pragma once

#include <functional>
#include <limits>
#include <span>

#include "solver/sieve/bits.hpp"

namespace nimprove::solver::sieve {

struct PlaneOptions {
  unsigned jobs = 1;
  /// The sieve gives up before a stage that it expects to take more cycles than this.
  double most_cycles = std::numeric_limits<double>::infinity();
  /// Told often which heap has been reached. It may throw.
  std::function<void(Heap)> checkpoint;
  /// Called before heaps begin..end-1 are decided, and may bar more of them. A heap may be announced twice.
  std::function<void(Heap begin, Heap end)> before = [](Heap, Heap) {};
  /// Called once heaps begin..end-1 are decided. These ranges are whole words, and follow each other.
  std::function<void(Heap begin, Heap end)> after = [](Heap, Heap) {};
};

/// The words that the sieve of a plane needs, with the plane itself and apart from a few MiB for a block.
Heap plane_words(Moves moves, Heap count);

/// `heaps` holds the barred heaps on entry, and the plane on return. Returns false if it gave up, and left neither.
bool sieve_plane(Moves moves, std::span<Word> heaps, const PlaneOptions& options);

}  // namespace nimprove::solver::sieve
