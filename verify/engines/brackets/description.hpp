// The nim-values of a game as a bracket expression and its shifts. Nothing in this folder is trusted: what it finds is
// written as a theorem, which Z3 must prove.
//
// In {11, 26, 37} the gap before the n-th cold heap is 1, plus 11 if 11 divides n, plus 26 if 15 does. Such a periodic
// extra is a *spike*. So the cold heaps are the set W of all n + 11 floor(n / 11) + 26 floor(n / 15). Of the other
// heaps, those in W + 11 have the value 1, then those in W - 26 have 2, and the rest have 3.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/game.hpp"
#include "verify/base/notation.hpp"
#include "verify/engines/words/polynomial.hpp"

namespace nimprove::brackets {

using solver::NimValue;
using words::Polynomial;

/// The values that the variables have at one instance.
using Point = std::vector<Polynomial>;

/// The term `height * floor(n / period)`.
struct Spike {
  Polynomial height;
  Polynomial period;
};

/// The heaps in `W + shift` have this value, unless an earlier rule has them.
struct Rule {
  Polynomial shift;
  NimValue value = 0;
};

/// `multiple`, divided by the gcd of two numbers if it has those.
struct Period {
  Polynomial multiple;
  std::optional<std::pair<Polynomial, Polynomial>> gcd = std::nullopt;
  friend bool operator==(const Period&, const Period&) = default;
};

struct Description {
  Polynomial step;  ///< W is the set of `step * n` plus the spikes, for n >= 0.
  std::vector<Spike> spikes;
  bool is_zero_apart = false;  ///< The heap 0 is cold, although it is in no shift of W.
  std::vector<Rule> rules;     ///< The first is for the cold heaps.
  NimValue otherwise = 1;

  /// All its polynomials, in a fixed order.
  std::vector<Polynomial*> polynomials();
  /// How far W has moved once all spikes are in step again. Empty if that takes more than one gcd.
  [[nodiscard]] std::optional<Period> period() const;
};

/// The product of variables that divides every term, and what is left of the polynomial.
std::pair<Polynomial, Polynomial> common_factor(const Polynomial& p);

/// Writes descriptions and periods.
struct Writer {
  std::span<const std::string> names;  ///< Of the variables of the polynomials.
  Style style = Style::file;

  [[nodiscard]] std::string text(const Polynomial& p) const;
  /// "a(2b + r)/gcd(a, r)".
  [[nodiscard]] std::string text(const Period& period) const;
  /// "floor(b / (2a))" and "b mod 2a".
  [[nodiscard]] std::pair<std::string, std::string> division(const std::string& dividend,
                                                             const Polynomial& divisor) const;
  /// "{n + a * floor(n / a) for n >= 0}".
  [[nodiscard]] std::string set(const Description& description, const std::string& index) const;
  /// "W - b".
  [[nodiscard]] std::string shifted(const std::string& set, const Polynomial& shift) const;
  /// "forall x: g(x) = if x in W then 0 else ...", or for outcomes "P = W". `game` is "" or such as "Sink.".
  [[nodiscard]] std::string formula(const Description& description, solver::ValueKind kind, const std::string& game,
                                    const std::string& set, const std::string& heap) const;
};

}  // namespace nimprove::brackets
