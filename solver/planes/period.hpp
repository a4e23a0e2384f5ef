// Least periods from bit planes. Both methods are exact: they compare a whole window of max S heaps.
#pragma once

#include <optional>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver::planes {

/// For any game that a `Stream` takes, in O(max S) memory.
Periodicity search_period(const Game& game, ValueKind value_kind, const Limits& limits);

/// For up to three moves in normal play, without allocating. Empty if the game is of another kind, or takes too long.
std::optional<Periodicity> short_period(const Game& game, ValueKind value_kind, Heap max_heap);

}  // namespace nimprove::solver::planes
