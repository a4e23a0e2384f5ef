// From one heap to the next, a run of moves gains one option and loses one. So a tally of the options' values costs
// two updates per run and heap, however long the runs and however large the values. Each heap waits for the last.
#include "solver/sieve/runs.hpp"

#include "solver/sieve/bits.hpp"
#include "solver/sieve/convention.hpp"

namespace nimprove::solver::sieve {
namespace {

/// A run costs about 8 cycles per heap, and a move about 1/200 in each plane or 2 in all of them. At this mean length
/// the tally wins from 50 planes on, and the wrong choice loses about a factor of ten either way.
constexpr std::size_t long_run = 32;

/// Updates of the tally between two checkpoints, about 10 ms.
constexpr Heap checkpoint_updates = Heap{1} << 21;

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

std::size_t count_runs(Moves moves) {
  std::size_t runs = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (i == 0 || moves[i - 1] + 1 != moves[i]) ++runs;
  }
  return runs;
}

std::vector<HeapRange> runs_of(Moves moves) {
  std::vector<HeapRange> runs;
  for (const Heap move : moves) {
    if (runs.empty() || runs.back().end != move) runs.push_back({move, move});
    ++runs.back().end;
  }
  return runs;
}

}  // namespace

bool has_long_runs(const Game& game, Heap count) {
  const Moves moves = moves_in(game.moves(), 0, count);
  return count_runs(moves) * long_run <= moves.size();
}

std::vector<NimValue> values_by_runs(const Game& game, Heap count, const Limits& limits) {
  const Moves moves = moves_in(game.moves(), 0, count);
  // The values, and two words per move for the tally and the runs.
  limits.require_memory(count / (sizeof(Word) / sizeof(NimValue)) + 2 * moves.size(), sizeof(Word),
                        "the table of nim-values");
  const std::vector<HeapRange> runs = runs_of(moves);
  const HeapRange barred = never_cold(game, count);
  const Heap stride = checkpoint_updates / (2 * runs.size() + 1) + 1;
  Tally tally(moves.size() + 2);
  std::vector<NimValue> values;
  values.reserve(count);
  for (Heap heap = 0; heap < count; ++heap) {
    if (heap % stride == 0) limits.checkpoint(heap);
    if (heap == barred.begin && barred.begin < barred.end) tally.add(0);
    if (heap == barred.end && barred.begin < barred.end) tally.remove(0);
    for (const HeapRange& run : runs) {
      if (run.begin > heap) break;
      tally.add(values[heap - run.begin]);
      if (run.end <= heap) tally.remove(values[heap - run.end]);
    }
    values.push_back(tally.mex());
  }
  return values;
}

}  // namespace nimprove::solver::sieve
