// What the other layers ask of the solver: values, cold heaps and periods. Each function picks the fastest method for
// the game.
#pragma once

#include <functional>
#include <span>

#include "solver/game.hpp"
#include "solver/limits.hpp"
#include "solver/plain.hpp"

namespace nimprove::solver {

/// The least period and preperiod. They are certain: a whole window of max S values has recurred.
Periodicity periodicity(const Game& game, ValueKind value_kind, const Limits& limits);

/// Streams the values of heaps `from..end-1`.
void stream_values(const Game& game, ValueKind value_kind, Heap from, Heap end, const Limits& limits,
                   const ValueSink& sink);

/// Streams the P-positions among heaps 0..end-1 .
void stream_cold(const Game& game, Heap end, const Limits& limits, const BitSink& sink);

struct Peak {
  Heap value = 0;
  Heap first_heap = 0;
};

/// Takes the values of the heaps from `first` on, and raises the peak to each that is higher.
ValueSink raising(Peak& peak, Heap first);

/// Takes outcomes from heap 0 on, and passes on the P-positions. Each run but the last must fill whole words.
ValueSink packing_cold_heaps(const BitSink& sink);

/// The number of bits that are set.
Heap population(std::span<const std::uint64_t> words);

/// The largest nim-value among heaps `from..end-1`, of which there must be one.
Peak highest_value(const Game& game, Heap from, Heap end, const Limits& limits);

}  // namespace nimprove::solver
