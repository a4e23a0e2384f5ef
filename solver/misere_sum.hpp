// Misère sums, by computing every position that can be reached.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "solver/limits.hpp"

namespace nimprove::solver {

/// The positions of one component, numbered so that options come before their position. Play starts at the last.
struct PositionGraph {
  Heap heaps = 1;                         ///< The first nodes are the heaps 0, 1, ... of a subtraction game.
  std::vector<Heap> moves;                ///< Its moves, in increasing order.
  std::vector<std::vector<Heap>> listed;  ///< The options of each further node.

  [[nodiscard]] Heap size() const { return heaps + listed.size(); }
};

/// The product of the components' sizes may be at most this, and that times the options of one position 100 times this.
inline constexpr Heap most_misere_positions = 100'000'000;
LimitReached too_many_misere_positions();

struct MisereResult {
  NimValue value = 0;  ///< 1 for a position with no move, and otherwise the mex. The player to move loses if it is 0.
  std::vector<std::pair<std::size_t, std::size_t>> winning_moves;  ///< A component, and the place of its option.
};

MisereResult search_misere_sum(std::span<const PositionGraph> components, const Limits& limits);

}  // namespace nimprove::solver
