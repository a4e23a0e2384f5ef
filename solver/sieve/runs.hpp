// Nim-values of games whose moves form long runs of consecutive numbers.
#pragma once

#include <vector>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver::sieve {

/// Whether the runs among the moves below `count` are long enough for `values_by_runs` to beat the planes.
bool has_long_runs(const Game& game, Heap count);

/// The nim-values of heaps 0..count-1.
std::vector<NimValue> values_by_runs(const Game& game, Heap count, const Limits& limits);

}  // namespace nimprove::solver::sieve
