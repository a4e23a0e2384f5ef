// The last max S values decide all later ones, so the windows of that length form the orbit of a function. Its tail
// and cycle are the least preperiod and period. Cost: O(|S|) per heap, and at most about four passes over q + p heaps.
#include "solver/plain.hpp"

#include <fmt/format.h>

#include <algorithm>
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
        check_mask_(std::bit_ceil((Heap{1} << 22) / game.moves().size() + 1) - 1),
        seen_at_(sizeof(Cell) == 1 ? 0 : game.moves().size() + 2) {}

  static void require_memory(const Game& game, unsigned walkers, const Limits& limits) {
    limits.require_memory(std::bit_ceil(game.max_move() + 1), walkers * sizeof(Cell), "the window of recent values");
  }

  /// The number of heaps computed so far.
  [[nodiscard]] Heap size() const { return size_; }
  [[nodiscard]] Cell back(Heap distance) const { return ring_[(size_ - distance) & wrap_]; }

  Cell step() {
    if ((size_ & check_mask_) == check_mask_) limits_->checkpoint(size_);
    const auto value =
        static_cast<Cell>(std::min(size_ < game_->max_move() ? early_value() : mex(game_->moves()), cap_));
    ring_[size_++ & wrap_] = value;
    return value;
  }

 private:
  /// The value of a heap below the largest move, where the conventions differ.
  NimValue early_value() {
    const auto moves = game_->moves();
    // Cells not yet written hold 0, which is the value of the heaps below 0.
    if (game_->convention() == Convention::sink) return size_ == 0 ? 0 : mex(moves);
    if (size_ < game_->min_move()) return game_->convention() == Convention::misere ? 1 : 0;
    return mex({moves.begin(), std::upper_bound(moves.begin(), moves.end(), size_)});
  }

  NimValue mex(std::span<const Heap> moves) {
    if constexpr (sizeof(Cell) == 1) {
      std::uint64_t seen = 0;
      for (const Heap move : moves) seen |= std::uint64_t{1} << back(move);
      return static_cast<NimValue>(std::countr_one(seen));
    } else {
      for (const Heap move : moves) seen_at_[back(move)] = size_;
      NimValue value = 0;
      while (seen_at_[value] == size_) ++value;
      return value;
    }
  }

  const Game* game_;
  const Limits* limits_;
  NimValue cap_;  // Capping values at 1 leaves the recurrence of the outcomes.
  std::vector<Cell> ring_;
  Heap wrap_;
  Heap check_mask_;
  std::vector<Heap> seen_at_;
  Heap size_ = 0;
};

/// The last max S values, with a rolling hash that rejects most unequal windows at once.
template <class Cell>
class Window {
 public:
  Window(const Game& game, Reading reading, const Limits& limits)
      : walker_(game, reading, limits), length_(game.max_move()) {
    for (Heap i = 0; i < length_; ++i) {
      hash_ = hash_ * base + walker_.step();
      leaving_ *= base;
    }
  }

  [[nodiscard]] Heap start() const { return walker_.size() - length_; }

  void slide() {
    const Cell entering = walker_.step();
    hash_ = hash_ * base + entering - leaving_ * walker_.back(length_ + 1);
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

[[noreturn]] void give_up(const Limits& limits) {
  throw LimitReached(fmt::format("no period found in the first {} heaps; see --max-heap", limits.max_heap));
}

template <class Cell>
Heap least_period(const Game& game, Reading reading, const Limits& limits) {
  Window<Cell> hare(game, reading, limits);
  for (Heap reach = game.max_move();; reach *= 2) {
    const Window<Cell> anchor = hare;
    for (Heap distance = 1; distance <= reach; ++distance) {
      if (hare.start() + game.max_move() >= limits.max_heap) give_up(limits);
      hare.slide();
      if (hare.same_as(anchor)) return distance;
    }
  }
}

template <class Cell>
Periodicity periodicity(const Game& game, Reading reading, const Limits& limits) {
  Walker<Cell>::require_memory(game, 2, limits);
  if (game.max_move() >= limits.max_heap) give_up(limits);
  const Heap period = least_period<Cell>(game, reading, limits);
  Window<Cell> behind(game, reading, limits);
  Window<Cell> ahead = behind;
  for (Heap i = 0; i < period; ++i) ahead.slide();
  while (!behind.same_as(ahead)) {
    behind.slide();
    ahead.slide();
  }
  return {behind.start(), period};
}

template <class Cell>
void stream(const Game& game, Reading reading, Heap count, const Limits& limits, const ValueSink& sink) {
  constexpr Heap run_length = 4096;
  Walker<Cell>::require_memory(game, 1, limits);
  Walker<Cell> walker(game, reading, limits);
  std::vector<NimValue> run;
  while (walker.size() < count) {
    run.resize(std::min(run_length, count - walker.size()));
    for (NimValue& value : run) value = walker.step();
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
