// The values of a game as bit planes, 64 heaps to a word, in O(max S) memory.
#pragma once

#include <span>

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
  Stream(const Game& game, ValueKind value_kind, const Limits& limits, unsigned copies = 1);

  [[nodiscard]] std::size_t planes() const { return recipe_.planes; }
  /// The words of each plane so far. Word i holds heaps 64i to 64i + 63.
  [[nodiscard]] Heap size() const { return size_; }
  /// The words that hold at least max S heaps.
  [[nodiscard]] std::size_t window() const { return history_ - 1; }
  /// Just past the newest word. Before it lie the words of the last step, and `window() + 1` more.
  [[nodiscard]] const Word* end(std::size_t plane) const { return &words_[plane * stride_ + used_]; }

  /// Computes up to `longest_step` more words.
  void step(std::size_t count);
  /// The values of the last `count` words' heaps.
  void expand(std::size_t count, std::vector<NimValue>& values) const;

  /// All that the future depends on.
  struct Snapshot {
    Heap size = 0;
    std::vector<Word> history;
  };
  [[nodiscard]] Snapshot save() const;
  void restore(const Snapshot& snapshot);
  void rewind();

 private:
  void write_early_word();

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
