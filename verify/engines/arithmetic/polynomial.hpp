// Polynomials with integer coefficients, in normal form: equal polynomials are equal objects.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "verify/base/number.hpp"

namespace nimprove::arithmetic {

using Var = std::uint32_t;

/// A product of variables, in increasing order. The empty product is 1.
using Monomial = std::vector<Var>;

/// By degree, then by variables. Multiplication keeps this order, so division ends.
struct MonomialOrder {
  bool operator()(const Monomial& a, const Monomial& b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// A product has more terms or a higher degree than any proof could use.
class TooComplex : public std::runtime_error {
 public:
  TooComplex() : std::runtime_error("it expands to too many terms") {}
};

class Poly {
 public:
  using Terms = std::map<Monomial, Number, MonomialOrder>;

  Poly() = default;
  Poly(const Number& constant) { add({}, constant); }  // NOLINT(google-explicit-constructor): numbers are polynomials.
  Poly(int constant) : Poly(Number(constant)) {}       // NOLINT(google-explicit-constructor)
  static Poly term(Monomial monomial, const Number& coefficient = 1);
  static Poly variable(Var v) { return term({v}); }

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] bool is_zero() const { return terms_.empty(); }
  [[nodiscard]] std::size_t degree() const { return terms_.empty() ? 0 : terms_.rbegin()->first.size(); }
  /// The value, if this is a constant.
  [[nodiscard]] std::optional<Number> constant() const {
    return degree() == 0 ? std::optional(coefficient({})) : std::nullopt;
  }
  [[nodiscard]] Number coefficient(const Monomial& monomial) const;
  /// The sum of the terms that hold `v`, divided by `v`.
  [[nodiscard]] Poly cofactor(Var v) const;
  [[nodiscard]] bool has_variable(const std::function<bool(Var)>& test) const;
  /// The greatest term that divides every term, with a positive coefficient.
  [[nodiscard]] Poly common_factor() const;
  /// This divided by the gcd of its coefficients, with a positive leading one.
  [[nodiscard]] Poly primitive() const;

  Poly& operator+=(const Poly& other);
  friend Poly operator+(Poly a, const Poly& b) { return a += b; }
  friend Poly operator-(Poly a, const Poly& b) { return a += -b; }
  friend Poly operator*(const Poly& a, const Poly& b);
  Poly operator-() const;
  friend bool operator==(const Poly& a, const Poly& b) { return a.terms_ == b.terms_; }
  friend bool operator<(const Poly& a, const Poly& b) { return a.terms_ < b.terms_; }

 private:
  void add(Monomial monomial, const Number& coefficient);
  Terms terms_;
};

/// The dividend is `quotient * divisor + remainder`.
struct Division {
  Poly quotient;
  Poly remainder;
};

/// Takes out as much of a non-zero `divisor` as its leading term allows. Dividends that differ by a multiple of the
/// divisor get the same remainder.
Division reduce(Poly dividend, const Poly& divisor);
std::optional<Poly> divide_exactly(const Poly& dividend, const Poly& divisor);
/// The greatest term that divides every term of both.
Poly common_factor(const Poly& a, const Poly& b);
/// A multiple of both, and the least where that is evident from their form.
Poly common_multiple(const Poly& a, const Poly& b);

}  // namespace nimprove::arithmetic
