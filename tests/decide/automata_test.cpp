// What automata decide, and the commands that use them.
#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

std::string by_automata(const std::string& text) { return outcome(text, sweep::Scope::all, only_method("automata")); }

std::string printed(const std::string& arguments) {
  const Ending ending = shell("\"$0\" " + arguments);
  return ending.code == 0 ? ending.out : "error: " + ending.err + ending.out;
}

const std::string golden = "let φ = (1 + √5) / 2\n";
const std::string wythoff = "game wythoff\n" + golden + "theorem t: ";

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_automata)

BOOST_AUTO_TEST_CASE(a_false_statement_gets_its_least_counterexample_however_large) {
  check_cases(
      by_automata,
      {{wythoff + "forall x, y: (x, y) in P and y > x implies x < 10^20",
        "refuted x=100000000000000000000 y=161803398874989484821"},
       {wythoff + "forall x: exists y <= 10^9: (x, y) in P", "refuted x=618033989"},
       {"theorem t: forall k: 2^k < 10^30", "refuted k=100"},
       {"theorem t: forall k: fibonacci(2k + 1) != 34", "refuted k=4"},
       {"params a, b\nassume b <= 2\ntheorem t: a ⊕ b != 10^12 + 2", "refuted a=1000000000000 b=2"},
       {golden + "theorem t: partition({0}, {⌊n φ⌋ : n >= 1}, {⌊n φ^2⌋ : 1 <= n <= 10^12})", "refuted x=2618033988752"},
       // The second part is undefined, and is not reached.
       {"theorem t: (forall x: x ⊕ 0 < 10^9) and (forall y: min({z : z ⊕ z = 1}) = y)",
        "refuted x=1000000000 or less"}});
  const Scratch scratch;
  const std::string far = scratch.write("t.thm", wythoff + "forall x > 10^20: (x, 2x) in P");
  check_has(nimprove({"prove", far}).out, "the checked automata confirm it");
}

BOOST_AUTO_TEST_CASE(what_the_exact_evaluator_refutes_is_made_least) {
  check_cases(
      [](const std::string& text) { return for_all(wythoff + text); },
      {{"forall x, y: (x, y) in P implies x + y < 30", "refuted x=12 y=20"},
       // The boxes of the exact evaluator meet (3, 5) first.
       {"forall x, y: not ((x, y) = (3, 5) and (x, y) in P or (x, y) = (1, 10^9))", "refuted x=1 y=1000000000"}});
  const Scratch scratch;
  check_has(nimprove({"prove", scratch.write("t.thm", wythoff + "(1, 3) in P")}).out,
            "\n    (1, 3) is an N-position\n");
}

BOOST_AUTO_TEST_CASE(roots_powers_and_parameters) {
  check_cases(by_automata, {{golden + "theorem t: forall n >= 1: ⌈n φ⌉ = ⌊n φ⌋ + 1 and ⌊-n φ⌋ = -⌈n φ⌉", "proved"},
                            {golden + "theorem t: forall x >= 0, n >= 1: x < n φ iff x <= ⌊n φ⌋", "proved"},
                            {"theorem t: forall n: ⌊⌊n √2⌋ √2⌋ >= 2n - 2", "proved"},
                            {"theorem t: forall k: 4^k mod 3 = 1 and (k mod 2 = 0 iff 4^k mod 5 = 1)", "proved"},
                            {"theorem t: forall x >= 1: max(bits(x)) <= x < 2 max(bits(x))", "proved"},
                            {"params a\nassume 1 <= a <= 3\ngame (x, y) to (x - a, y) to (x, y - k) for k >= 1\n"
                             "theorem t: forall x, y: g(x, y) = ((x // a) mod 2) ⊕ y",
                             "proved"}});
}

