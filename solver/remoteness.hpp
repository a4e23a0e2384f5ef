// The length of the game when the winner hurries and the loser delays.
#pragma once

#include <functional>
#include <span>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver {

/// Streams the remoteness of heaps 0..count-1 in consecutive runs. A heap where play has ended has remoteness 0.
void remoteness_values(const Game& game, Heap count, const Limits& limits,
                       const std::function<void(std::span<const Heap>)>& sink);

}  // namespace nimprove::solver
