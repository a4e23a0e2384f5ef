// Whole prefixes of games with many long moves, such as the squares. Memory grows with the number of heaps.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver {

/// Heap x is bit `x % 64` of word `x / 64`. Bits past the last heap are 0.
using Bitmap = std::vector<std::uint64_t>;

enum class ColdMethod { automatic, sieve, convolution };

/// The P-positions among heaps 0..count-1, on up to `jobs` threads.
Bitmap cold_heaps(const Game& game, Heap count, const Limits& limits, unsigned jobs = 1,
                  ColdMethod method = ColdMethod::automatic);

/// The nim-values of heaps 0..count-1, on up to `jobs` threads. The cost grows with the largest value.
std::vector<NimValue> sieved_values(const Game& game, Heap count, const Limits& limits, unsigned jobs = 1);

}  // namespace nimprove::solver
