// Both engines trust the bounds that interval arithmetic puts on the parameters, so those are tested directly.
#include "verify/engines/exact/analysis/analysis.hpp"

#include <fmt/format.h>

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/sweep/space.hpp"

namespace nimprove::test {
namespace {

/// Random conditions on the parameters a and b, with every operator that has an enclosure.
class Conditions {
 public:
  explicit Conditions(unsigned seed) : random_(seed) {}

  /// One that the reader accepts as an assumption.
  std::string assumption(int depth) {
    for (;;) {
      std::string condition = formula(depth);
      try {
        theory_of("params a, b\nassume " + condition + "\nclaim c: true");
        return condition;
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it counts on a negative parameter.
      }
    }
  }

  std::string formula(int depth) {
    if (depth > 0 && random_() % 2 == 0)
      return form({"({0} and {1})", "({0} or {1})", "({0} implies {1})", "(not {0})", "({0} iff {1})"},
                  &Conditions::formula, depth);
    return form({"{0} < {1}", "{0} <= {1}", "{0} > {1}", "{0} >= {1}", "{0} = {1}", "{0} != {1}", "divides({0}, {1})",
                 "a in {0}..{1}", "{0} in {{{1}, 3..5}}", "b in (2..6 | {{{0}}}) - {1}", "{0} in squares & 2..{1}",
                 "{0} not in {{n^2 + b for n >= 1}} \\ {{{1}}}"},
                &Conditions::term, 1 + static_cast<int>(random_() % 3));
  }

  Range side() {
    const auto low = random_() % 7;
    return {low, random_() % 4 == 0 ? std::nullopt : std::optional<Number>(low + random_() % 3 * (random_() % 4))};
  }

 private:
  std::string term(int depth) {
    if (depth == 0)
      return std::array{"a", "b", "a", "b", "0", "1", "3", "(1/2)", "(-2)", "(a - 4)", "(2 - b)", "(a/3)"}.at(
          random_() % 12);
    return form({"({0} + {1})",
                 "({0} - {1})",
                 "({0} * {1})",
                 "({0} * {1})",
                 "({0} / {1})",
                 "({0} mod {1})",
                 "floor({0})",
                 "ceil({0})",
                 "abs({0})",
                 "min({0}, {1})",
                 "max({0}, {1})",
                 "min({0})",
                 "min({{{0}, 4}})",
                 "gcd({0})",
                 "lcm({0}, {1})",
                 "({0})^min({1}, 9)",
                 "({0})^2",
                 "({0})^b",
                 "factorial(min({0}, 9))",
                 "(if {0} < 3 then {1} else b)"},
                &Conditions::term, depth);
  }

  std::string form(const std::vector<std::string>& patterns, std::string (Conditions::*part)(int), int depth) {
    const std::string first = (this->*part)(depth - 1);
    const std::string second = (this->*part)(depth - 1);
    return fmt::format(fmt::runtime(patterns[random_() % patterns.size()]), first, second);
  }

  std::mt19937 random_;
};

/// The instances of a box that meet the condition. An unbounded side is followed for a while.
std::vector<lang::Instance> solutions(const lang::Theory& theory, const sweep::Box& box) {
  std::vector<lang::Instance> found;
  exact::Evaluator evaluator(theory.tree, Limits().at_most(10'000));
  for (Number a = box[0].low; a <= box[0].high.value_or(14); a += 1) {
    for (Number b = box[1].low; b <= box[1].high.value_or(14); b += 1) {
      evaluator.start({a, b});
      try {
        if (std::ranges::all_of(theory.assumptions, [&](const lang::Expr* e) { return evaluator.formula(*e); }))
          found.push_back({a, b});
      } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): what is undefined is not met.
      }
    }
  }
  return found;
}

BOOST_AUTO_TEST_SUITE(exact_enclosure)

BOOST_AUTO_TEST_CASE(a_box_that_is_ruled_out_holds_no_instance) {
  Conditions conditions(setting("NIMPROVE_SEED", 1));
  const unsigned trials = 20 * setting("NIMPROVE_TRIALS", 200);
  unsigned ruled_out = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::string condition = conditions.assumption(2);
    const lang::Theory theory = theory_of("params a, b\nassume " + condition + "\nclaim c: true");
    const sweep::Box box{conditions.side(), conditions.side()};
    exact::Evaluator evaluator(theory.tree, Limits().at_most(10'000));
    if (!evidently_false(evaluator, theory.assumptions, box)) continue;
    ++ruled_out;
    BOOST_CHECK_MESSAGE(solutions(theory, box).empty(),
                        condition << " from a = " << box[0].low.str() << ", b = " << box[1].low.str());
  }
  BOOST_CHECK_GT(ruled_out, trials / 10);
}

BOOST_AUTO_TEST_CASE(the_bounds_of_a_space_hold_every_instance) {
  Conditions conditions(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 200) / 4;
  const sweep::Box everything(2, {0, std::nullopt});
  unsigned narrowed = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::string condition = conditions.assumption(1);
    const lang::Theory theory = theory_of("params a, b\nassume " + condition + "\nclaim c: true");
    const std::optional<sweep::Box> box = sweep::Space(theory, sweep::Scope::all, {}).box();
    narrowed += box == everything ? 0U : 1U;
    const auto inside = [](const Number& x, const Range& side) { return side.low <= x && x <= side.high.value_or(x); };
    for (const lang::Instance& instance : solutions(theory, everything))
      BOOST_REQUIRE_MESSAGE(box && std::ranges::equal(instance, *box, inside), condition);
  }
  BOOST_CHECK_GT(narrowed, trials / 10);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