BOOST_AUTO_TEST_CASE(what_is_not_shown_is_unknown) {
  const std::string parity = "\ntheorem t: forall x: g(x) = x mod 2";
  BOOST_CHECK_EQUAL(by_automata("game (x) to x - 1 to x - 3 where x = 10^9" + parity), "proved");
  const auto explained = [](const std::string& text) {
    const Scratch scratch;
    const std::string out = nimprove({"prove", scratch.write("t.thm", text), "--explain"}).out;
    return out.substr(0, 7) + ": " + out;
  };
  check_cases(
      explained,
      {{golden + "theorem t: forall n: ⌊n φ⌋ ⊕ n <= 3n", "unknown: no automaton reads both"},
       {"game (x) to x - 1 to x + 1 where x = 10^9" + parity, "unknown: do not all descend"},
       {"game (x, y) to (x - 1, y) to (x, y - 1) to (x - 1, 2y) where x > 10^9 to (x + 1, y - 2) where y > 10^9\n"
        "theorem t: forall x, y: g(x, y) >= 0",
        "unknown: do not all descend"}});
  // Every sample has the parities, and the check does not.
  decide::Options brief = only_method("automata");
  brief.most_ticks = second_of_ticks / 8;
  check_has(outcome("game (x) to x - 1 to x - 2 where x = 10^12" + parity, sweep::Scope::all, brief), "unknown");
  BOOST_CHECK_EQUAL(by_automata("theorem t: forall x: 1 / |x ⊕ 10^12| > 0").substr(0, 7), "unknown");
  brief.most_ticks = INT64_MAX;
  brief.limits.memory = 1 << 20;
  check_has(outcome("theorem t: forall x: exists y: 100003 | x + y", sweep::Scope::all, brief), "--memory");
}

BOOST_AUTO_TEST_CASE(discover_shows_the_automaton_of_one_game) {
  const auto field = [](const std::string& arguments) {
    const nlohmann::json json = nlohmann::json::parse(printed("discover " + arguments + " --format json"));
    return json.value("numeration", "") + "; " + json["states"].dump() + "; " + json.value("closed_form", "");
  };
  check_cases(field,
              {{"'(x, y) to (x - k, y) for k >= 1 to (x, y - k) for k >= 1' --of nim", "base 2; 1; value = x ⊕ y"},
               {"'{2^k : k >= 0}'", "base 2; 6; value = (x mod 3)"},
               {"fibonacci_nim", "zeckendorf; 4; "},
               {"'(1, 0), (0, 1), (1, 1)'", "base 2; 2; (x mod 2, y mod 2) in {(0, 0)}"}});
  check_has(field("wythoff"), "zeckendorf; 7; exists n: min(x, y) = ⌊n (1 + √5) / 2⌋ and");
  check_has(field("wythoff --misere"), "not in {(0, 0), (1, 2), (2, 1)} or (x, y) in {(0, 1), (1, 0), (2, 2)}");
  BOOST_CHECK_EQUAL(printed("discover 1 --of outcome --format walnut"),
                    "msd_2\n\n0 1\n0 -> 0\n1 -> 1\n\n1 0\n0 -> 0\n1 -> 1\n");
  check_has(printed("discover 1 --of outcome --format dot"), "0 [shape=doublecircle]\n  0 -> 0 [label=\"0\"]");
  check_cases(printed, {{"discover squares", "error: is not linear"},
                        {"discover wythoff --of nim --timeout 0.2", "error: the time ran out"},
                        {"discover '{2, c}' --format dot", "error: a family has a table"},
                        {"discover wythoff --out w.thm", "error: no theorem file"}});
  const Scratch scratch;
  printed("discover wythoff --out " + scratch.path("w.svg"));
  check_has(read_file(scratch.path("w.svg")), "The cold positions of wythoff");
}

BOOST_AUTO_TEST_CASE(play_and_period_reach_any_position) {
  check_has(printed("play 'wythoff:(10^30, 10^30 + 5)' --format json"), R"("outcome": "N", "nim_value": null)");
  const std::string played = printed("play 'wythoff:(161803398874989484820, 261803398874989484830)'");
  check_has(played, "-> (161803398874989484820, 261803398874989484820)");
  check_has(printed("play 'wythoff:(161803398874989484820, 261803398874989484820)'"),
            "P: the player to move loses\nnim-value 0");
  check_has(printed("play '(x, y) to (x - k, y) for k >= 1 to (x, y - k) for k >= 1:(2^70, 2^70 + 1)' '*3'"),
            "(*3): 3 -> 1");
  check_cases(printed, {{"period wythoff --along '(4, n)'", "preperiod 9\nperiod 12\nsaltus 12\n"},
                        {"seq wythoff --along '(0, n)' --from 10^20 --to 10^20", "100000000000000000000\n"},
                        {"period wythoff --along '(n, n + 1)'", "error: none of the nim-values"},
                        {"play 'wythoff:(10^30, 1)' '*1'", "error: beyond"},
                        {"play '(x, y) where x <= y to (x - 1, y):(10^30, 1)'", "error: no position"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
