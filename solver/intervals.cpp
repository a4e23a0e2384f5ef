// From one heap to the next, each interval of moves gains one option and loses one. So a tally of the options' values
// costs two updates per interval and heap, however long the intervals and however large the values.
#include "solver/methods.hpp"
#include "solver/value_counts.hpp"
#include "solver/window_search.hpp"

namespace nimprove::solver {
namespace {

std::vector<Interval<Heap>> intervals_of(const Game& game) {
  std::vector<Interval<Heap>> intervals;
  for (const Heap move : game.moves()) {
    if (intervals.empty() || intervals.back().high + 1 != move) intervals.push_back({move, move});
    intervals.back().high = move;
  }
  return intervals;
}

/// A walker in the sense of window_search.hpp.
class IntervalWalker {
 public:
  IntervalWalker(const Game& game, ValueKind value_kind, const Limits& limits)
      : game_(&game), limits_(&limits), cap_(value_kind == ValueKind::outcome ? 1 : UINT32_MAX) {
    // In the sink convention every move has an option from the start, and the cells not yet written hold its value, 0.
    for (std::size_t i = 0; game.boundary().moves_pass_zero && i < game.moves().size(); ++i) tally_.add(0);
  }

  static void require_memory(const Game& game, unsigned walkers, const Limits& limits) {
    limits.require_memory(ring_size(game) + 2 * game.moves().size(), walkers * sizeof(NimValue),
                          "the window of recent values");
  }

  [[nodiscard]] Heap size() const { return size_; }
  [[nodiscard]] NimValue back(Heap distance) const { return ring_[(size_ - distance) & (ring_.size() - 1)]; }

  /// The loop works on copies of the members, which each store to the tally would otherwise force it to read again.
  template <class Visitor>
  void run(Heap count, Visitor&& visitor) {
    const auto [sinks, end_value] = game_->boundary();
    const Heap ended_below = sinks ? 1 : game_->min_move();
    const Heap largest = game_->max_move();
    const Heap wrap = ring_.size() - 1;
    const NimValue cap = cap_;
    const std::span intervals(intervals_);
    NimValue* const ring = ring_.data();
    Heap heap = size_;
    bool goes_on = true;
    for (const Heap end = heap + count; heap < end && goes_on; ++heap) {
      if (heap % 1024 == 0) limits_->checkpoint(heap);
      for (const auto& [first, last] : intervals) {
        if (heap < first && !sinks) break;
        tally_.add(ring[(heap - first) & wrap]);
        if (heap <= last && !sinks) break;
        tally_.remove(ring[(heap - last - 1) & wrap]);
      }
      const NimValue value = ring[heap & wrap] = heap < ended_below ? end_value : std::min(tally_.mex(), cap);
      goes_on = visitor(value, ring[(heap - largest) & wrap]);
    }
    size_ = heap;
  }

 private:
  static Heap ring_size(const Game& game) { return std::bit_ceil(game.max_move() + 2); }

  const Game* game_;
  const Limits* limits_;
  NimValue cap_;  // Capping values at 1 leaves the recurrence of the outcomes.
  std::vector<Interval<Heap>> intervals_ = intervals_of(*game_);
  std::vector<NimValue> ring_ = std::vector<NimValue>(ring_size(*game_));
  ValueCounts tally_{game_->moves().size() + 2};
  Heap size_ = 0;
};

}  // namespace

bool has_long_intervals(const Game& game, ValueKind value_kind) {
  // An interval costs about 8 cycles per heap, and a move about 1/200 in each plane. Nim-values take many planes, and
  // at the shorter mean length the tally wins from 50 on. Outcomes take one.
  const std::size_t long_interval = value_kind == ValueKind::nim ? 32 : 2048;
  return game.seed().empty() && long_interval * intervals_of(game).size() <= game.moves().size();
}

void interval_values(const Game& game, ValueKind value_kind, Heap count, const Limits& limits, const ValueSink& sink) {
  stream_walker<IntervalWalker>(game, value_kind, count, limits, sink);
}

Periodicity interval_periodicity(const Game& game, ValueKind value_kind, const Limits& limits) {
  return search_windows<IntervalWalker>(game, value_kind, limits);
}

}  // namespace nimprove::solver
