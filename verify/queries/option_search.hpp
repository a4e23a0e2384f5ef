// Finds the options of a heap that have a given nim-value, also where the heap has far too many to look at each.
#pragma once

#include <utility>
#include <vector>

#include "verify/engines/exact/games/solved_game.hpp"

namespace nimprove::queries {

struct OptionsFound {
  std::vector<Number> heaps;                      ///< In decreasing order.
  std::vector<std::pair<Number, Number>> splits;  ///< The smaller part first.
  /// There may be more splits, whose smaller part is past the first period. If the value is less than the heap's own,
  /// some option has been found all the same.
  bool omits_splits = false;
};

OptionsFound options_with_value(exact::SolvedGame& game, const Number& heap, const Number& wanted);

}  // namespace nimprove::queries
