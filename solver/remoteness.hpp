// The length of the game when the winner hurries and the loser delays.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "solver/game.hpp"
#include "solver/limits.hpp"

namespace nimprove::solver {

/// Finds the remoteness of a heap from those of its options. The parity of each tells its outcome: the players
/// alternate, and the convention says who wins at the end.
class OptionLengths {
 public:
  explicit OptionLengths(Boundary boundary) : cold_parity_(boundary.end_value) {}

  void add(Heap option) {
    if (option % 2 == cold_parity_) quickest_win_ = std::min(quickest_win_, option + 1);
    slowest_loss_ = std::max(slowest_loss_, option + 1);
  }
  /// With no option it is 0.
  [[nodiscard]] Heap remoteness() const { return quickest_win_ < heap_ceiling ? quickest_win_ : slowest_loss_; }

 private:
  Heap cold_parity_;
  Heap quickest_win_ = heap_ceiling;
  Heap slowest_loss_ = 0;
};

using RemotenessSink = std::function<void(std::span<const Heap>)>;

/// Streams the remoteness of heaps 0..count-1 in consecutive runs. A heap of a seed counts as a heap of Nim.
void remoteness_values(const Game& game, Heap count, const Limits& limits, const RemotenessSink& sink);

}  // namespace nimprove::solver
