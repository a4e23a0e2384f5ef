// The parity of a remoteness tells the outcome: the players alternate, and the convention says who wins at the end.
#include "solver/remoteness.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace nimprove::solver {

void remoteness_values(const Game& game, Heap count, const Limits& limits,
                       const std::function<void(std::span<const Heap>)>& sink) {
  const Game near = game.up_to(count);
  const Heap size = std::bit_ceil(near.max_move() + 1);
  limits.require_memory(size, sizeof(Heap), "the window of recent values");
  std::vector<Heap> ring(size);
  const bool sinks = game.boundary().moves_pass_zero;
  const Heap cold_parity = game.boundary().end_value;

  const auto remoteness = [&](Heap heap) -> Heap {
    if (heap < (sinks ? 1 : near.min_move())) return 0;
    Heap quickest_win = heap_ceiling;
    Heap slowest_loss = 0;
    for (const Heap move : near.moves()) {
      if (move > heap && !sinks) break;
      const Heap option = move > heap ? 0 : ring[(heap - move) & (size - 1)];
      if (option % 2 == cold_parity) quickest_win = std::min(quickest_win, option);
      slowest_loss = std::max(slowest_loss, option);
    }
    return 1 + (quickest_win < heap_ceiling ? quickest_win : slowest_loss);
  };

  const Heap run_length = std::clamp<Heap>((Heap{1} << 24) / near.moves().size(), 1, 4096);
  std::vector<Heap> run;
  for (Heap heap = 0; heap < count;) {
    limits.checkpoint(heap);
    run.resize(std::min(run_length, count - heap));
    for (Heap& value : run) {
      value = ring[heap & (size - 1)] = remoteness(heap);
      ++heap;
    }
    sink(run);
  }
}

}  // namespace nimprove::solver
