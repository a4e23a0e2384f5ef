// From one heap to the next, each interval of moves gains one option and loses one. So a tally of the options' values
// costs two updates per interval and heap, however long the intervals and however large the values.
#include "solver/intervals.hpp"

#include <algorithm>
#include <bit>

#include "solver/sieve/bits.hpp"

namespace nimprove::solver {
namespace {

using namespace sieve;

/// A multiset of values with a fast mex.
class Tally {
 public:
  /// For values below `bound`, of which one is always missing.
  explicit Tally(std::size_t bound) : counts_(bound), present_(words_for(bound)), full_(present_.size() / 64 + 1) {}

  void add(NimValue value) {
    if (counts_[value]++ != 0) return;
    insert(present_, value);
    if (present_[value / word_bits] == full_word) insert(full_, value / word_bits);
  }

  void remove(NimValue value) {
    if (--counts_[value] != 0) return;
    present_[value / word_bits] &= ~bit_of(value);
    full_[value / word_bits / word_bits] &= ~bit_of(value / word_bits);
  }

  [[nodiscard]] NimValue mex() const {
    std::size_t group = 0;
    while (full_[group] == full_word) ++group;
    const Heap word = group * word_bits + lowest_bit(~full_[group]);
    return static_cast<NimValue>(word * word_bits + lowest_bit(~present_[word]));
  }

 private:
  std::vector<Heap> counts_;
  std::vector<Word> present_;
  std::vector<Word> full_;  // The words of `present_` that are full.
};

/// The first and last move of each interval.
std::vector<std::pair<Heap, Heap>> intervals_of(const Game& game) {
  std::vector<std::pair<Heap, Heap>> intervals;
  for (const Heap move : game.moves()) {
    if (intervals.empty() || intervals.back().second + 1 != move) intervals.emplace_back(move, move);
    intervals.back().second = move;
  }
  return intervals;
}

}  // namespace

bool has_long_intervals(const Game& game) {
  // An interval costs about 8 cycles per heap, and a move about 1/200 in each plane. At this mean length the tally wins
  // from 50 planes on.
  constexpr std::size_t long_interval = 32;
  return long_interval * intervals_of(game).size() <= game.moves().size();
}

void interval_values(const Game& game, Heap count, const Limits& limits, const ValueSink& sink) {
  const auto intervals = intervals_of(game);
  const Heap size = std::bit_ceil(game.max_move() + 2);
  limits.require_memory(size + game.moves().size(), sizeof(NimValue), "the window of recent values");
  std::vector<NimValue> ring(size);
  Tally tally(game.moves().size() + 2);
  // In the sink convention every move has an option from the start, and the cells not yet written hold its value, 0.
  const bool sinks = game.convention() == Convention::sink;
  for (std::size_t i = 0; sinks && i < game.moves().size(); ++i) tally.add(0);
  const auto value_of = [&](Heap heap) -> NimValue {
    for (const auto& [first, last] : intervals) {
      if (heap < first && !sinks) break;
      tally.add(ring[(heap - first) & (size - 1)]);
      if (heap <= last && !sinks) break;
      tally.remove(ring[(heap - last - 1) & (size - 1)]);
    }
    if (sinks && heap == 0) return 0;
    return game.convention() == Convention::misere && heap < game.min_move() ? 1 : tally.mex();
  };
  std::vector<NimValue> run;
  for (Heap heap = 0; heap < count;) {
    limits.checkpoint(heap);
    run.resize(std::min<Heap>(1024, count - heap));
    for (NimValue& value : run) {
      value = ring[heap & (size - 1)] = value_of(heap);
      ++heap;
    }
    sink(run);
  }
}

}  // namespace nimprove::solver
