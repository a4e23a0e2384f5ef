// Each value is the mex of its options' values, at a cost of O(|S|) per heap.
#include <bit>

#include "solver/methods.hpp"
#include "solver/window_search.hpp"

namespace nimprove::solver {
namespace {

/// A game with fewer moves than this keeps its options' values in one bit mask, and each value in a byte.
constexpr std::size_t mask_bits = 64;

/// A walker in the sense of window_search.hpp. It computes heap after heap, and remembers at least the last max S + 1
/// values.
template <class Cell>
class Walker {
 public:
  Walker(const Game& game, ValueKind value_kind, const Limits& limits)
      : game_(&game),
        limits_(&limits),
        cap_(value_kind == ValueKind::outcome ? 1 : static_cast<NimValue>(game.moves().size())) {
    // If an option has the value `cap_` or more, the mex is less than the number of moves, so capping changes nothing.
    const Seed& seed = game.seed();
    for (Heap depth = 1; depth <= std::min<Heap>(seed.size(), game.max_move()); ++depth)
      ring_[-depth & wrap_] = static_cast<Cell>(std::min(seed[seed.size() - depth], cap_));
  }

  static void require_memory(const Game& game, unsigned walkers, const Limits& limits) {
    limits.require_memory(std::bit_ceil(game.max_move() + 1), walkers * sizeof(Cell), "the window of recent values");
  }

  [[nodiscard]] Heap size() const { return size_; }
  [[nodiscard]] Cell back(Heap distance) const { return ring_[(size_ - distance) & wrap_]; }

  /// The loop works on copies of the members, which a store of a byte would otherwise force it to read again.
  template <class Visitor>
  void run(Heap count, Visitor&& visitor) {
    const auto moves = game_->moves();
    const Heap largest = moves.back();
    const Heap wrap = wrap_;
    const NimValue cap = cap_;
    Cell* const ring = ring_.data();
    Heap heap = size_;
    for (const Heap end = heap + count; heap < end;) {
      if (heap >= next_checkpoint_) {
        limits_->checkpoint(heap);
        next_checkpoint_ = heap + (Heap{1} << 22) / moves.size() + 1;
      }
      for (const Heap pause = std::min(end, next_checkpoint_); heap < pause;) {
        const auto value =
            static_cast<Cell>(std::min(heap < largest ? early_value(heap) : mex(ring, wrap, heap, moves), cap));
        ring[heap & wrap] = value;
        if (!visitor(value, ring[(heap++ - largest) & wrap])) {
          size_ = heap;
          return;
        }
      }
    }
    size_ = heap;
  }

 private:
  /// The value of a heap below the largest move, where the conventions differ.
  NimValue early_value(Heap heap) {
    auto moves = game_->moves();
    if (game_->boundary().moves_pass_zero) {
      if (heap == 0) return 0;  // Cells not yet written hold 0 too, which is the value of the heaps below 0.
    } else {
      const Heap longest = heap + game_->seed().size();
      if (longest < moves.front()) return game_->boundary().end_value;
      moves = {moves.begin(), std::upper_bound(moves.begin(), moves.end(), longest)};
    }
    return mex(ring_.data(), wrap_, heap, moves);
  }

  NimValue mex(const Cell* ring, Heap wrap, Heap heap, std::span<const Heap> moves) {
    if constexpr (sizeof(Cell) == 1) {
      std::uint64_t seen = 0;
      for (const Heap move : moves) seen |= std::uint64_t{1} << ring[(heap - move) & wrap];
      return static_cast<NimValue>(std::countr_one(seen));
    } else {
      for (const Heap move : moves) seen_at_[ring[(heap - move) & wrap]] = heap;
      NimValue value = 0;
      while (seen_at_[value] == heap) ++value;
      return value;
    }
  }

  const Game* game_;
  const Limits* limits_;
  NimValue cap_;  // Capping values at 1 leaves the recurrence of the outcomes.
  std::vector<Cell> ring_ = std::vector<Cell>(std::bit_ceil(game_->max_move() + 1));
  Heap wrap_ = ring_.size() - 1;
  Heap next_checkpoint_ = (Heap{1} << 22) / game_->moves().size();
  std::vector<Heap> seen_at_ = std::vector<Heap>(sizeof(Cell) == 1 ? 0 : game_->moves().size() + 2, heap_ceiling);
  Heap size_ = 0;
};

}  // namespace

void plain_values(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink) {
  const Game near = game.up_to(count);
  if (near.moves().size() < mask_bits)
    return stream_walker<Walker<std::uint8_t>>(near, value_kind, count, limits, sink);
  stream_walker<Walker<NimValue>>(near, value_kind, count, limits, sink);
}

Periodicity plain_periodicity(const Game& game, ValueKind value_kind, const Limits& limits) {
  return game.moves().size() < mask_bits ? search_windows<Walker<std::uint8_t>>(game, value_kind, limits)
                                         : search_windows<Walker<NimValue>>(game, value_kind, limits);
}

}  // namespace nimprove::solver
