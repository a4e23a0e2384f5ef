// Computes nim-values with the sieve: first all heaps of value 0, then those of value 1, and so on.
#pragma once

#include <vector>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver::sieve {

/// The nim-values of heaps 0..count-1, on up to `jobs` threads.
std::vector<NimValue> layered_values(const Game& game, Heap count, const Limits& limits, unsigned jobs);

}  // namespace nimprove::solver::sieve
