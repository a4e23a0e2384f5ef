#include <fmt/format.h>

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::test {
namespace {

std::string claim(const std::string& formula) { return exactly("game {2, 4, 7}\nclaim c: " + formula); }

/// A random term in x, of the kinds that have a shape.
std::string random_term(std::mt19937& random, int depth) {
  const auto small = [&] { return 1 + random() % 6; };
  if (depth == 0) return random() % 3 == 0 ? std::to_string(random() % 40) : "x";
  const std::string a = random_term(random, depth - 1);
  const std::string b = random_term(random, depth - 1);
  switch (random() % 17) {
    case 0: return fmt::format("({} + {})", a, b);
    case 1: return fmt::format("({} - {})", a, b);
    case 2: return fmt::format("({} * {})", a, b);
    case 3: return fmt::format("floor({} / {})", a, small());
    case 4: return fmt::format("({} mod {})", a, small());
    case 5: return fmt::format("min({}, {})", a, b);
    case 6: return fmt::format("g(abs({}))", a);
    case 7: return fmt::format("(if {} < {} then {} else 3)", a, b, a);
    case 8: return fmt::format("(if {} in {{{}n + 9 for n >= 0}} | P + 1 then {} else 0)", a, small(), b);
    case 9: return fmt::format("count(P, {}, {})", a, b);
    case 10: return fmt::format("(if exists y in {0}..{0} + 2: y in P then 1 else {1})", a, b);
    case 11: return fmt::format("(if {} in {{{}, 5..{}}} then 1 else 0)", a, b, b);
    case 12: return fmt::format("min((0..3) \\ {{g(abs({})), {} mod 3}})", a, b);
    case 13: return fmt::format("sum(s for s in {{s in moves where s <= {}}})", a);
    case 14: return fmt::format("max({{g(y) for y in {{{}, {}, 3}}}})", a, b);
    case 15: return fmt::format("sum(y mod 5 for y in {{{}, {}}})", a, b);
    default: return fmt::format("gcd({}, {})", a, small());
  }
}

/// A random formula in x and y, which meet only in sums.
std::string random_relation(std::mt19937& random, int depth) {
  const auto small = [&] { return static_cast<int>(random() % 7) - 3; };
  const auto sum = [&] {
    const std::string own = random() % 4 == 0 ? "floor(y / 3)" : "y";
    return fmt::format("({} * x + {} * {} + {}) / {}", small(), small(), own, 4 * small(), random() % 6 == 0 ? 2 : 1);
  };
  const std::string a = depth > 0 ? random_relation(random, depth - 1) : sum();
  const std::string b = depth > 0 ? random_relation(random, depth - 1) : sum();
  if (depth > 0) return fmt::format("({} {} {})", a, std::array{"and", "or", "iff"}.at(random() % 3), b);
  switch (random() % 6) {
    case 0: return fmt::format("{} < {}", a, b);
    case 1: return fmt::format("{} = {}", a, b);
    case 2: return fmt::format("{} in P", a);
    case 3: return fmt::format("{} mod 4 = g(y)", a);
    case 4: return fmt::format("g(2x + y) = g(x)");
    default: return fmt::format("{} in (P + x) \\ {{x..2x}}", a);
  }
}

/// Whether the formula has a shape. If so, it must repeat as that says.
bool check_shape(const std::string& formula) {
  const lang::Theory theory = theory_of("game {2, 4, 7}\nclaim c: forall x: " + formula);
  const lang::Expr& binder = *theory.statements[0].formula;
  exact::Evaluator evaluator(theory.tree, Limits().at_most(3'000'000));
  const auto at = [&](const Number& x) -> std::optional<bool> {
    const exact::Evaluator::Binding binding(evaluator, binder.index, x);
    try {
      return evaluator.formula(binder.arg(1));
    } catch (const exact::Undefined&) {
      return std::nullopt;
    }
  };
  try {
    const auto [start, period, saltus] = exact::shape_of(evaluator, binder.arg(1), binder.index).periodicity;
    for (int i = 0; i < 60; ++i) {
      for (const int turns : {1, 2, has(formula, "exists y >") ? 7 : 1'000'003})
        BOOST_REQUIRE_MESSAGE(at(start + i) == at(start + i + turns * period), formula);
    }
    return true;
  } catch (const exact::Undecided&) {
    return false;
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(exact_evaluator)

BOOST_AUTO_TEST_CASE(quantifiers_cover_all_heaps) {
  check_cases(claim, {{"forall x >= 8: g(x + 3) = g(x)", "holds"},
                      {"forall x: g(x + 3) = g(x)", "refuted x=0"},
                      {"forall x: x < 100000 or x mod 1009 != 7", "refuted x=100907"},
                      {"forall x: x^2 + 10^6 > 2001x", "refuted x=969"},
                      {"forall x: x^2 mod 4 < 2", "holds"},
                      {"forall x: 99 floor(x / 98) + 5000 > floor(x / 97) * 98", "refuted x=46598509"},
                      {"forall x: g(x) = 0 iff not exists s in moves: s <= x and g(x - s) = 0", "holds"},
                      {"forall x: exists y in x..x + 5: y in P", "holds"},
                      {"forall x: x mod 3 = 1 iff exists n: x = 3n + 1", "holds"},
                      {"forall x < 10^30: g(x) <= 3", "holds"},
                      {"forall x: forall y: x + y != 5 or y > 2", "refuted x=3 y=2"},
                      {"not exists x: g(x) = 3", "refuted x=7"},
                      {"g(10^30) = g(10)", "holds"}});
}

BOOST_AUTO_TEST_CASE(several_unbounded_variables) {
  check_cases(claim, {{"forall x, y: x in P and y in P implies x - y not in moves", "holds"},
                      {"forall x, y: x in P and y in P implies x - y != 5", "refuted x=6 y=1"},
                      {"forall x: exists y > x: g(y) = 2", "holds"},
                      {"forall x: exists y > x: g(y) = 3", "refuted x=7"},
                      {"forall x: exists y <= x: y in P and 3y >= 2x - 900", "holds"},
                      {"forall x: exists y: 1100 + x > 2y and 3y > 2x", "refuted x=3294"},
                      {"forall x, y, z: g(x) + g(y) + g(z) <= 9", "holds"},
                      {"{s where forall x >= 8: g(x + s) = g(x)} = {3n for n >= 0}", "holds"},
                      {"forall x: exists y: y >= 50 - x and g(y - 1) < 4", "error: the heap -1 is negative"}});
}

BOOST_AUTO_TEST_CASE(finite_sets_that_depend_on_a_variable) {
  check_cases(claim, {{"forall x >= 7: g(x) = min((0..3) \\ {g(x - 2), g(x - 4), g(x - 7)})", "holds"},
                      {"forall x: g(x) not in {g(x - s) for s in {s in moves where s <= x}}", "holds"},
                      {"forall x >= 8: {g(y) for y in x..x + 2} = 0..2", "holds"},
                      {"forall x: max({g(y) for y in {x, 2x}}) < 3", "refuted x=7"},
                      {"forall x: sum(1 for y in ℕ & {x, 900 - x}) > 0 iff x <= 900", "refuted x=901"},
                      {"forall x <= 900: sum(1 for y in {x, 900 - x}) = 2", "refuted x=450"}});
}

BOOST_AUTO_TEST_CASE(sets_without_a_period_that_are_cut_or_mapped) {
  check_cases(claim, {{"{x where x < 200 and x in squares and x mod 10 = 6} = {16, 36, 196}", "holds"},
                      {"{x where x in squares and 16 >= x} = {1, 4, 9}", "refuted x=16"},
                      {"forall x: x < 100 and x in primes implies x mod 10 != 0", "holds"},
                      {"{p - 1 for p in primes} & (0..20) = {1, 2, 4, 6, 10, 12, 16, 18}", "holds"},
                      {"{floor(p / 10) for p in primes} & (19..21) = {19, 21}", "holds"},
                      {"2 * 10^12 + 78 in {2p for p in primes} and 10^12 not in {2p for p in primes}", "holds"},
                      {"forall x: 1 / (x - 200) > -5 and x < 100 implies true", "error: division by zero"},
                      {"exists x: x in {y where 1 / (y - 200) > 5} and x < 100", "error: division by zero"},
                      {"exists x: x > 200 and x / 0 > 1 and x < 100", "error: division by zero"},
                      {"2 in {p / 2 for p in primes}", "error: must be an integer"}});
}

BOOST_AUTO_TEST_CASE(what_has_no_period_is_unknown_and_never_sampled) {
  check_cases(claim, {{"forall x: 2^x > x", "unknown: '2^x'"},
                      {"forall x: forall y: x * y >= y or x = 0", "unknown: no period is known"},
                      {"forall x: x != 10^15", "unknown: see --max-steps"},
                      {"disjoint({n^2 for n >= 0}, {4n + 2 for n >= 0})", "unknown: has no period"},
                      {"disjoint({n^2 for n >= 1}, {7n + 4 for n >= 1})", "refuted x=25"},
                      {"forall x: remoteness(x) < 50", "refuted x=150"}});
}

BOOST_AUTO_TEST_CASE(sets) {
  check_cases(claim, {{"ℕ & {20 - 3n for n >= 0} = {2, 5, 8, 11, 14, 17, 20}", "holds"},
                      {"{n mod 3 for n >= 0} = 0..2", "holds"},
                      {"ℕ & {2n - 5 for n >= 0} = {x where x mod 2 = 1}", "holds"},
                      {"{if n mod 2 = 0 then n else 3n for n >= 0} = {x where x mod 2 = 0 or x mod 6 = 3}", "holds"},
                      {"{10^30} = {10^30, 10^31}", "refuted x=10000000000000000000000000000000"},
                      {"10^40 in {n^2 for n >= 0} and 10^41 not in {n^2 - 9n + 30 for n >= 0}", "holds"},
                      {"10^20 in {2 * 10^9 * floor(n / 10^9) + n mod 10^9 for n >= 0}", "holds"},
                      {"disjoint({1}, {2}, {3, 2})", "refuted x=2"},
                      {"subset(P, N) and subset(N, {})", "refuted x=0"},
                      {"subset({9}, {}) and subset({4}, {})", "refuted x=4"},
                      {"subset({9}, {}) and period = 1", "refuted"},
                      {"classes(P)", "refuted x=2"},
                      {"sequence = \"00112203\" \"102\"^inf", "holds"},
                      {"sequence = \"00112203\" \"102\"^1000 \"101\"^inf", "refuted x=3010"}});
}

BOOST_AUTO_TEST_CASE(infinite_games_can_be_refuted_but_hold_only_within_bounds) {
  check_cases([](const std::string& text) { return exactly(text); },
              {{"game factorials\nclaim c: forall x: g(x + 25) = g(x)", "refuted x=5025"},
               {"game factorials\nclaim c: forall x < 5000: g(x + 25) = g(x)", "holds"},
               {"game {2^n for n >= 0}\nclaim c: forall x: g(x) = x mod 3", "unknown: infinitely many moves"},
               {"game cubes\nclaim c: period > 0", "unknown: infinitely many moves"},
               {"game {3^n - 2^n for n >= 1}\nclaim c: g(5) = 1", "unknown: no period is known"},
               {"claim c: count(primes, 0, 10^6) = 78498 and 10^12 + 39 in primes and 10^40 in squares", "holds"}});
}

BOOST_AUTO_TEST_CASE(errors_count_only_where_evaluation_reaches_them) {
  check_cases(claim, {{"forall x: x > 0 implies g(x - 1) < 4", "holds"},
                      {"forall x: x mod 2 = 1 implies 1 / (x mod 2) = 1", "holds"},
                      {"false and 1/0 = 1", "refuted"},
                      {"forall x: 1 / (x mod 1000 - 999) < 0", "error: division by zero"},
                      {"forall x: x < 3 and 1/(x - 5) < 0", "refuted x=3"},
                      {"forall x: g(x - 1) < 4", "error: the heap -1 is negative"},
                      {"g(1/2) = 0", "error: a heap must be an integer"},
                      {"5 mod -2 = 1", "error: 'mod' by the negative number -2"},
                      {"starts_with(\"0\"^(-1))", "error: the repeat count -1 is negative"},
                      {"sequence = (\"0\"^0)^inf", "error: an empty word"},
                      {"(game {2, -1}).period = 4", "error: a move must be at least 1, but this gives -1"},
                      {"(game {n - 2 for n in 1..4}).period = 3", "error: a move must be at least 1"},
                      {"(game {1} - 1).period = 3", "error: a move must be at least 1, but this gives 0"},
                      {"(game 3..2).period = 1", "error: the set of moves is empty"},
                      {"max(P) > 0", "error: this one is infinite"}});
}

BOOST_AUTO_TEST_CASE(a_formula_repeats_as_its_shape_says) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  int analysed = 0;
  const unsigned trials = setting("NIMPROVE_TRIALS", 400);
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::string left = random_term(random, 3);
    analysed += check_shape(left + " <= " + random_term(random, 2)) ? 1 : 0;
  }
  BOOST_CHECK_GT(analysed, trials * 0.8);
}

BOOST_AUTO_TEST_CASE(so_does_a_quantifier_over_infinitely_many_values) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 40);
  int analysed = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::string domain = std::array{"y >= 0", "y > x", "y >= 9 - x"}.at(random() % 3);
    analysed +=
        check_shape(fmt::format("exists {}: {}", domain, random_relation(random, trial % 2 == 0 ? 1 : 2))) ? 1 : 0;
  }
  BOOST_CHECK_GT(analysed, trials * 0.7);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
