// The search for a counterexample among all variables and parameters together, and the heap that is shown with it.
#include <fmt/format.h>

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/exact/box_search.hpp"
#include "verify/engines/exact/library_sets.hpp"

namespace nimprove::test {
namespace {

/// "19: 3" for the marked heap and its value, or "none".
std::string marked_heap(const std::string& statement) {
  const lang::Theory theory =
      theory_of("params a\nrange a = 2..2\ngame {1, 3, 4}\nlet H = game {a, 5}\nclaim t: " + statement);
  decide::Verifier verifier(theory, with_engine(decide::Engine::exact));
  const decide::Result& result = verifier.decide(0, sweep::Scope::range);
  BOOST_REQUIRE(result.verdict == decide::Verdict::refuted);
  if (!result.nearby) return "none";
  const auto& [game, first, marked, values] = *result.nearby;
  return fmt::format("g({}) = {}", marked.str(), values.at(*(marked - first).natural()).str());
}

BOOST_AUTO_TEST_SUITE(decide_counterexample)

BOOST_AUTO_TEST_CASE(no_value_of_the_first_variable_holds_up_the_search) {
  const auto decided = [](const std::string& statement) {
    return exactly("game squares\nlet H = game {1, 3, 4}\nclaim t: " + statement);
  };
  check_cases(
      decided,
      {{"forall x, y: x ⊕ y = x + y", "refuted x=1 y=1 or less"},
       {"forall x, y: x in P and y in P implies x + y in P", "refuted x=2 y=2 or less"},
       {"forall x, y: H.g(x * 2^y) = 0 iff H.g(x) = 0", "refuted x=1 y=1 or less"},
       {"forall x, y, z: x * y * z < 8 or x ⊕ y ⊕ z != 0", "refuted x=1 y=4 z=5 or less"},
       {"forall x >= 10^9, y > x: x = 10^9 implies x ⊕ y > 0", "unknown: with x <= 1000000"},
       {"forall x >= 10^9, y > x: x ⊕ y > 0 and (x = 10^9 or y != x + 2)", "refuted x=1000000001 y=1000000003 or less"},
       {"not exists x, y: x ⊕ y != x + y", "refuted x=1 or less"},
       {"forall k: P & (P + k) ⊆ (P + 2k) | 0..3", "refuted k=2 x=7 or less"},
       {"forall x, y: x * 2^(2^y) != 4", "refuted x=1 y=1 or less"},
       {"(forall x: x ⊕ x = 0) and (forall x: x != 300)", "refuted x=300"},
       {"forall x: x mod 30011 + x mod 30013 != 300", "refuted x=150"},
       {"forall x < 3, y < 10^7: x ⊕ y != 6 * 10^6 and x < 1", "refuted x=0 y=6000000"},
       {"forall x, y: x ⊕ y <= x + y", "unknown: (there is no counterexample with x <= 511, y <= 511)"}});
}

BOOST_AUTO_TEST_CASE(small_points_come_before_a_long_search_for_a_period) {
  // With no limit on the search, the period of 0.161 would take for ever.
  decide::Options options;
  options.limits.search_up_to(std::uint64_t{1} << 60);
  const std::string games = "let A = game octal(.161)\nlet B = game octal(.36)\nclaim t: ";
  check_cases([&](const std::string& text) { return outcome(games + text, sweep::Scope::range, options); },
              {{"forall x: A.g(x) = B.g(x)", "refuted x=519"},
               {"A.sequence = B.sequence", "refuted x=519"},
               {"(forall x: A.g(x) < 10^6) and (forall x: A.g(x) = B.g(x))", "refuted x=519"}});
}

BOOST_AUTO_TEST_CASE(a_limit_of_the_first_try_does_not_outlive_it) {
  BOOST_CHECK_EQUAL(exactly("let W = {n + floor(n / 1500000) for n >= 0}\nclaim t: forall x: x in W or x + 1 in W"),
                    "holds");

  Budget budget({});
  const exact::SetPtr squares = exact::library_set("squares", budget);
  BOOST_CHECK(squares->contains(1'000'000));
  {
    const exact::Ration ration(budget, {.steps = 1});
    BOOST_CHECK_THROW(static_cast<void>(squares->contains(100)), exact::Undecided);
  }
  BOOST_CHECK(squares->contains(100));
}

BOOST_AUTO_TEST_CASE(parameters_grow_with_the_variables) {
  check_cases([](const std::string& text) { return for_all(text); },
              {{"params a, b\ntheorem t: forall x, y: a < 20 or b < 20 or x ⊕ y = x + y or a ⊕ lcm(b, 1) > 0",
                "refuted a=20 b=20 x=1 y=1 or less"},
               {"params a\nassume a <= 100\ntheorem t: forall x, y: x ⊕ y <= x + y and (a != 60 or x * y != 1)",
                "refuted a=60 x=1 y=1 or less"},
               {"params a\ntheorem t: forall x, y: x ⊕ y ⊕ a <= lcm(x + 1, 2) + y + a",
                "unknown: there is no counterexample with a <= 64, x <= 64, y <= 64"}});
}

/// A statement is false at one point, and undefined at another. Both are known, so each answer can be checked.
BOOST_AUTO_TEST_CASE(a_box_claims_only_what_it_has_seen) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 300); ++trial) {
    const std::pair<std::uint64_t, std::uint64_t> wrong(random() % 8, random() % 8);
    const std::pair<std::uint64_t, std::uint64_t> hole(random() % 8, random() % 8);
    const std::uint64_t width = 1 + random() % 9;
    if (wrong == hole) continue;
    const lang::Theory theory = theory_of(
        fmt::format("claim t: forall x < 8, y < 8: 1 / (10x + y - {}) != 1 / ({} - {})", 10 * hole.first + hole.second,
                    10 * wrong.first + wrong.second, 10 * hole.first + hole.second));
    exact::Evaluator evaluator(theory.tree, {});
    evaluator.start({});
    const exact::BoxSearch found = exact::search_box(evaluator, *theory.statements[0].formula, width, 1 << 20);
    const auto is_inside = [&](const auto& point) { return point.first < width && point.second < width; };
    BOOST_REQUIRE_EQUAL(found.failure.has_value(), is_inside(wrong));
    BOOST_CHECK_EQUAL(found.covered.has_value(), !is_inside(wrong) && !is_inside(hole));
    if (!found.failure) continue;
    BOOST_CHECK(found.failure->point() == (std::vector<Number>{wrong.first, wrong.second}));
    BOOST_CHECK_EQUAL(found.failure->least, wrong < hole && (wrong.first == 0 || width >= 8));
  }
}

