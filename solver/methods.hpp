// The methods for a game with finitely many moves, among which solve.cpp chooses.
#pragma once

#include <optional>

#include "solver/limits.hpp"

namespace nimprove::solver {

// The textbook algorithms: one heap at a time, and Brent's cycle search. They are the reference for anything faster.

/// Streams the values of heaps 0..count-1, in O(max S) memory.
void plain_values(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink);

/// The least period and preperiod. They are certain: a whole window of max S values has recurred.
Periodicity plain_periodicity(const Game& game, ValueKind value_kind, const Limits& limits);

// Nim-values where the moves form a few long intervals, as in Nim itself.

/// Whether the moves form so few runs of consecutive numbers that these are the fastest methods.
bool has_long_intervals(const Game& game, ValueKind value_kind);

/// Like `plain_values` and `plain_periodicity`, at a cost per heap that grows with the number of intervals and not of
/// moves.
void interval_values(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink);
Periodicity interval_periodicity(const Game& game, ValueKind value_kind, const Limits& limits);

// Whole prefixes of games with many long moves, such as the squares. Memory grows with the number of heaps.

/// Heap x is bit `x % 64` of word `x / 64`. Bits past the last heap are 0.
using Bitmap = std::vector<std::uint64_t>;

enum class ColdMethod { automatic, sieve, convolution };

/// The P-positions among heaps 0..count-1, on up to `jobs` threads.
Bitmap cold_heaps(const Game& game, Heap count, const Limits& limits, unsigned jobs = 1,
                  ColdMethod method = ColdMethod::automatic);

/// The nim-values of heaps 0..count-1, on up to `jobs` threads. The cost grows with the largest value.
std::vector<NimValue> sieved_values(const Game& game, Heap count, const Limits& limits, unsigned jobs = 1);

namespace planes {

/// The least period from bit planes, for any game that a `Stream` takes, in O(max S) memory.
Periodicity search_period(const Game& game, ValueKind value_kind, const Limits& limits);

}  // namespace planes
}  // namespace nimprove::solver
