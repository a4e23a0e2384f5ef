// Induction from the rules, with no other method to refute a false statement before it has had its turn.
#include <fmt/format.h>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

std::string by_induction(const std::string& text) {
  decide::Options options = only_method("induction");
  options.most_ticks = 3 * second_of_ticks / 2;
  return outcome(text, sweep::Scope::all, options).substr(0, 7);
}

/// The theorem is proved. With one part replaced it is false, and the same effort does not prove it.
void check_with_neighbour(const std::string& text, const std::string& part, const std::string& wrong) {
  BOOST_TEST_INFO_SCOPE(text);
  BOOST_CHECK_EQUAL(by_induction(text), "proved");
  BOOST_CHECK_EQUAL(by_induction(replaced(text, part, wrong)), "unknown");
}

const std::string any_set = "params S subset ℕ \\ {0}\ngame S\n";
const std::string pairing = any_set + "theorem pairing: forall x: g(x) = 0 iff g(x + min(S)) = 1\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_induction)

BOOST_AUTO_TEST_CASE(a_fault_far_out_is_not_overlooked) {
  const std::string parity = "\ntheorem t: forall x: g(x) = x mod 2";
  check_with_neighbour("game {2n + 1 : n >= 0} | {10^9 + 1}" + parity, "10^9 + 1", "10^9");
  check_with_neighbour("game (x) to x - 1 to x - 3 where x = 10^9" + parity, "x - 3", "x - 2");
  check_with_neighbour("game {2^k : k >= 0} | {10^9}\ntheorem t: period = 3", "10^9", "3 * 10^9");
  check_with_neighbour("game primes | {1}\ntheorem t: period = 4", "period = 4", "period = 8");
  check_with_neighbour(
      "game (x, y) to (x - k, y) for k >= 1 to (x, y - k) for k >= 1\n"
      "theorem t: forall x, y: (x, y) in P iff x = y",
      "for k >= 1", "for 1 <= k <= 10^9");
}

BOOST_AUTO_TEST_CASE(descent_is_proved) {
  // The parities would still fit the mex rule.
  check_with_neighbour("game (x) to x - 1 to x - 3 where x = 10^9\ntheorem t: forall x: g(x) = x mod 2", "x - 3",
                       "x + 1");
  check_with_neighbour(
      "game (x, y) to (x, y - 1) to (x - 1, y + 2) where x >= 10^9 or x = 1\n"
      "theorem t: forall x, y: (x, y) in P implies (x, y + 1) in N",
      "to (x, y - 1)", "to (x, y - 1) to (x + 1, y - 2) where y > 10^9");
}

BOOST_AUTO_TEST_CASE(what_may_be_undefined_is_not_proved) {
  check_with_neighbour("game squares\ntheorem t: forall x >= 10^9: g(x - 10^9) >= 0", "x >= 10^9", "x >= 0");
  check_with_neighbour("game squares\ntheorem t: forall x: g(x) / (x + 1) >= 0", "x + 1", "|x - 10^9|");
}

BOOST_AUTO_TEST_CASE(an_arbitrary_set_may_be_infinite) {
  BOOST_CHECK_EQUAL(by_induction(pairing), "proved");
  // Each of these is true of every finite set, and every method has its turn.
  decide::Options brief;
  brief.most_ticks = brief.search_ticks = second_of_ticks / 4;
  for (const std::string statement : {"exists n: forall s in S: s <= n", "max(S) >= min(S)", "period >= 1"})
    BOOST_CHECK_EQUAL(outcome(any_set + "theorem t: " + statement, sweep::Scope::all, brief).substr(0, 7), "unknown");
  BOOST_CHECK_EQUAL(for_all(any_set + "theorem t: forall x: g(x) <= 2"), "refuted S={1, 2, 3} x=3");
  // There is no such set unless a < 3.
  const std::string in_a_class = "params a, S subset {s : s mod 3 = a}\nassume a <= 9\ntheorem t: ";
  BOOST_CHECK_EQUAL(for_all(in_a_class + "a < 3"), "proved");
  BOOST_CHECK_EQUAL(for_all(in_a_class + "a < 2"), "refuted a=2 S={2}");
}

