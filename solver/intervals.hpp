// Nim-values where the moves form a few long intervals, as in Nim itself.
#pragma once

#include "solver/plain.hpp"

namespace nimprove::solver {

/// Whether the moves form so few runs of consecutive numbers that `interval_values` is the fastest method.
bool has_long_intervals(const Game& game);

/// Like `plain_values`, at a cost per heap that grows with the number of intervals and not of moves.
void interval_values(const Game& game, Heap count, const Limits& limits, const ValueSink& sink);

}  // namespace nimprove::solver
