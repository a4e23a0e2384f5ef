// Polynomials with exact rational coefficients: the numbers of a case. Every variable is a natural number.
#pragma once

#include <boost/container/small_vector.hpp>
#include <compare>
#include <span>
#include <stdexcept>

#include "verify/base/number.hpp"

namespace nimprove::words {

/// The method does not decide this case. The message says why.
class GivesUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// There are three kinds of variable, in this order: those of a case; those that the loops of a word bind; and the
/// indices of the stretches that are now being checked, from the outermost.
using Variable = int;
inline constexpr Variable first_bound = 8;
inline constexpr Variable first_index = 12;
inline constexpr Variable variable_count = 21;

/// A product of variables, with three bits for the degree of each.
using Monomial = std::uint64_t;
constexpr Monomial monomial(Variable v) { return Monomial{1} << (3 * v); }
constexpr unsigned degree(Monomial m, Variable v) { return (m >> (3 * v)) & 7U; }
constexpr bool has_index(Monomial m) { return m >= monomial(first_index); }
constexpr bool has_bound_variable(Monomial m) { return (m & (monomial(first_index) - monomial(first_bound))) != 0; }
bool divides(Monomial factor, Monomial m);
unsigned total_degree(Monomial m);
/// The last variable of a monomial other than 1.
Variable last_variable(Monomial m);

struct Term {
  Monomial monomial = 0;
  Number coefficient;
  friend bool operator==(const Term&, const Term&) = default;
};

/// The terms are sorted by their weight at a *generic point*. There each variable of the case is vastly larger than the
/// one before it, and each index is just above 0. So the first term gives the sign at that point, and `<` compares
/// there. That only guides choices: what holds on a whole case is decided in case.hpp.
class Polynomial {
 public:
  Polynomial() = default;
  Polynomial(const Number& constant, Monomial m = 0);  // NOLINT(google-explicit-constructor): numbers are polynomials.
  template <std::integral T>
  Polynomial(T constant) : Polynomial(Number(constant)) {}  // NOLINT(google-explicit-constructor)
  static Polynomial of(Variable v) { return {1, monomial(v)}; }

  [[nodiscard]] std::span<const Term> terms() const { return {terms_.data(), terms_.size()}; }
  [[nodiscard]] bool is_zero() const { return terms_.empty(); }
  [[nodiscard]] bool is_constant() const { return terms_.empty() || (terms_.size() == 1 && terms_[0].monomial == 0); }
  [[nodiscard]] Number coefficient(Monomial m) const;
  [[nodiscard]] Number constant() const { return coefficient(0); }
  /// The bitwise or of the monomials: `degree(support(), v)` is not 0 if `v` occurs.
  [[nodiscard]] Monomial support() const;
  [[nodiscard]] bool has(Variable v) const { return degree(support(), v) > 0; }
  [[nodiscard]] bool is_linear_in(Variable v) const { return degree(support(), v) <= 1; }
  /// The least common denominator of the coefficients.
  [[nodiscard]] Number denominator() const;
  /// Whether no coefficient is negative, so that no value is.
  [[nodiscard]] bool is_plainly_nonnegative() const;
  [[nodiscard]] int generic_sign() const { return terms_.empty() ? 0 : terms_[0].coefficient.sign(); }

  /// With `value` in the place of `v`.
  [[nodiscard]] Polynomial with(Variable v, const Polynomial& value) const;
  /// With `values[v]` in the place of each of the first variables, all at once.
  [[nodiscard]] Polynomial with(std::span<const Polynomial> values) const;
  /// The sum of its values at `v` = 0, 1, ..., `end` - 1, where `end` is not negative.
  [[nodiscard]] Polynomial sum(Variable v, const Polynomial& end) const;

  friend Polynomial operator+(const Polynomial& a, const Polynomial& b) { return a.plus(b, {0, 1}); }
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a.plus(b, {0, -1}); }
  /// Throws GivesUp if a degree passes 7.
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  Polynomial operator-() const { return Polynomial() - *this; }
  Polynomial& operator+=(const Polynomial& other) { return *this = *this + other; }

  friend bool operator==(const Polynomial& a, const Polynomial& b) { return a.terms_ == b.terms_; }
  /// The order at the generic point.
  friend std::strong_ordering operator<=>(const Polynomial& a, const Polynomial& b);

 private:
  /// `*this + other * factor`.
  [[nodiscard]] Polynomial plus(const Polynomial& other, const Term& factor) const;

  boost::container::small_vector<Term, 3> terms_;  // No coefficient is 0.
};

}  // namespace nimprove::words
