// The automata from which all others are built.
#pragma once

#include <map>

#include "verify/engines/arithmetic/polynomial.hpp"
#include "verify/engines/automata/automaton.hpp"

namespace nimprove::automata {

/// A polynomial in the numbers on some tracks. Its coefficients may be fractions.
using Form = arithmetic::Poly;

enum class Sign { zero, at_most_zero };

/// Its members may throw solver::LimitReached and Interrupted.
class Atoms {
 public:
  explicit Atoms(const Algebra& algebra) : algebra_(algebra) {}

  /// For a form of degree 1 or less.
  Automaton linear(const Form& form, Sign sign);
  /// That a form of degree 1 or less is an integer.
  [[nodiscard]] Automaton integral(const Form& form) const;
  [[nodiscard]] Automaton constant(Track track, const Number& value) const;

  /// That the number is the weight of a place whose index is `residue` modulo `modulus`.
  [[nodiscard]] Automaton weight(Track track, std::int64_t modulus, std::int64_t residue = 0) const;
  /// That `weight` is that of a place at which `number` has a digit other than 0.
  [[nodiscard]] Automaton has_digit(Track number, Track weight) const;
  /// That the digits of `longer` are those of `number`, and then 0.
  [[nodiscard]] Automaton shifted(Track number, Track longer) const;
  /// That `product` is ⌊number θ⌋, in the Ostrowski system of θ.
  Automaton beatty(Track number, Track product);

  // These two are for base 2.
  [[nodiscard]] Automaton nim_sum(Track left, Track right, Track sum) const;
  [[nodiscard]] Automaton moser_de_bruijn(Track track) const;

 private:
  [[nodiscard]] Automaton small_linear(const Form& form, Sign sign) const;

  const Algebra& algebra_;
  std::map<std::pair<Form, Sign>, Automaton> known_;  // On the tracks 0, 1, 2, ...
};

}  // namespace nimprove::automata
