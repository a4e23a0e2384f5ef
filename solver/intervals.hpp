// Nim-values where the moves form a few long intervals, as in Nim itself.
#pragma once

#include "solver/plain.hpp"

namespace nimprove::solver {

/// Whether the moves form so few runs of consecutive numbers that these are the fastest methods.
bool has_long_intervals(const Game& game, ValueKind value_kind);

/// Like `plain_values` and `plain_periodicity`, at a cost per heap that grows with the number of intervals and not of
/// moves.
void interval_values(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink);
Periodicity interval_periodicity(const Game& game, ValueKind value_kind, const Limits& limits);

}  // namespace nimprove::solver
