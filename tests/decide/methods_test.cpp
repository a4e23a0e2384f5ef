// Which method decides a statement, and what the outline of its proof says.
#include <nlohmann/json.hpp>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/decide/method.hpp"
#include "verify/engines/words/word.hpp"

namespace nimprove::test {
namespace {

const std::string two_moves = "params a\nassume a >= 1\nrange a = 1..9\ngame {a, 2a}\n";
const std::string with_values = two_moves + "theorem values: forall x: g(x) = floor(x / a) mod 3\n";
const std::string in_classes =
    "params c\nassume c >= 1\ngame {1, c}\ntheorem t: c mod 2 = 0 implies sequence = (\"01\"^(c / 2) \"2\")^inf";

Ending decided(const std::string& text, std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.begin() + 1, {scratch.write("t.thm", text), "--only", "t"});
  return nimprove(arguments);
}

std::string method_of(const std::string& text, std::vector<std::string> arguments = {"prove"}) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const nlohmann::json result = nlohmann::json::parse(decided(text, arguments).out)["results"][0];
  return result.value("verdict", "") + " " + result.value("by", "") + " " + result.value("method", "-");
}

BOOST_AUTO_TEST_SUITE(decide_methods)

BOOST_AUTO_TEST_CASE(the_result_names_its_method) {
  BOOST_CHECK_EQUAL(method_of(two_moves + "theorem t: forall x: g(x) = floor(x / a) mod 3"), "proved z3 induction");
  BOOST_CHECK_EQUAL(method_of(with_values + "theorem t: period = 3a"), "proved z3 arithmetic");
  BOOST_CHECK_EQUAL(method_of(in_classes), "proved exact words");
  BOOST_CHECK_EQUAL(method_of(two_moves + "theorem t: period = 3a", {"verify"}), "holds exact enumeration");
  BOOST_CHECK_EQUAL(method_of(two_moves + "theorem t: a > 1 implies period = 4", {"verify"}),
                    "refuted exact enumeration");
  BOOST_CHECK_EQUAL(method_of(two_moves + "theorem t: 2^a > a", {"verify", "--engine", "z3"}),
                    "holds z3 arithmetic_by_instance");
  BOOST_CHECK_EQUAL(method_of(two_moves + "theorem t: 2^a < 1000"), "refuted exact small_cases");
  BOOST_CHECK_EQUAL(method_of(two_moves + "theorem t: (a + 2)^a > a"), "unknown z3 -");
}

BOOST_AUTO_TEST_CASE(a_search_that_finds_nothing_is_no_proof) {
  const std::string false_far_out = "params a\ntheorem t: a < 10^30";
  check_has(outcome(false_far_out, decide::Scope::all, with_engine(decide::Engine::exact)), "unknown");
  // Nor does any one method prove it when the others are taken away.
  for (const decide::MethodRow& kept : decide::method_table()) {
    BOOST_CHECK_EQUAL(outcome(false_far_out, decide::Scope::all, only_method(kept.name)).substr(0, 7),
                      kept.name == "arithmetic" || kept.name == "automata" ? "refuted" : "unknown");
  }
}

BOOST_AUTO_TEST_CASE(the_outline_gives_the_rules_the_cases_and_what_it_rests_on) {
  const auto explained = [](const std::string& text, const char* command = "prove") {
    return decided(text, {command, "--explain"}).out;
  };
  const std::string induction = explained(two_moves + "theorem t: a > 2 implies forall x: g(x) = floor(x / a) mod 3");
  check_has(induction, "Strong induction on the heap x: the claim is assumed at its options x - a, x - 2a.");
  check_has(induction, "- with a > 2: forall x: g(x) = floor(x / a) mod 3");
  check_has(induction, "it applies at a = 3.");

  const std::string period = explained(with_values + "theorem unused: g(0) = 0\ntheorem t: period = 3a");
  check_has(period, "- values: forall x: g(x) = floor(x / a) mod 3");
  check_has(period, "- no period is half of 3a or less");
  BOOST_CHECK(!has(period, "unused"));

  check_has(explained(in_classes), "- c = 2t, t >= 1");
  check_has(explained(two_moves + "theorem t: a > 4 implies outcome_period = 3a", "verify"),
            "each of the 9 instances; the left side of 'implies' is met by 5");
  const std::string unknown = explained(two_moves + "theorem t: (a + 2)^a > a");
  check_has(unknown, "- Z3, on all instances at once: '(a + 2)^a'");
  check_has(unknown, "- a search of the small instances: there is no counterexample with a <= ");
  BOOST_CHECK(!has(decided(in_classes, {"prove"}).out, "Method"));
}

BOOST_AUTO_TEST_CASE(the_report_and_the_json_have_the_outline_too) {
  const Scratch scratch;
  const Ending ending = decided(with_values + "theorem t: 2 < a implies period = 3a",
                                {"prove", "--explain", "--format", "json", "--report", scratch.path("r.html")});
  check_has(nlohmann::json::parse(ending.out)["results"][0]["explanation"].dump(), "It rests on these statements");
  check_has(read_file(scratch.path("r.html")), "with 2 &lt; a: period = 3a");
}

BOOST_AUTO_TEST_CASE(the_tests_run_with_assertions) { BOOST_CHECK_THROW(words::Item(U""), std::logic_error); }

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
