// A way to write natural numbers in digits: base k, or the Ostrowski system of θ = [a; a, a, ...].
//
// The weights of the places are U(0) = 1, U(1), and then U(i + 2) = a U(i + 1) + b U(i), where b is 0 for a base and 1
// otherwise. Zeckendorf's system has a = 1, and the weights 1, 2, 3, 5, 8. Pell's has a = 2, and 1, 2, 5, 12, 29.
// Each number is written greedily, with its most significant digit first.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "verify/base/number.hpp"

namespace nimprove::automata {

struct Numeration {
  unsigned a = 2;
  /// If so, the digit `a` is followed by 0, and the last digit is below U(1).
  bool is_ostrowski = false;

  static Numeration base(unsigned k) { return {k, false}; }
  static Numeration zeckendorf() { return {1, true}; }

  [[nodiscard]] unsigned digits() const { return is_ostrowski ? a + 1 : a; }
  [[nodiscard]] unsigned second_weight() const { return a == 1 ? 2 : a; }
  [[nodiscard]] Number weight(std::size_t place) const;
  /// Without leading zeros.
  [[nodiscard]] std::vector<unsigned> digits_of(Number n) const;
  [[nodiscard]] Number value_of(const std::vector<unsigned>& word) const;
  /// "base 2", "zeckendorf", "pell" or "ostrowski 3".
  [[nodiscard]] std::string name() const;

  friend auto operator<=>(const Numeration&, const Numeration&) = default;
};

}  // namespace nimprove::automata
