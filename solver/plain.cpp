// The last max S values decide all later ones, so the windows of that length form the orbit of a function. Its tail
// and cycle are the least preperiod and period. Cost: O(|S|) per heap, and at most about four passes over q + p heaps.
#include "solver/plain.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace nimprove::solver {
namespace {

/// A game with fewer moves than this keeps its options' values in one bit mask, and each value in a byte.
constexpr std::size_t mask_bits = 64;

/// Computes heap after heap, and remembers at least the last max S + 1 values.
template <class Cell>
class Walker {
 public:
  Walker(const Game& game, Reading reading, const Limits& limits)
      : game_(&game),
        limits_(&limits),
        cap_(reading == Reading::outcome ? 1 : static_cast<NimValue>(game.moves().size())),
        ring_(std::bit_ceil(game.max_move() + 1)),
        wrap_(ring_.size() - 1),
        seen_at_(sizeof(Cell) == 1 ? 0 : game.moves().size() + 2) {}

  static void require_memory(const Game& game, unsigned walkers, const Limits& limits) {
    limits.require_memory(std::bit_ceil(game.max_move() + 1), walkers * sizeof(Cell), "the window of recent values");
  }

  /// The number of heaps computed so far.
  [[nodiscard]] Heap size() const { return size_; }
  [[nodiscard]] Cell back(Heap distance) const { return ring_[(size_ - distance) & wrap_]; }

  /// Computes up to `count` heaps. `visitor` gets each value, and the one max S heaps before it; false ends the run.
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
    if (game_->convention() == Convention::sink) {
      if (heap == 0) return 0;  // Cells not yet written hold 0 too, which is the value of the heaps below 0.
    } else {
      if (heap < moves.front()) return game_->convention() == Convention::misere ? 1 : 0;
      moves = {moves.begin(), std::upper_bound(moves.begin(), moves.end(), heap)};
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
  std::vector<Cell> ring_;
  Heap wrap_;
  Heap next_checkpoint_ = Heap{1} << 16;
  std::vector<Heap> seen_at_;
  Heap size_ = 0;
};

/// The last max S values, with a rolling hash that rejects most unequal windows at once.
template <class Cell>
class Window {
 public:
  Window(const Game& game, Reading reading, const Limits& limits)
      : walker_(game, reading, limits), length_(game.max_move()) {
    std::uint64_t hash = 0;
    std::uint64_t leaving = 1;
    walker_.run(length_, [&](Cell entering, Cell) {
      hash = hash * base + entering;
      leaving *= base;
      return true;
    });
    hash_ = hash;
    leaving_ = leaving;
  }

  [[nodiscard]] Heap start() const { return walker_.size() - length_; }

  /// Moves on by up to `count` heaps, and stops early where the hash is that of `sought`.
  void slide(Heap count, const Window& sought) {
    std::uint64_t hash = hash_;
    const std::uint64_t leaving = leaving_;
    const std::uint64_t wanted = sought.hash_;
    walker_.run(count, [&](Cell entering, Cell left) {
      hash = hash * base + entering - leaving * left;
      return hash != wanted;
    });
    hash_ = hash;
  }

  [[nodiscard]] bool same_as(const Window& other) const {
    if (hash_ != other.hash_) return false;
    for (Heap distance = 1; distance <= length_; ++distance) {
      if (walker_.back(distance) != other.walker_.back(distance)) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  Walker<Cell> walker_;
  Heap length_;
  std::uint64_t hash_ = 0;
  std::uint64_t leaving_ = 1;
};

template <class Cell>
Heap least_period(const Game& game, Reading reading, const Limits& limits) {
  Window<Cell> hare(game, reading, limits);
  for (Heap reach = game.max_move();; reach *= 2) {
    const Window<Cell> anchor = hare;
    const Heap last_start = limits.max_heap - game.max_move();
    while (hare.start() < anchor.start() + reach) {
      if (hare.start() >= last_start) throw no_period_found(limits.max_heap);
      hare.slide(std::min(anchor.start() + reach, last_start) - hare.start(), anchor);
      if (hare.same_as(anchor)) return hare.start() - anchor.start();
    }
  }
}

template <class Cell>
Periodicity periodicity(const Game& game, Reading reading, const Limits& limits) {
  Walker<Cell>::require_memory(game, 2, limits);
  if (game.max_move() >= limits.max_heap) throw no_period_found(limits.max_heap);
  const Heap period = least_period<Cell>(game, reading, limits);
  // One past the last heap that differs from the one a period later. A whole window of agreement ends the search.
  Walker<Cell> behind(game, reading, limits);
  Walker<Cell> ahead = behind;
  ahead.run(period, [](Cell, Cell) { return true; });
  Heap preperiod = 0;
  std::array<Cell, 256> later{};
  while (behind.size() < preperiod + game.max_move()) {
    const Heap first = behind.size();
    const Heap count = std::min<Heap>(later.size(), preperiod + game.max_move() - first);
    ahead.run(count, [next = later.data()](Cell value, Cell) mutable {
      *next++ = value;
      return true;
    });
    behind.run(count, [&, i = Heap{0}](Cell value, Cell) mutable {
      if (value != later[i++]) preperiod = first + i;
      return true;
    });
  }
  return {preperiod, period};
}

template <class Cell>
void stream(const Game& game, Reading reading, Heap count, const Limits& limits, const ValueSink& sink) {
  constexpr Heap run_length = 4096;
  Walker<Cell>::require_memory(game, 1, limits);
  Walker<Cell> walker(game, reading, limits);
  std::vector<NimValue> run;
  while (walker.size() < count) {
    run.resize(std::min(run_length, count - walker.size()));
    walker.run(run.size(), [next = run.data()](Cell value, Cell) mutable {
      *next++ = value;
      return true;
    });
    sink(run);
  }
}

}  // namespace

void plain_values(const Game& game, Reading reading, Heap count, const Limits& limits, const ValueSink& sink) {
  const Game near = game.up_to(count);
  if (near.moves().size() < mask_bits) return stream<std::uint8_t>(near, reading, count, limits, sink);
  stream<NimValue>(near, reading, count, limits, sink);
}

Periodicity plain_periodicity(const Game& game, Reading reading, const Limits& limits) {
  return game.moves().size() < mask_bits ? periodicity<std::uint8_t>(game, reading, limits)
                                         : periodicity<NimValue>(game, reading, limits);
}

}  // namespace nimprove::solver
