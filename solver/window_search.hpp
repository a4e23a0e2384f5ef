// Finds the least period and preperiod with any method that computes one heap after another.
//
// The last max S values decide all later ones, so the windows of that length form the orbit of a function. Its tail
// and cycle are the least preperiod and period, and Brent's cycle search finds them in about four passes over q + p
// heaps.
//
// A `Walker` can be copied, and has these members:
//   Walker(game, kind, limits)               starts at heap 0;
//   require_memory(game, walkers, limits)    throws unless so many walkers fit;
//   size()                                   is the number of heaps computed so far;
//   back(distance)                           is a value among the last max S;
//   run(count, visitor)                      computes up to `count` heaps. The visitor gets each value and the one
//                                            max S heaps before it, and ends the run by returning false.
#pragma once

#include "solver/limits.hpp"

namespace nimprove::solver {

/// The last max S values, with a rolling hash that rejects most unequal windows at once.
template <class Walker>
class Window {
 public:
  Window(const Game& game, ValueKind value_kind, const Limits& limits)
      : walker_(game, value_kind, limits), length_(game.max_move()) {
    std::uint64_t hash = 0;
    std::uint64_t leaving = 1;
    walker_.run(length_, [&](NimValue entering, NimValue) {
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
    walker_.run(count, [&](NimValue entering, NimValue left) {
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

  Walker walker_;
  Heap length_;
  std::uint64_t hash_ = 0;
  std::uint64_t leaving_ = 1;
};

template <class Walker>
Heap least_period(const Game& game, ValueKind value_kind, const Limits& limits) {
  Window<Walker> hare(game, value_kind, limits);
  for (Heap reach = game.max_move();; reach *= 2) {
    const Window<Walker> anchor = hare;
    const Heap last_start = limits.max_heap - game.max_move();
    while (hare.start() < anchor.start() + reach) {
      if (hare.start() >= last_start) throw no_period_found(limits.max_heap);
      hare.slide(std::min(anchor.start() + reach, last_start) - hare.start(), anchor);
      if (hare.same_as(anchor)) return hare.start() - anchor.start();
    }
  }
}

template <class Walker>
Periodicity search_windows(const Game& game, ValueKind value_kind, const Limits& limits) {
  Walker::require_memory(game, 2, limits);
  if (game.max_move() >= limits.max_heap) throw no_period_found(limits.max_heap);
  const Heap period = least_period<Walker>(game, value_kind, limits);

  // One past the last heap that differs from the one a period later. A whole window of agreement ends the search.
  Walker behind(game, value_kind, limits);
  Walker ahead = behind;
  ahead.run(period, [](NimValue, NimValue) { return true; });
  Heap preperiod = 0;
  std::array<NimValue, 256> later{};
  while (behind.size() < preperiod + game.max_move()) {
    const Heap first = behind.size();
    const Heap count = std::min<Heap>(later.size(), preperiod + game.max_move() - first);
    ahead.run(count, [next = later.data()](NimValue value, NimValue) mutable {
      *next++ = value;
      return true;
    });
    behind.run(count, [&, i = Heap{0}](NimValue value, NimValue) mutable {
      if (value != later[i++]) preperiod = first + i;
      return true;
    });
  }
  return {preperiod, period};
}

/// Streams the values of heaps 0..count-1. The length of each run but the last is a multiple of 64.
template <class Walker>
void stream_walker(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink) {
  constexpr Heap run_length = 4096;
  Walker::require_memory(game, 1, limits);
  Walker walker(game, value_kind, limits);
  std::vector<NimValue> run;
  while (walker.size() < count) {
    run.resize(std::min(run_length, count - walker.size()));
    walker.run(run.size(), [next = run.data()](NimValue value, NimValue) mutable {
      *next++ = value;
      return true;
    });
    sink(run);
  }
}

}  // namespace nimprove::solver
