// Two ways to find one plane, that is, the heaps that are not barred and have no move to another heap of the plane: a
// sieve, and convolutions.
#pragma once

#include <cstddef>
#include <limits>

#include "solver/limits.hpp"
#include "solver/sieve/bits.hpp"

namespace nimprove::solver::sieve {

/// Bars the heaps below `count` that act as if they had one more option, of value 0. That is all that a convention
/// changes.
inline void bar_first_heaps(const Game& game, Heap count, std::span<Word> barred) {
  switch (game.convention()) {
    case Convention::misere: return insert_range(barred, 0, std::min(game.min_move(), count));
    case Convention::sink: return insert_range(barred, 1, std::min(game.max_move(), count));
    case Convention::normal: return;
  }
}

/// Clears a large table in steps that can be interrupted: the first touch of a gigabyte takes most of a second.
/// As `table.assign(size, 0)`, with a checkpoint at the heap `reached` between its steps.
template <class T>
void fill_with_zeros(std::vector<T>& table, std::size_t size, const Limits& limits, Heap reached) {
  constexpr std::size_t step = (std::size_t{1} << 24) / sizeof(T);  // About 10 ms.
  table.clear();
  table.reserve(size);
  while (size - table.size() > step) {
    table.resize(table.size() + step);
    limits.checkpoint(reached);
  }
  table.resize(size);
}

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

// Cold heaps by divide and conquer with convolutions, at a cost that does not depend on the number of moves.

/// The length of the pieces into which the heaps are cut: as long as is of use and fits in `memory`, if any does.
Heap piece_length(Moves moves, Heap count, std::uint64_t memory);

/// The words that `convolve_plane` needs, with the plane itself.
Heap convolution_words(Heap count, Heap piece);

/// An estimate of its cost, in processor cycles.
double convolution_cycles(Moves moves, Heap count, Heap piece);

/// `heaps` holds the heaps that may not be cold on entry, and the cold heaps on return.
void convolve_plane(Moves moves, std::span<Word> heaps, Heap piece, const Limits& limits, unsigned jobs);

}  // namespace nimprove::solver::sieve
