// The values of a game as bit planes, 64 heaps to a word, in O(max S) memory.
#pragma once

#include "solver/limits.hpp"
#include "solver/planes/kernel.hpp"

namespace nimprove::solver::planes {

/// There is one plane for each value but the largest possible: a heap that is in none has that value.
class Stream {
 public:
  /// The most words that one step computes. Those of a few planes fit the first-level cache.
  static constexpr std::size_t longest_step = 1024;

  /// For nim-values, the game may have up to `most_planes` moves. The game and the limits must outlive the stream.
  /// `copies` is the number of such streams that the caller will hold, for the estimate of memory.
  Stream(const Game& game, ValueKind value_kind, const Limits& limits, unsigned copies = 1)
      : game_(&game),
        limits_(&limits),
        irregular_(game.boundary().is_plain()        ? 0
                   : game.boundary().moves_pass_zero ? 1
                                                     : game.min_move()),
        history_((game.max_move() + 63) / 64 + 1),
        // The history is moved back when the room is used up, so a long one gets room in proportion. The odd number of
        // cache lines keeps the planes off each other's cache sets.
        stride_((history_ + history_ / 4 + longest_step + overrun + 7) / 16 * 16 + 24) {
    recipe_.planes = value_kind == ValueKind::nim ? game.moves().size() : 1;
    recipe_.paired = recipe_.planes > 1 && game.is_plain();
    limits.require_memory(stride_, copies * recipe_.planes * sizeof(Word), "the window of recent values");
    for (const Heap move : game.moves()) {
      recipe_.taps.emplace_back(move);
      if (move < 64) recipe_.near_moves.push_back(static_cast<unsigned>(move));
    }
    words_.resize(recipe_.planes * stride_);
    rewind();
  }

  [[nodiscard]] std::size_t planes() const { return recipe_.planes; }
  /// The words of each plane so far. Word i holds heaps 64i to 64i + 63.
  [[nodiscard]] Heap size() const { return size_; }
  /// The words that hold at least max S heaps.
  [[nodiscard]] std::size_t window() const { return history_ - 1; }
  /// Just past the newest word. Before it lie the words of the last step, and `window() + 1` more.
  [[nodiscard]] const Word* end(std::size_t plane) const { return &words_[plane * stride_ + used_]; }

  /// Computes up to `longest_step` more words.
  void step(std::size_t count) {
    constexpr Heap words_before_table = 4096;                 // Building the table takes as long as so many words take.
    constexpr Heap work_between_checkpoints = Heap{1} << 23;  // In reads of a word: some milliseconds.
    if (used_ + count + overrun > stride_) {
      for (std::size_t plane = 0; plane < planes(); ++plane)
        std::copy(end(plane) - history_, end(plane), &words_[plane * stride_]);
      used_ = history_;
    }
    if (!recipe_.table && recipe_.near_moves.size() > 1 && size_ >= words_before_table) {
      recipe_.table = std::make_shared<const std::vector<Word>>(barring_table(recipe_.near_moves));
    }
    work_ += count * planes() * recipe_.taps.size();
    for (; count > 0 && 64 * size_ < irregular_; --count) write_early_word();
    extend(recipe_, &words_[used_], stride_, count);
    used_ += count;
    size_ += count;
    if (work_ >= work_between_checkpoints) {
      work_ = 0;
      limits_->checkpoint(64 * size_);
    }
  }

  /// The values of the last `count` words' heaps.
  void expand(std::size_t count, std::vector<NimValue>& values) const {
    values.resize(64 * count);
    planes::expand(end(0) - count, stride_, planes(), count, values.data());
  }

  /// All that the future depends on.
  struct Snapshot {
    Heap size = 0;
    std::vector<Word> history;
  };

  [[nodiscard]] Snapshot save() const {
    Snapshot snapshot{size_, {}};
    snapshot.history.reserve(planes() * history_);
    for (std::size_t plane = 0; plane < planes(); ++plane)
      snapshot.history.insert(snapshot.history.end(), end(plane) - history_, end(plane));
    return snapshot;
  }

  void restore(const Snapshot& snapshot) {
    size_ = snapshot.size;
    used_ = history_;
    for (std::size_t plane = 0; plane < planes(); ++plane)
      std::copy_n(&snapshot.history[plane * history_], history_, &words_[plane * stride_]);
  }

  void rewind() {
    size_ = 0;
    used_ = history_;
    for (std::size_t plane = 0; plane < planes(); ++plane) {
      const bool sunk = plane == 0 && game_->boundary().moves_pass_zero;
      std::fill_n(&words_[plane * stride_], history_, sunk ? ~Word{0} : 0);
    }
    const Seed& seed = game_->seed();
    for (Heap depth = 1; depth <= std::min<Heap>(seed.size(), game_->max_move()); ++depth) {
      const Heap bit = 64 * history_ - depth;
      if (const NimValue value = seed[seed.size() - depth]; value < planes())
        words_[value * stride_ + bit / 64] |= Word{1} << bit % 64;
    }
  }

 private:
  /// A word that holds an irregular heap. Its other heaps are computed one by one.
  void write_early_word() {
    const Heap known = std::min<Heap>(irregular_ - 64 * size_, 64);
    const std::size_t their_value = game_->boundary().end_value;
    Word open = known == 64 ? 0 : ~Word{0} << known;
    const Word irregular = ~open;
    for (std::size_t plane = 0; plane < planes(); ++plane) {
      Word* const at = &words_[plane * stride_ + used_];
      *at = plane == their_value ? irregular : 0;
      for (Word left = open; left != 0; left &= left - 1) {
        const Word heap = left & -left;
        if (std::ranges::none_of(recipe_.taps, [&](const Tap& tap) { return (tap.read(at) & heap) != 0; })) *at |= heap;
      }
      open &= ~*at;
    }
    ++used_;
    ++size_;
  }

  const Game* game_;
  const Limits* limits_;
  Recipe recipe_;
  Heap irregular_;  // The heaps below this one get their values from the convention, and not from the mex rule.
  std::size_t history_;
  std::size_t stride_;
  std::vector<Word> words_;
  std::size_t used_ = 0;
  Heap size_ = 0;
  Heap work_ = 0;  // Since the last checkpoint.
};

}  // namespace nimprove::solver::planes
