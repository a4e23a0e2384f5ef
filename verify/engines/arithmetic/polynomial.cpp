#include "verify/engines/arithmetic/polynomial.hpp"

#include <algorithm>
#include <iterator>

namespace nimprove::arithmetic {
namespace {

constexpr std::size_t max_products = 20'000;
constexpr std::size_t max_degree = 32;

Monomial without(const Monomial& whole, const Monomial& part) {
  Monomial rest;
  std::ranges::set_difference(whole, part, std::back_inserter(rest));
  return rest;
}

}  // namespace

Poly Poly::term(Monomial monomial, const Number& coefficient) {
  Poly poly;
  poly.add(std::move(monomial), coefficient);
  return poly;
}

void Poly::add(Monomial monomial, const Number& coefficient) {
  const auto term = terms_.try_emplace(std::move(monomial)).first;
  term->second += coefficient;
  if (term->second == 0) terms_.erase(term);
}

Number Poly::coefficient(const Monomial& monomial) const {
  const auto term = terms_.find(monomial);
  return term == terms_.end() ? 0 : term->second;
}

Poly Poly::cofactor(Var v) const {
  Poly rest;
  for (const auto& [monomial, coefficient] : terms_) {
    if (std::ranges::binary_search(monomial, v)) rest.add(without(monomial, {v}), coefficient);
  }
  return rest;
}

bool Poly::has_variable(const std::function<bool(Var)>& test) const {
  return std::ranges::any_of(terms_, [&](const auto& term) { return std::ranges::any_of(term.first, test); });
}

Poly Poly::common_factor() const {
  if (is_zero()) return {};
  Monomial shared = terms_.begin()->first;
  Number content = 0;
  for (const auto& [monomial, coefficient] : terms_) {
    shared = without(shared, without(shared, monomial));
    content = gcd(content, coefficient);
  }
  return term(shared, content);
}

Poly Poly::primitive() const {
  Number content = 0;
  for (const auto& [monomial, coefficient] : terms_) content = gcd(content, coefficient);
  Poly result = *this;
  for (auto& [monomial, coefficient] : result.terms_)
    coefficient = coefficient / content * terms_.rbegin()->second.sign();
  return result;
}

Poly& Poly::operator+=(const Poly& other) {
  for (const auto& [monomial, coefficient] : other.terms_) add(monomial, coefficient);
  return *this;
}

Poly Poly::operator-() const {
  Poly negated = *this;
  for (auto& [monomial, coefficient] : negated.terms_) coefficient = -coefficient;
  return negated;
}

Poly operator*(const Poly& a, const Poly& b) {
  if (a.terms_.size() * b.terms_.size() > max_products || a.degree() + b.degree() > max_degree) throw TooComplex();
  Poly product;
  for (const auto& [left, c] : a.terms_) {
    for (const auto& [right, d] : b.terms_) {
      Monomial both;
      both.reserve(left.size() + right.size());
      std::ranges::merge(left, right, std::back_inserter(both));
      product.add(std::move(both), c * d);
    }
  }
  return product;
}

Division reduce(Poly dividend, const Poly& divisor) {
  const auto& [lead, lead_coefficient] = *divisor.terms().rbegin();
  Division result;
  for (std::size_t steps = 0; !dividend.is_zero(); ++steps) {
    if (steps > max_products) throw TooComplex();
    const auto [monomial, coefficient] = *dividend.terms().rbegin();
    if (std::ranges::includes(monomial, lead)) {
      // Rounding to the nearest keeps what remains small, whatever its sign.
      const Poly part =
          Poly::term(without(monomial, lead), -floor_div(lead_coefficient - 2 * coefficient, 2 * lead_coefficient));
      result.quotient += part;
      dividend += -(part * divisor);
    }
    const Poly left = Poly::term(monomial, dividend.coefficient(monomial));
    result.remainder += left;
    dividend += -left;
  }
  return result;
}

std::optional<Poly> divide_exactly(const Poly& dividend, const Poly& divisor) {
  if (divisor.is_zero()) return std::nullopt;
  Division division = reduce(dividend, divisor);
  return division.remainder.is_zero() ? std::optional(std::move(division.quotient)) : std::nullopt;
}

Poly common_factor(const Poly& a, const Poly& b) {
  if (a.is_zero() || b.is_zero()) return (a + b).common_factor();
  const Poly left = a.common_factor();
  const Poly right = b.common_factor();
  const auto& [first, c] = *left.terms().begin();
  const auto& [second, d] = *right.terms().begin();
  return Poly::term(without(first, without(first, second)), gcd(c, d));
}

Poly common_multiple(const Poly& a, const Poly& b) {
  if (a.is_zero() || b.is_zero()) return {};
  const Poly shared = common_factor(a, b);
  const Poly rest = *divide_exactly(b, b.common_factor());
  if (divide_exactly(a, rest)) return a * *divide_exactly(b.common_factor(), shared);
  return divide_exactly(b, a) ? b : a * *divide_exactly(b, shared);
}

}  // namespace nimprove::arithmetic
