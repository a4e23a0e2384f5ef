// The loops that extend bit planes. Plane v has bit x set where g(x) = v. A heap is in plane v if it is in no lower
// plane and no option is in plane v, so one word of a plane is a few shifts and ORs of that plane's own past.
#pragma once

#include <cstddef>
#include <memory>

#include "solver/game.hpp"

namespace nimprove::solver::planes {

using Word = std::uint64_t;

/// How to read, for the word at `at`, the 64 bits that lie a move earlier: `at[low] >> right | at[high] << left`.
struct Tap {
  explicit Tap(Heap move)
      : low(-static_cast<std::ptrdiff_t>((move + 63) / 64)),
        high(move % 64 == 0 ? low : low + 1),
        right(static_cast<unsigned>(-move % 64)),
        left(static_cast<unsigned>(move % 64)) {}

  [[nodiscard]] Word read(const Word* at) const { return at[low] >> right | at[high] << left; }

  std::ptrdiff_t low, high;
  unsigned right, left;
};

/// With one move a < 64: the heaps among `open` that take the value, where each that does bars the one a later.
/// Along a run x, x + a, ... they alternate, which is a prefix XOR. Only the first `width` bits of the run need be
/// right.
template <class Words>
[[gnu::always_inline]] inline Words alternate(Words open, unsigned move, unsigned width = 64) {
  Words taken = open;
  for (Word distance = move; distance < width; distance *= 2) {
    taken ^= open & taken << distance;
    open &= open << distance;
  }
  return taken;
}

/// The same for several moves below 64, in increasing order. Within a stretch as long as the second, only the first
/// acts.
template <class Moves>
Word settle(Word open, const Moves& moves) {
  Word taken = 0;
  while (open != 0) {
    const Word stretch = open & (((open & -open) << moves[1]) - 1);
    const Word more = alternate(stretch, moves[0], moves[1]);
    taken |= more;
    open ^= stretch;
    for (const unsigned move : moves) open &= ~(more << move);
  }
  return taken;
}

/// Planes cost moves times values per word, and the plain method moves per heap. Up to here planes cannot lose.
inline constexpr std::size_t most_planes = 64;

/// What the loops need to know of a game.
struct Recipe {
  std::vector<Tap> taps;             ///< One for each move, in increasing order.
  std::vector<unsigned> near_moves;  ///< Those below 64, which act within a word.
  std::size_t planes = 1;
  /// In normal play plane 1 is plane 0 moved by the least move (Ferguson's pairing).
  bool paired = false;
  /// For 16 barred heaps: which of them, and of the next 48, end up barred. Null until a stream is long enough to repay
  /// it.
  std::shared_ptr<const std::vector<Word>> table;
};

std::vector<Word> barring_table(const std::vector<unsigned>& near_moves);

/// The loops may write this many words past the end.
inline constexpr std::size_t overrun = 64;

/// Writes `count` words of each plane. Plane v's go to `out + v * stride`, and its past lies just before.
void extend(const Recipe& recipe, Word* out, std::size_t stride, std::size_t count);

/// Writes the values of the heaps in `count` words. The planes lie as for `extend`.
void expand(const Word* words, std::size_t stride, std::size_t planes, std::size_t count, NimValue* values);

/// The number of bits that are set.
Heap population(std::span<const Word> words);

}  // namespace nimprove::solver::planes
