// Nim-values where the moves form a few long intervals, as in Nim itself.
#pragma once

#include "solver/plain.hpp"

namespace nimprove::solver {

/// The number of maximal runs of consecutive moves.
std::size_t interval_count(const Game& game);

/// Like `plain_values`, at a cost per heap that grows with the number of intervals and not of moves.
void interval_values(const Game& game, Heap count, const Limits& limits, const ValueSink& sink);

}  // namespace nimprove::solver