BOOST_AUTO_TEST_CASE(a_theorem_about_any_set_serves_for_those_that_meet_its_assumptions) {
  const auto explained = [](const std::string& text) {
    const Scratch scratch;
    return nimprove({"prove", scratch.write("t.thm", text), "--only", "t", "--explain"}).out;
  };
  check_has(explained(pairing + "let C = game cubes\ntheorem t: forall x: C.g(x) = 0 iff C.g(x + 1) = 1"), "proved");
  // The moves of the statement's game are here the parameter itself, or are made from it.
  check_has(explained(pairing + "theorem t: forall x: x in P implies x + min(S) in N"), "proved");
  check_has(explained(pairing + "let H = game S | {1}\ntheorem t: H.g(0) = 0 and g(min(S)) = 1"), "proved");
  const std::string odd =
      "params S subset ℕ \\ {0}\nassume 1 in S and forall s in S: odd(s)\ngame S\n"
      "theorem parity: forall x: g(x) = x mod 2\n";
  check_with_neighbour(odd + "let H = game {1, 10^9 + 1}\ntheorem t: forall x: H.g(x) = x mod 2", "10^9 + 1", "10^9");
}

BOOST_AUTO_TEST_CASE(a_lemma_need_not_be_about_a_game_but_must_be_proved) {
  const std::string text = proof_file("squares.thm");
  BOOST_CHECK_EQUAL(for_all(text, "infinitely_many"), "proved");
  BOOST_CHECK_EQUAL(by_induction("theorem small: forall x: x < 10^9\ngame squares\ntheorem t: forall x: g(x) < 10^9"),
                    "unknown");
}

BOOST_AUTO_TEST_CASE(the_size_of_a_finite_set_is_a_count) {
  const std::string additive = proof_file("additive.thm");
  for (const std::string size : {"|W0 ∩ 0..h - 1|", "|{x < h : x in W0}|", "h - |(0..h - 1) \\ W0|"})
    BOOST_CHECK_EQUAL(for_all(additive + fmt::format("\ntheorem t: {} = a * δ", size)), "proved");
  check_cases(
      [](const std::string& text) { return for_all("params a, b\ntheorem t: " + text); },
      {{"|{a, b} & 0..a + b| = 2", "refuted a=0 b=0"}, {"|{a, b} & 0..a + b| = if a = b then 1 else 2", "proved"}});
  check_has(for_all("params a\ngame {1}\ntheorem t: forall e in a - 5..a: |{e, e + 1} & P| = 1"), "error");
}

BOOST_AUTO_TEST_CASE(a_proved_period_serves_the_other_commands) {
  const auto said = [](const std::string& arguments) {
    const Ending ending = shell("\"$0\" " + arguments);
    return ending.code == 0 ? ending.out : "error: " + ending.err;
  };
  check_cases(said, {{"period '{s : gcd(s, 15) = 1}'", "preperiod 0\nperiod 3\n"},
                     {"seq 'primes | {1}' --from 10^18 --to 10^18+4", "0 1 2 3 0\n"},
                     {"period squares", "error: no proof of one was found"},
                     // The first 5025 values have the period 25.
                     {"period factorials", "error: no proof of one was found"},
                     {"period '{2n + 1 : n >= 0} | {10^9}'", "error: no proof of one was found"}});
  const std::string played = said("play '{s : gcd(s, 15) = 1}:10^18' --format json");
  check_has(played, R"("from": 1000000000000000000, "to": 999999999999999999)");
  check_has(said("play '{2n + 1 : n >= 0}:10^18' --sink"), "1000000000000000000 -> 0");
  check_has(played, R"("omits_moves": true)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
