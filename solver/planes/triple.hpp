// The period of one game with up to three moves in normal play, for a caller who has no batch to fill the lanes with.
#pragma once

#include "solver/planes/lanes.hpp"

namespace nimprove::solver::planes {

/// As `short_periods` gives it. Empty for any other game, and if it takes too long.
std::optional<Periodicity> period_of_triple(const FewMoves& game, PeriodQuery query, Heap max_heap);

}  // namespace nimprove::solver::planes
