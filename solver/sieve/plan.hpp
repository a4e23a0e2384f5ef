// Chooses, from the cold heaps found so far, how to sieve the next stretch of heaps. A plan affects only the speed.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "solver/sieve/bits.hpp"

namespace nimprove::solver::sieve {

struct Plan {
  /// Heaps are split into classes by their residue.
  std::size_t modulus = 1;
  /// The classes whose cold heaps are pulled, densest first. The cold heaps of all others are pushed.
  std::vector<std::size_t> pulled;
  /// Tiles of each class in one block.
  std::size_t tiles = 1;
  /// More pushed heaps than this refute the plan.
  Heap most_pushed = 0;
  /// The estimated cost, in processor cycles.
  double cycles = 0;
};

/// A plan for heaps begin..end-1, given the cold heaps below `begin`. Both are multiples of 64; all moves are below
/// end.
Plan make_plan(Moves moves, std::span<const Word> cold, Heap begin, Heap end);

}  // namespace nimprove::solver::sieve
