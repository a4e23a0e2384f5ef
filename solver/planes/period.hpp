// Least periods from bit planes. Both methods are exact: they compare a whole window of max S heaps.
#pragma once

#include <optional>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver::planes {

/// For any game that a `Stream` takes, in O(max S) memory.
Periodicity search_period(const Game& game, ValueKind value_kind, const Limits& limits);

/// For increasing moves in normal play, without allocating. Empty if there are more than three, or it takes too long.
/// A preperiod that is not wanted is given as 0.
std::optional<Periodicity> short_period(std::span<const Heap> moves, ValueKind value_kind, Heap max_heap,
                                        bool wants_preperiod = true);

}  // namespace nimprove::solver::planes
