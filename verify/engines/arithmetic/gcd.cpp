// The gcd of two polynomials is simplified by Euclid's steps. What is left is a variable with a few facts, to which
// lemmas.cpp adds more where a model needs them.
#include <algorithm>

#include "verify/engines/arithmetic/problem.hpp"
#include "verify/engines/arithmetic/uses.hpp"

namespace nimprove::arithmetic {
namespace {

using Law = use::Gcd::Law;

std::pair<std::size_t, std::size_t> size_of(const Poly& poly) { return {poly.degree(), poly.terms().size()}; }

}  // namespace

/// The greatest divisor of the constant that divides the value.
Poly Problem::gcd_with_constant(const Poly& value, const Number& constant) {
  record({use::Gcd{Law::listed, value, constant}, {value}});
  Poly greatest = 1;
  for (Number divisor = 2; divisor <= constant; divisor += 1) {
    if (mod(constant, divisor) != 0) continue;
    greatest = choose(equal(divide(value, divisor).remainder, 0), divisor, greatest);
    record({use::Gcd{Law::multiple, value, constant, {divisor}}, {value}});
  }
  return greatest;
}

void Problem::assume_coprime(const Poly& a, const Poly& b) {
  add(Fact::Kind::hypothesis, equal(gcd(a, b), 1), show(a) + " and " + show(b) + " are coprime");
  gcds_[{a, b}] = gcds_[{b, a}] = 1;
}

Poly Problem::solve_congruence(const Poly& factor, const Poly& target, const Poly& modulus) {
  const Formula is_solvable = above(modulus, 0) & equal(gcd(factor, modulus), 1);
  Poly k = add({"k", {}, meaning::Solution{factor, target, modulus}, false, true});
  define(implies(is_solvable,
                 at_least(k, 0) & below(k, modulus) & equal(divide(factor * k - target, modulus).remainder, 0)));
  return k;
}

Poly Problem::gcd(const Poly& a, const Poly& b) {
  if (const auto known = gcds_.find({a, b}); known != gcds_.end()) return known->second;
  const Poly found = reduced_gcd(a, b);
  return gcds_[{a, b}] = found;
}

Poly Problem::reduced_gcd(Poly a, Poly b) {
  const auto by = [&](Law law, std::vector<Poly> more = {}) { record({use::Gcd{law, a, b, std::move(more)}, {a, b}}); };
  const auto exchange = [&] {
    by(Law::swap);
    std::swap(a, b);
  };
  if (a.constant() && b.constant()) {
    by(Law::numbers, {common_factor(a, b)});
    return common_factor(a, b);
  }
  // Euclid's steps, for as long as they simplify.
  for (int idle = 0; idle < 2; exchange()) {
    if (b.is_zero()) {
      by(Law::of_zero);
      return magnitude(a);
    }
    Division step = reduce(a, b);
    idle = size_of(step.remainder) < size_of(a) ? 0 : idle + 1;
    if (idle > 0) continue;
    by(Law::step, {step.quotient});
    a = std::move(step.remainder);
  }
  for (int side = 0; side < 2; ++side, exchange()) {
    if (a.terms().rbegin()->second > 0) continue;
    by(Law::negation);
    a = -a;
  }
  if (const Poly shared = common_factor(a, b); shared != 1) {
    const Poly size = magnitude(shared);
    const Poly first = *divide_exactly(a, shared);
    const Poly second = *divide_exactly(b, shared);
    const Poly rest = gcd(first, second);
    by(Law::factor, {shared, first, second, rest});
    return size * rest;
  }
  if (b < a) exchange();
  constexpr int largest_listed = 1000;
  const auto is_listed = [](const Poly& side) { return side.constant() && *side.constant() <= largest_listed; };
  if (is_listed(a)) exchange();
  if (is_listed(b)) return gcd_with_constant(a, *b.constant());
  if (const auto known = gcds_.find({a, b}); known != gcds_.end()) return known->second;

  const Poly divisor = add({"gcd", {}, meaning::Gcd{a, b}, true, varies(a) || varies(b)});
  define(iff(equal(divisor, 0), equal(a, 0) & equal(b, 0)));
  by(Law::zero);
  for (const auto& [s, t] : {std::pair(1, 0), std::pair(0, 1), std::pair(1, -1)}) {
    define(implies(above(s * a + t * b, 0), at_most(divisor, s * a + t * b)));
    by(Law::combination, {s, t});
  }
  return gcds_[{a, b}] = divisor;
}

}  // namespace nimprove::arithmetic
