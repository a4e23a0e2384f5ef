// Hashes of windows of a plane that can be moved by a bit or by many words: the window, read as one long binary number
// with the oldest heap lowest, modulo the prime 2^64 - 59.
#pragma once

#include "solver/planes/kernel.hpp"

namespace nimprove::solver::planes {

class Fingerprint {
 public:
  /// For windows of this many words.
  explicit Fingerprint(std::size_t words) : words_(words), past_end_(power(radix, words)) {}

  /// Of the window that ends just before `end`.
  [[nodiscard]] Word of(const Word* end) const { return number(end, words_); }

  /// The same, given the hash of the window that ended `moved` words earlier.
  [[nodiscard]] Word moved_on(Word hash, const Word* end, std::size_t moved) const {
    if (2 * moved >= words_) return of(end);
    const Word longer = add(hash, multiply(number(end, moved), past_end_));
    return multiply(add(longer, prime - number(end - words_, moved)), power(inverse_radix, moved));
  }

  /// The hash of the window one heap earlier, which gains the bit `oldest` and loses the bit `newest`.
  [[nodiscard]] Word moved_back(Word hash, Word oldest, Word newest) const {
    return add(add(hash, hash + oldest), (prime - past_end_) & -newest);
  }

 private:
  __extension__ using Wide = unsigned __int128;
  static constexpr Word radix = 59;  // 2^64, modulo the prime.
  static constexpr Word prime = -radix;

  /// For a below the prime, and b at most the prime.
  static constexpr Word add(Word a, Word b) { return a >= prime - b ? a - (prime - b) : a + b; }
  static constexpr Word multiply(Word a, Word b) { return static_cast<Word>(Wide{a} * b % prime); }
  static constexpr Word power(Word base, Word exponent) {
    Word result = 1;
    for (; exponent > 0; exponent /= 2, base = multiply(base, base)) {
      if (exponent % 2 == 1) result = multiply(result, base);
    }
    return result;
  }
  static constexpr Word inverse_radix = 0xCBEEA4E1A08AD8C4;
  static_assert(Wide{inverse_radix} * radix % prime == 1);

  /// The `count` words before `end`, by Horner's rule. What overflows is carried along, and folded in a word later.
  static Word number(const Word* end, std::size_t count) {
    Wide total = 0;
    for (const Word* word = end; word != end - count;) {
      const Word carried = static_cast<Word>(total >> 64) * (radix * radix);
      total = Wide{static_cast<Word>(total)} * radix + carried + *--word;
    }
    const auto low = static_cast<Word>(total);
    return add(static_cast<Word>(total >> 64) * radix, low >= prime ? low - prime : low);
  }

  std::size_t words_;
  Word past_end_;  // The weight of the bit after the window.
};

}  // namespace nimprove::solver::planes
