// Gives every variable of an obligation its true integer value, and checks each definition and lemma against those.
#include <fmt/format.h>

#include <map>
#include <numeric>

#include "tests/support/check.hpp"
#include "tests/support/generator.hpp"
#include "tests/support/statements.hpp"
#include "verify/decide/obligation_search.hpp"
#include "verify/engines/arithmetic/obligations.hpp"
#include "verify/engines/exact/failure.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::test {
namespace {

using arithmetic::Fact;
using arithmetic::Monomial;
using arithmetic::Obligation;
using arithmetic::Poly;
using arithmetic::Var;
namespace meaning = arithmetic::meaning;

/// The value of each variable, computed from what it stands for and from nothing that a solver says.
class TrueValues {
 public:
  TrueValues(const arithmetic::Problem& problem, std::map<Var, Number> given)
      : problem_(&problem), known_(std::move(given)) {}

  Number of(const Poly& poly) { return value_of(poly, valuation()); }
  bool holds(const arithmetic::Formula& formula) { return arithmetic::holds(formula, valuation()); }

 private:
  arithmetic::Valuation valuation() {
    return [this](const Monomial& monomial) {
      Number product = 1;
      for (const Var v : monomial)
        product *= known_.contains(v) ? known_[v] : known_.emplace(v, compute(v)).first->second;
      return product;
    };
  }

  Number compute(Var v) {
    const auto& stands_for = problem_->variables()[v].meaning;
    if (const auto* q = std::get_if<meaning::Quotient>(&stands_for))
      return of(q->bottom) == 0 ? 0 : floor_div(of(q->top), of(q->bottom)) - of(q->less);
    if (const auto* c = std::get_if<meaning::Choice>(&stands_for)) return of(holds(c->test) ? c->yes : c->no);
    if (const auto* g = std::get_if<meaning::Gcd>(&stands_for)) return gcd(of(g->a), of(g->b));
    if (const auto* a = std::get_if<meaning::Alias>(&stands_for)) return of(a->value);
    if (const auto* s = std::get_if<meaning::Solution>(&stands_for)) {
      Number k = 0;
      while (k + 1 < of(s->modulus) && mod(of(s->factor) * k - of(s->target), of(s->modulus)) != 0) k += 1;
      return k;
    }
    for (int size = 0; size < 20'000; ++size) {
      TrueValues trial = *this;
      trial.known_[v] = size % 2 == 0 ? size / 2 : -(size + 1) / 2;
      if (trial.holds(std::get<meaning::Implicit>(stands_for).condition)) return trial.known_[v];
      for (auto earlier = trial.known_.begin(); earlier->first < v; ++earlier) known_.insert(*earlier);
    }
    throw std::runtime_error("no anchor for " + problem_->variables()[v].name);
  }

