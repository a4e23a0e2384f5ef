// The remoteness of a heap: the length of the game when the winner hurries and the loser delays.
#include <bit>

#include "solver/solve.hpp"
#include "solver/tables/value_table.hpp"

namespace nimprove::solver {
namespace {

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

}  // namespace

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

void extend_remoteness(const MovesAt& moves, Convention convention, Heap end, const Limits& limits,
                       std::vector<Heap>& lengths) {
  limits.require_memory(end, 3 * sizeof(Heap), "the table of the game's values");
  const Boundary boundary = boundary_of(convention);
  for (Heap heap = lengths.size(); heap < end; ++heap) {
    if (heap % 64 == 0) limits.checkpoint(heap);
    OptionLengths options(boundary);
    for (const auto& [first, last] : moves(heap)) {
      for (Heap move = first; move <= std::min(last, heap); ++move) options.add(lengths[heap - move]);
      if (last > heap && boundary.moves_pass_zero) options.add(0);
    }
    lengths.push_back(options.remoteness());
  }
}

}  // namespace nimprove::solver
