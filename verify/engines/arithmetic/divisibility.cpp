// Lemmas of number theory, which products alone do not give. Each is true of all integers, so the choice of their
// instances needs no trust.
#include "verify/engines/arithmetic/lemmas.hpp"

namespace nimprove::arithmetic {
namespace {

void add_residues(Problem& problem, const use::Residues& residues) {
  const auto& [u, v, modulus] = residues;
  const Poly first = problem.divide(u, modulus).remainder;
  const Poly second = problem.divide(v, modulus).remainder;
  const Poly both = problem.divide(u * v, modulus).remainder;
  std::vector<Formula> table;
  for (const auto& [i, j] : residues.table())
    table.push_back(implies(equal(first, i) & equal(second, j), equal(both, mod(i * j, modulus))));
  problem.add(Fact::Kind::lemma, all_of(table), "the remainders of a product");
  problem.record({residues, {u, v}});
}

/// The pairs whose gcd the problem speaks of, and pairs of divisors that are plainly coprime.
std::set<std::pair<Poly, Poly>> maybe_coprime(const Problem& problem) {
  std::set<std::pair<Poly, Poly>> pairs;
  for (const Variable& variable : problem.variables()) {
    if (const auto* gcd = std::get_if<meaning::Gcd>(&variable.meaning)) pairs.emplace(gcd->a, gcd->b);
  }
  std::set<Poly> divisors;
  for (const Problem::Floor& floor : problem.floors()) divisors.insert(floor.bottom);
  for (auto a = divisors.begin(); a != divisors.end(); ++a) {
    for (auto b = std::next(a); b != divisors.end(); ++b) {
      if (!b->constant() && Problem(problem).gcd(*a, *b) == 1) pairs.emplace(*a, *b);
    }
  }
  return pairs;
}

/// Writes a polynomial as a * u + b * v, unless that says nothing.
std::optional<use::Euclid> combination_of(const Poly& poly, const Poly& a, const Poly& b) {
  for (const auto& [first, second] : {std::pair(a, b), std::pair(b, a)}) {
    const Division parts = reduce(poly, first);
    const std::optional<Poly> v = divide_exactly(parts.remainder, second);
    if (v && !divide_exactly(*v, first) && !divide_exactly(parts.quotient, second))
      return {{first, second, parts.quotient, *v}};
  }
  return std::nullopt;
}

}  // namespace

void add_euclids_lemma(Problem& problem, const use::Euclid& euclid) {
  const auto& [a, b, u, v] = euclid;
  const auto divides = [&](const Poly& divisor, const Poly& n) {
    return equal(problem.divide(n, divisor).remainder, 0);
  };
  const Formula premises = above(a, 0) & above(b, 0) & equal(problem.gcd(a, b), 1) & equal(a * u + b * v, 0);
  const std::vector conclusions{divides(b, u), divides(a, v), divides(a * b, a * u)};
  problem.add(Fact::Kind::lemma, implies(premises, all_of(conclusions)), "Euclid's lemma");
  problem.record({euclid, {u, v}});
}

std::vector<use::Euclid> likely_euclids_lemmas(const Problem& problem, const std::set<Poly>& equations) {
  constexpr std::size_t most_floors = 24;
  constexpr std::size_t most_equations = 24;
  const std::set<std::pair<Poly, Poly>> pairs =
      problem.floors().size() <= most_floors ? maybe_coprime(problem) : std::set<std::pair<Poly, Poly>>();
  if (pairs.empty()) return {};
  // What may be 0, with the likelier first.
  std::vector<Poly> singles;
  for (const Poly& equation : equations) singles.push_back(problem.expanded(equation));
  singles.resize(std::min(singles.size(), most_equations));
  for (auto floor = problem.floors().rbegin(); floor != problem.floors().rend(); ++floor)
    singles.push_back(problem.expanded(floor->result.remainder));
  std::vector<Poly> zeros;
  for (auto own = singles.begin(); own != singles.end(); ++own) {
    zeros.push_back(*own);
    for (auto other = singles.begin(); other != own; ++other) zeros.insert(zeros.end(), {*own - *other, *own + *other});
  }

  std::vector<use::Euclid> lemmas;
  std::set<Poly> taken;
  for (const Poly& zero : zeros) {
    for (const auto& [a, b] : pairs) {
      const std::optional<use::Euclid> found = combination_of(zero, a, b);
      if (!found || (found->u.constant() && found->v.constant()) || !taken.insert(zero.primitive()).second) continue;
      lemmas.push_back(*found);
    }
  }
  return lemmas;
}

void add_residue_lemmas(Problem& problem) {
  Number room = 4096;  // For the entries of all tables.
  std::set<std::pair<Monomial, Number>> taken;
  // A product of three brings a floor of a product of two, so the list can grow.
  for (std::size_t i = 0; i < problem.floors().size(); ++i) {
    const Poly top = problem.floors()[i].top;
    const Number modulus = problem.floors()[i].bottom.constant().value_or(0);
    for (const auto& [monomial, coefficient] : top.terms()) {
      if (modulus < 2 || monomial.size() < 2 || mod(coefficient, modulus) == 0) continue;
      const Poly u = Poly::variable(monomial.front());
      const Poly v = Poly::term({monomial.begin() + 1, monomial.end()});
      const Number entries = u == v ? modulus : modulus * modulus;
      if (entries > room || !taken.emplace(monomial, modulus).second) continue;
      room -= entries;
      add_residues(problem, {u, v, modulus});
    }
  }
}

}  // namespace nimprove::arithmetic
