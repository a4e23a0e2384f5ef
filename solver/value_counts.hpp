// A multiset of values with a fast mex.
#pragma once

#include "solver/sieve/bits.hpp"

namespace nimprove::solver {

class ValueCounts {
 public:
  /// For values below `bound`, of which one is always missing.
  explicit ValueCounts(std::size_t bound) { raise_bound(bound); }

  [[nodiscard]] std::size_t bound() const { return counts_.size(); }
  void raise_bound(std::size_t bound) {
    counts_.resize(bound);
    present_.resize(sieve::words_for(bound));
    full_.resize(present_.size() / 64 + 1);
  }

  void add(NimValue value) {
    if (counts_[value]++ != 0) return;
    sieve::insert(present_, value);
    if (present_[value / 64] == sieve::full_word) sieve::insert(full_, value / 64);
  }

  void remove(NimValue value) {
    if (--counts_[value] != 0) return;
    present_[value / 64] &= ~sieve::bit_of(value);
    full_[value / 64 / 64] &= ~sieve::bit_of(value / 64);
  }

  [[nodiscard]] NimValue mex() const {
    std::size_t group = 0;
    while (full_[group] == sieve::full_word) ++group;
    const Heap word = group * 64 + sieve::lowest_bit(~full_[group]);
    return static_cast<NimValue>(word * 64 + sieve::lowest_bit(~present_[word]));
  }

 private:
  std::vector<Heap> counts_;
  std::vector<sieve::Word> present_;
  std::vector<sieve::Word> full_;  // The words of `present_` that are full.
};

}  // namespace nimprove::solver
