#include "verify/engines/words/polynomial.hpp"

#include <algorithm>
#include <bit>

namespace nimprove::words {
namespace {

/// The lowest bit of each degree, and the bit above the last.
constexpr Monomial boundaries = 0x9249'2492'4924'9249;

/// Terms are in increasing order of this. Multiplying two monomials by a third keeps their order.
constexpr Monomial rank(Monomial m) { return m ^ (monomial(first_index) - 1); }

Monomial product(Monomial a, Monomial b) {
  if (((a ^ b ^ (a + b)) & boundaries) != 0) throw GivesUp("a polynomial has a degree above 7");
  return a + b;
}

}  // namespace

bool divides(Monomial factor, Monomial m) { return factor <= m && ((factor ^ m ^ (m - factor)) & boundaries) == 0; }

Variable last_variable(Monomial m) { return (63 - std::countl_zero(m)) / 3; }

unsigned total_degree(Monomial m) {
  unsigned total = 0;
  for (; m != 0; m -= monomial(last_variable(m))) ++total;
  return total;
}

Polynomial::Polynomial(const Number& constant, Monomial m) {
  if (constant.sign() != 0) terms_.push_back({m, constant});
}

Number Polynomial::coefficient(Monomial m) const {
  for (const Term& term : terms_) {
    if (term.monomial == m) return term.coefficient;
  }
  return 0;
}

Monomial Polynomial::support() const {
  Monomial all = 0;
  for (const Term& term : terms_) all |= term.monomial;
  return all;
}

Number Polynomial::denominator() const {
  Number common = 1;
  for (const Term& term : terms_) {
    if (!term.coefficient.is_small()) common = lcm(common, term.coefficient.denominator());
  }
  return common;
}

bool Polynomial::is_plainly_nonnegative() const {
  return std::all_of(terms_.begin(), terms_.end(), [](const Term& term) { return term.coefficient.sign() > 0; });
}

Polynomial Polynomial::plus(const Polynomial& other, const Term& factor) const {
  Polynomial result;
  auto own = terms_.begin();
  for (const Term& term : other.terms_) {
    Term added{product(term.monomial, factor.monomial), term.coefficient * factor.coefficient};
    for (; own != terms_.end() && rank(own->monomial) < rank(added.monomial); ++own) result.terms_.push_back(*own);
    if (own != terms_.end() && own->monomial == added.monomial) added.coefficient += (own++)->coefficient;
    if (added.coefficient.sign() != 0) result.terms_.push_back(std::move(added));
  }
  for (; own != terms_.end(); ++own) result.terms_.push_back(*own);
  return result;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  for (const Term& term : b.terms_) result = result.plus(a, term);
  return result;
}

std::strong_ordering operator<=>(const Polynomial& a, const Polynomial& b) {
  const auto [left, right] = std::mismatch(a.terms_.begin(), a.terms_.end(), b.terms_.begin(), b.terms_.end());
  if (left == a.terms_.end()) return 0 <=> (right == b.terms_.end() ? 0 : right->coefficient.sign());
  if (right == b.terms_.end() || rank(left->monomial) < rank(right->monomial)) return left->coefficient.sign() <=> 0;
  if (left->monomial != right->monomial) return 0 <=> right->coefficient.sign();
  return left->coefficient <=> right->coefficient;
}

Polynomial Polynomial::with(Variable v, const Polynomial& value) const {
  Polynomial result;
  for (const Term& term : terms_) {
    if (degree(term.monomial, v) == 0) result.terms_.push_back(term);
  }
  for (const Term& term : terms_) {
    const unsigned power = degree(term.monomial, v);
    if (power == 0) continue;
    const Term rest{term.monomial - power * monomial(v), term.coefficient};
    if (power == 1) {
      result = result.plus(value, rest);
      continue;
    }
    Polynomial raised = value;
    for (unsigned i = 1; i < power; ++i) raised = raised * value;
    result = result.plus(raised, rest);
  }
  return result;
}

Polynomial Polynomial::with(std::span<const Polynomial> values) const {
  const Monomial replaced = monomial(static_cast<Variable>(values.size())) - 1;
  Polynomial result;
  for (const Term& term : terms_) {
    Polynomial value(term.coefficient, term.monomial & ~replaced);
    for (Monomial left = term.monomial & replaced; left != 0; left -= monomial(last_variable(left)))
      value = value * values[static_cast<std::size_t>(last_variable(left))];
    result += value;
  }
  return result;
}

// Newton's formula: the sum is that of the k-th differences at 0, each times the binomial coefficient (end, k + 1).
Polynomial Polynomial::sum(Variable v, const Polynomial& end) const {
  if (!has(v)) return *this * end;
  Polynomial total;
  Polynomial binomial = 1;
  Polynomial difference = *this;
  for (int k = 0; !difference.is_zero(); ++k) {
    binomial = binomial * (end - k) * (Number(1) / (k + 1));
    total += difference.with(v, 0) * binomial;
    difference = difference.with(v, of(v) + 1) - difference;
  }
  return total;
}

}  // namespace nimprove::words