  const arithmetic::Problem* problem_;
  std::map<Var, Number> known_;
};

bool is_free(const arithmetic::Variable& variable) {
  return std::holds_alternative<meaning::Input>(variable.meaning) ||
         std::holds_alternative<meaning::Opaque>(variable.meaning);
}

/// The obligations of the last statement, side conditions included, with the lemmas that their proofs took, and with
/// those that random wrong models call for.
std::vector<Obligation> obligations_with_lemmas(const lang::Theory& theory, std::size_t statement,
                                                std::mt19937& random) {
  const decide::Options options;
  const sweep::Space space(theory, sweep::Scope::all, {});
  std::vector<std::size_t> earlier(statement);
  std::iota(earlier.begin(), earlier.end(), 0);
  const decide::Goal goal{space, statement, sweep::Scope::all, options,
                          [&]() -> const std::vector<std::size_t>& { return earlier; }};
  std::vector<Obligation> all;
  Budget budget({});
  arithmetic::Setting setting = setting_for(goal, budget, std::nullopt, all);
  setting.known = established_descriptions(goal);
  std::vector<Obligation> own = obligations_of(goal.formula(), setting);
  for (Obligation& obligation : own) {
    smt::ObligationSolver attempt(std::move(obligation));
    Budget brief({}, second_of_ticks / 5);
    attempt.decide(brief);
    Obligation& refined = all.emplace_back(attempt.obligation());
    arithmetic::Refiner refiner(refined);
    for (int round = 0; round < 6; ++round) {
      std::map<Monomial, Number> values;
      visit(refined.problem.formulas(), [&](const arithmetic::Formula& atom) {
        for (const auto& [monomial, coefficient] : atom.poly().terms()) {
          if (monomial.size() == 1 || (monomial.size() > 1 && round % 2 == 0))
            values[monomial] = static_cast<int>(random() % 15) - 3;
        }
      });
      refiner.refine(arithmetic::Model(values));
    }
  }
  return all;
}

/// Random values for the free variables. The parameters, which come first, get the given ones.
TrueValues values_at(const Obligation& obligation, const lang::Instance& instance, std::mt19937& random) {
  std::map<Var, Number> given;
  for (Var v = 0; v < obligation.problem.variables().size(); ++v) {
    const arithmetic::Variable& variable = obligation.problem.variables()[v];
    if (is_free(variable))
      given[v] = v < instance.size() ? instance[v]
                 : !variable.varying ? 1 + random() % 3
                                     : random() % (variable.name.starts_with("g.") ? 2 : 60);
  }
  return {obligation.problem, given};
}

std::size_t check_facts(const Obligation& obligation, TrueValues& values, bool definitions_too) {
  std::size_t lemmas = 0;
  for (const Fact& fact : obligation.problem.facts()) {
    if (fact.kind == Fact::Kind::hypothesis || (fact.kind == Fact::Kind::definition && !definitions_too)) continue;
    lemmas += fact.kind == Fact::Kind::lemma ? 1 : 0;
    if (!values.holds(fact.formula)) BOOST_FAIL("a false fact in: " << obligation.title);
  }
  return lemmas;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(arithmetic_encoding)

BOOST_AUTO_TEST_CASE(true_values_satisfy_every_lemma_of_the_library) {
  std::mt19937 random(1);
  std::size_t lemmas = 0;
  for (const auto& [file, instances] :
       std::map<std::string, std::vector<lang::Instance>>{{"additive.thm", {{2, 3}, {5, 7}}},
                                                          {"additive_lemmas.thm", {{2, 3}, {5, 7}}},
                                                          {"additive_even.thm", {{1, 1, 1}, {3, 2, 2}}},
                                                          {"additive_odd.thm", {{3, 1, 1}, {4, 3, 4}}},
                                                          {"two_moves.thm", {{1, 1, 0}, {4, 3, 2}}},
                                                          {"two_five_7k.thm", {{2}, {5}}}}) {
    const lang::Theory theory = theory_of(proof_file(file));
    for (std::size_t statement = 0; statement < theory.statements.size(); ++statement) {
      for (const Obligation& obligation : obligations_with_lemmas(theory, statement, random)) {
        for (const lang::Instance& instance : instances) {
          TrueValues values = values_at(obligation, instance, random);
          lemmas += check_facts(obligation, values, false);
        }
      }
    }
  }
  BOOST_CHECK_GT(lemmas, 10'000);
}

BOOST_AUTO_TEST_CASE(random_formulas_mean_what_the_exact_evaluator_says) {
  const unsigned seed = setting("NIMPROVE_SEED", 1);
  Generator generator(seed);
  std::mt19937 random(seed);
  std::map<bool, int> seen;
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 120); ++trial) {
    const std::string text = "params a, b\nassume a >= 1 and b >= 1\nclaim c: forall x: " + generator.formula(2);
    const lang::Theory theory = theory_of(text);
    exact::Evaluator evaluator(theory.tree, {});
    const Obligation obligation = obligations_with_lemmas(theory, 0, random).back();
    for (int point = 0; point < 5; ++point) {
      const lang::Instance instance{1 + random() % 5, 1 + random() % 5};
      TrueValues values = values_at(obligation, instance, random);
      check_facts(obligation, values, true);
      evaluator.start(instance);
      const Number x = values.of(obligation.point[0]);
      const bool expected = !exact::failure_at(evaluator, *theory.statements[0].formula, std::span(&x, 1));
      ++seen[expected];
      BOOST_CHECK_MESSAGE(values.holds(obligation.goal) == expected,
                          text << " at " << exact::describe(theory, instance) << ", x = " << x.str());
    }
  }
  BOOST_CHECK_GT(std::min(seen[true], seen[false]), 50);
}

BOOST_AUTO_TEST_CASE(division_of_polynomials) {
  std::mt19937 random(1);
  const auto polynomial = [&] {
    Poly sum;
    for (int i = 0; i < 3; ++i)
      sum += (static_cast<int>(random() % 9) - 4) * Poly::variable(static_cast<Var>(random() % 3)) *
             (random() % 2 == 0 ? 1 : Poly::variable(static_cast<Var>(random() % 3)));
    return sum + static_cast<int>(random() % 5);
  };
  for (int trial = 0; trial < 500; ++trial) {
    const Poly dividend = polynomial();
    const Poly divisor = polynomial();
    if (divisor.is_zero()) continue;
    const arithmetic::Division division = reduce(dividend, divisor);
    BOOST_REQUIRE(division.quotient * divisor + division.remainder == dividend);
    BOOST_REQUIRE(reduce(dividend + polynomial() * divisor, divisor).remainder == division.remainder);
    BOOST_REQUIRE(divide_exactly(common_multiple(dividend, divisor), divisor));
    BOOST_REQUIRE(divide_exactly(common_multiple(divisor, dividend), divisor));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
