// The remoteness of a heap: the length of the game when the winner hurries and the loser delays.
#include <bit>

#include "solver/solve.hpp"

namespace nimprove::solver {

void remoteness_values(const Game& game, Heap count, const Limits& limits, const RemotenessSink& sink) {
  const Game near = game.up_to(count);
  const Heap size = std::bit_ceil(near.max_move() + 1);
  limits.require_memory(size, sizeof(Heap), "the window of recent values");
  std::vector<Heap> ring(size);
  const bool sinks = game.boundary().moves_pass_zero;

  const Seed& seed = game.seed();
  for (Heap depth = 1; depth <= std::min<Heap>(seed.size(), near.max_move()); ++depth)
    ring[-depth & (size - 1)] = seed[seed.size() - depth] == 0 ? 0 : 1;

  const auto remoteness = [&](Heap heap) -> Heap {
    OptionLengths options(game.boundary());
    for (const Heap move : near.moves()) {
      const bool fits = move <= heap + seed.size();
      if (!fits && (!sinks || heap == 0)) break;
      options.add(fits ? ring[(heap - move) & (size - 1)] : 0);
    }
    return options.remoteness();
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
