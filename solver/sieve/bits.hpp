// Sets of heaps as bitmaps, and ranges of a sorted list of moves.
#pragma once

#include <bit>

#include "solver/game.hpp"

namespace nimprove::solver::sieve {

using Word = std::uint64_t;
using Moves = std::span<const Heap>;

inline constexpr Heap word_bits = 64;
inline constexpr Word full_word = ~Word{0};

constexpr Heap words_for(Heap bits) { return bits / word_bits + (bits % word_bits != 0 ? 1 : 0); }
constexpr Word bit_of(Heap heap) { return Word{1} << (heap % word_bits); }
constexpr Heap lowest_bit(Word word) { return static_cast<Heap>(std::countr_zero(word)); }

inline bool contains(std::span<const Word> set, Heap heap) { return (set[heap / word_bits] & bit_of(heap)) != 0; }
inline void insert(std::span<Word> set, Heap heap) { set[heap / word_bits] |= bit_of(heap); }

inline void insert_range(std::span<Word> set, Heap begin, Heap end) {
  for (; begin < end && begin % word_bits != 0; ++begin) insert(set, begin);
  for (; begin + word_bits <= end; begin += word_bits) set[begin / word_bits] = full_word;
  for (; begin < end; ++begin) insert(set, begin);
}

/// The words of heaps begin..end-1. Both are multiples of 64.
template <class W>
std::span<W> words_of(std::span<W> set, Heap begin, Heap end) {
  return set.subspan(begin / word_bits, (end - begin) / word_bits);
}

inline bool is_full(std::span<const Word> set) {
  return std::all_of(set.begin(), set.end(), [](Word word) { return word == full_word; });
}

/// Visits the members in begin..end-1 in increasing order. Both are multiples of 64.
template <class Visit>
void for_each_member(std::span<const Word> set, Heap begin, Heap end, const Visit& visit) {
  for (Heap base = begin; base < end; base += word_bits) {
    for (Word rest = set[base / word_bits]; rest != 0; rest &= rest - 1) visit(base + lowest_bit(rest));
  }
}

/// The moves in least..bound-1.
inline Moves moves_in(Moves moves, Heap least, Heap bound) {
  const auto first = std::lower_bound(moves.begin(), moves.end(), least);
  return {first, std::lower_bound(first, moves.end(), bound)};
}

/// Marks the heaps below `end` from which one of `moves` leads to `heap`, and returns their number.
inline Heap push(std::span<Word> hot, Heap heap, Moves moves, Heap end) {
  Heap marked = 0;
  for (; marked < moves.size() && heap + moves[marked] < end; ++marked) insert(hot, heap + moves[marked]);
  return marked;
}

/// Decides the heaps base..base+63. Their word holds the heaps known to be hot on entry, and the cold heaps on return.
/// `on_cold` must mark the heaps of this word that have a move to the cold heap that it is given.
template <class OnCold>
void settle_word(std::span<Word> heaps, Heap base, const OnCold& on_cold) {
  Word& word = heaps[base / word_bits];
  Word cold = 0;
  while (word != full_word) {
    const Heap heap = base + lowest_bit(~word);
    cold |= bit_of(heap);
    word |= bit_of(heap);
    on_cold(heap);
  }
  word = cold;
}

}  // namespace nimprove::solver::sieve