BOOST_AUTO_TEST_CASE(the_strip_marks_the_heap_that_fails) {
  check_cases(marked_heap, {{"forall x: g(10x + 9) != 3", "g(19) = 3"},
                            {"forall x: g(0) != g(2x + 3)", "g(7) = 0"},
                            {"forall n: H.g(3n + a) != 2", "g(5) = 2"},
                            {"forall x: g(x) = 0 implies H.g(x + 20) = 3", "g(20) = 1"},
                            {"forall x: g(x + 10) = 3 implies x > 5", "g(12) = 3"},
                            {"(forall x: g(x + 50) < 4) and (forall x: g(x + 1) < 3)", "g(5) = 3"},
                            {"forall x: g(x + 50) < 4 and g(x + 1) < 3", "g(5) = 3"},
                            {"forall x >= 0, y in 1..3: x + 4y in N", "g(9) = 0"},
                            {"forall x in P: x < 8", "g(9) = 0"},
                            {"not exists x: g(x^2 + 3) = 3", "g(12) = 3"},
                            {"forall x: (game {x + 1}).g(7) = 1", "g(7) = 0"},
                            {"P + 10 ⊆ 0..15", "g(7) = 0"},
                            {"H.sequence = sequence", "g(1) = 0"},
                            {"g(a + 3) = 0", "g(5) = 3"},
                            {"forall x: x < 5", "none"},
                            {"period = 1", "none"}});
  const Scratch scratch;
  const std::string shown =
      nimprove({"verify", scratch.write("t.thm", "game {1, 3, 4}\nrefuted t: forall x: g(10x + 9) != 3")}).out;
  check_has(shown, "    heap 12 13 14 15 16 17 18 [19] 20");
  check_has(shown, "    g     3  2  0  1  0  1  2  [3]  2");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
