// Computes what a picture of a game shows: the values of some heaps, the period, and a length of row at which the
// values line up.
#pragma once

#include "verify/queries/queries.hpp"

namespace nimprove::queries {

struct PlotData {
  Number first;
  std::vector<Heap> values;                ///< Of the heaps from `first` on.
  std::optional<Periodicity> periodicity;  ///< The least preperiod and period, if a short search finds them.
  std::size_t row_length = 1;              ///< The period, or else a length after which many values come again.
  bool drifts = false;  ///< Each row is nearly the one before, which rows of twice the length would hide.
};

/// Of the heaps `from..to`, which must fit in memory. Without a kind of value, the values are the remoteness.
PlotData plot_data_of(SolvedGame& game, std::optional<ValueKind> value_kind, const Number& from, const Number& to);

/// "{2, 5, 7}, misère", in which a long list is cut short. A game without such a list goes by `written`.
std::string game_title(const SolvedGame& game, std::string_view written);

}  // namespace nimprove::queries
