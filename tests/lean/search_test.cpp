// The simplex method and the clause search, which make the certificates, against brute force and plain arithmetic.
#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/export/lean/arithmetic/clause_search.hpp"
#include "verify/export/lean/arithmetic/simplex.hpp"

namespace nimprove::test {
namespace {

using arithmetic::Poly;
using lean::Circuit;
using lean::Clause;
using lean::Literal;

constexpr int reach = 3;  // Each of three unknowns lies within this of 0.

Poly random_atom(std::mt19937& random) {
  Poly atom;
  while (atom.is_zero()) {
    for (arithmetic::Var v = 0; v < 3; ++v) atom += (static_cast<int>(random() % 7) - 3) * Poly::variable(v);
  }
  return atom + (static_cast<int>(random() % 13) - 6);
}

/// What the literal says is not negative.
Poly nonnegative_by(const Circuit& circuit, Literal literal) {
  const Poly& atom = *circuit.propositions().at(literal / 2).atom;
  return literal % 2 == 0 ? atom : -atom - 1;
}

bool has_integer_solution(const Circuit& circuit, const std::vector<std::vector<Literal>>& clauses) {
  constexpr int side = 2 * reach + 1;
  for (int point = 0; point < side * side * side; ++point) {
    const std::array values{point % side - reach, point / side % side - reach, point / side / side - reach};
    const auto holds = [&](Literal literal) {
      return value_of(nonnegative_by(circuit, literal),
                      [&](const arithmetic::Monomial& m) { return values.at(m.front()); }) >= 0;
    };
    if (std::ranges::all_of(clauses, [&](const auto& clause) { return std::ranges::any_of(clause, holds); }))
      return true;
  }
  return false;
}

/// If all its literals failed, their weighted sum would be a negative number that is not negative.
bool is_valid_sum(const Circuit& circuit, const Clause& clause) {
  Poly sum;
  for (std::size_t i = 0; i < clause.literals.size(); ++i)
    sum += Number(clause.numbers.at(i + 1)) * nonnegative_by(circuit, lean::opposite(clause.literals[i]));
  return std::ranges::min(clause.numbers) >= 0 && sum == Number(-clause.numbers.front() - 1);
}

/// If all its literals failed, the hints would force one literal after another, and the last would have none left.
bool is_valid_propagation(const Circuit& circuit, const Clause& clause) {
  std::set<Literal> failed(clause.literals.begin(), clause.literals.end());
  for (const auto& [id, forced] : clause.hints) {
    const Clause& hint = circuit.clauses().at(id);
    std::set<Literal> open(hint.literals.begin(), hint.literals.end());
    std::erase_if(open, [&](Literal literal) { return failed.contains(literal); });
    if (&hint >= &clause || (!open.empty() && open != std::set{forced})) return false;
    if (open.empty()) return true;
    failed.insert(lean::opposite(forced));
  }
  return false;
}

BOOST_AUTO_TEST_SUITE(lean_search)

BOOST_AUTO_TEST_CASE(the_simplex_meets_the_bounds_or_shows_why_it_cannot) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 300);
  unsigned conflicts = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    Circuit circuit;
    std::map<Poly, Literal> literals;  // One for each linear form, since two might contradict each other.
    for (int i = 0; i < 7; ++i) {
      const Literal literal = circuit.nonnegative(random_atom(random));
      const Poly& atom = *circuit.propositions().at(literal / 2).atom;
      literals.emplace(atom - atom.coefficient({}), literal);
    }
    lean::Simplex simplex(circuit.propositions());
    const auto bound_of = [&](Literal literal) {
      return simplex.bound_of(*circuit.propositions().at(literal / 2).atom);
    };
    for (const auto& [form, literal] : literals) simplex.assume(bound_of(literal), literal);
    if (const std::optional<Clause> conflict = simplex.check()) {
      ++conflicts;
      BOOST_REQUIRE(is_valid_sum(circuit, *conflict));
      for (const Literal literal : conflict->literals)
        BOOST_REQUIRE(
            std::ranges::any_of(literals, [&](const auto& given) { return given.second == lean::opposite(literal); }));
      simplex.retract_to(1);
      BOOST_REQUIRE(!simplex.check());
    } else {
      for (const auto& [form, literal] : literals)
        BOOST_REQUIRE_EQUAL(simplex.meets(bound_of(literal)), literal % 2 == 0);
    }
  }
  BOOST_CHECK(conflicts > trials / 5 && conflicts < trials * 4 / 5);
}

BOOST_AUTO_TEST_CASE(the_search_refutes_exactly_the_clauses_without_a_solution) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 200);
  unsigned refuted = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    Circuit circuit;
    std::vector<std::vector<Literal>> premises;
    for (arithmetic::Var v = 0; v < 6; ++v)
      premises.push_back({circuit.nonnegative((v % 2 == 0 ? 1 : -1) * Poly::variable(v / 2) + reach)});
    for (int i = 0; i < 12; ++i) {
      const std::set literals{circuit.nonnegative(random_atom(random)),
                              circuit.nonnegative(random_atom(random) - (i % 3 == 0 ? 90 : 0))};
      premises.emplace_back(literals.begin(), literals.end());
    }
    for (const std::vector<Literal>& literals : premises) circuit.add({Clause::Reason::premise, literals});

    Budget budget({});
    const bool is_refuted = lean::refute(circuit, budget);
    BOOST_REQUIRE_EQUAL(is_refuted, !has_integer_solution(circuit, premises));
    if (!is_refuted) continue;
    ++refuted;
    BOOST_REQUIRE(circuit.clauses().back().literals.empty());
    for (const Clause& clause : circuit.clauses()) {
      if (clause.reason == Clause::Reason::sum) BOOST_REQUIRE(is_valid_sum(circuit, clause));
      if (clause.reason == Clause::Reason::propagation) BOOST_REQUIRE(is_valid_propagation(circuit, clause));
    }
  }
  BOOST_CHECK(refuted > trials / 5 && refuted < trials * 4 / 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
