// The textbook algorithms: one heap at a time, and Brent's cycle search. They are the reference for anything faster.
#pragma once

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver {

/// Streams the values of heaps 0..count-1, in O(max S) memory.
void plain_values(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink);

/// The least period and preperiod. They are certain: a whole window of max S values has recurred.
Periodicity plain_periodicity(const Game& game, ValueKind value_kind, const Limits& limits);

}  // namespace nimprove::solver
