#include "solver/planes/stream.hpp"

#include <algorithm>

namespace nimprove::solver::planes {
namespace {

/// The table for near moves takes about as long to build as this many words take without it.
constexpr Heap words_before_table = 4096;
/// Reads of a word between two checkpoints: some milliseconds.
constexpr Heap work_between_checkpoints = Heap{1} << 23;

}  // namespace

Stream::Stream(const Game& game, ValueKind value_kind, const Limits& limits, unsigned copies)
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

void Stream::rewind() {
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

Stream::Snapshot Stream::save() const {
  Snapshot snapshot{size_, {}};
  snapshot.history.reserve(planes() * history_);
  for (std::size_t plane = 0; plane < planes(); ++plane)
    snapshot.history.insert(snapshot.history.end(), end(plane) - history_, end(plane));
  return snapshot;
}

void Stream::restore(const Snapshot& snapshot) {
  size_ = snapshot.size;
  used_ = history_;
  for (std::size_t plane = 0; plane < planes(); ++plane)
    std::copy_n(&snapshot.history[plane * history_], history_, &words_[plane * stride_]);
}

/// A word that holds an irregular heap. Its other heaps are computed one by one.
void Stream::write_early_word() {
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

void Stream::step(std::size_t count) {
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

void Stream::expand(std::size_t count, std::vector<NimValue>& values) const {
  values.resize(64 * count);
  planes::expand(end(0) - count, stride_, planes(), count, values.data());
}

}  // namespace nimprove::solver::planes
