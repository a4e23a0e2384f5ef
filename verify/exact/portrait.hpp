// What a picture of a game shows: a stretch of values, the period, and a length of row at which they line up.
#pragma once

#include <optional>
#include <vector>

#include "verify/exact/solved_game.hpp"

namespace nimprove::exact {

struct Portrait {
  Number first;
  std::vector<solver::Heap> values;  ///< Of the heaps from `first` on.
  std::optional<Rhythm> rhythm;      ///< The least preperiod and period, if a short search finds them.
  std::size_t beat = 1;              ///< The period, or else a length after which many values come again.
};

/// Of the heaps `from..to`, which must fit in memory. Without a reading, the values are the remoteness.
Portrait portrait_of(SolvedGame& game, std::optional<solver::Reading> reading, const Number& from, const Number& to);

}  // namespace nimprove::exact
