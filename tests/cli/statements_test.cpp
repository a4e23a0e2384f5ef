#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using nlohmann::json;

Ending verify(const std::string& text, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"verify", scratch.write("t.thm", text)});
  return nimprove(flags);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cli_statements)

BOOST_AUTO_TEST_CASE(the_additive_theorem_as_json) {
  const Ending ending = verify(proof_file("additive.thm"), {"--format", "json"});
  BOOST_CHECK_EQUAL(ending.code, 0);
  BOOST_CHECK_EQUAL(ending.err, "");
  const json report = json::parse(ending.out);
  BOOST_CHECK_EQUAL(report["format"], 1);
  BOOST_REQUIRE_EQUAL(report["results"].size(), 10);
  for (const json& result : report["results"]) {
    BOOST_CHECK_EQUAL(result["verdict"], result["kind"] == "refuted" ? "refuted" : "holds");
    BOOST_CHECK_EQUAL(result["by"], "z3");
  }
  BOOST_CHECK_EQUAL(report["results"][9]["counterexample"],
                    json::parse(R"({"params": {"a": 2, "delta": 3}, "at": {"x": 7}, "least": true})"));
}

BOOST_AUTO_TEST_CASE(a_counterexample_shows_both_sides_and_the_values_around_it) {
  const Ending ending = verify("game {2, 4, 7}\nclaim c: forall x >= 6: g(x + 3) = g(x)");
  check_has(ending.out, "least counterexample: x = 7\n    g(x + 3) = 2\n    g(x) = 3\n");
  check_has(ending.out, "g(x) 0 0 1 1 2 2 0 [3] 1 0");
}

BOOST_AUTO_TEST_CASE(large_numbers_are_strings) {
  const json report = json::parse(verify("params a\nrange a = 10^20\nclaim c: a < 5", {"--format", "json"}).out);
  BOOST_CHECK_EQUAL(report["results"][0]["counterexample"],
                    json::parse(R"({"params": {"a": "100000000000000000000"}, "at": {}, "least": true})"));
}

BOOST_AUTO_TEST_CASE(exit_codes_rank) {
  const std::string unknown = "claim u: forall x: (x + 2)^x > x\n";
  BOOST_CHECK_EQUAL(verify("theorem t: true\nrefuted r: false").code, 0);
  BOOST_CHECK_EQUAL(verify("refuted r: true").code, 1);
  BOOST_CHECK_EQUAL(verify(unknown).code, 3);
  BOOST_CHECK_EQUAL(verify("refuted r: false implies false").code, 3);
  BOOST_CHECK_EQUAL(verify(unknown + "claim c: false").code, 1);
  BOOST_CHECK_EQUAL(verify("claim c: false\nclaim e: 1/0 = 1").code, 2);
}

BOOST_AUTO_TEST_CASE(only_hides_what_a_statement_rests_on) {
  const Ending ending = verify(
      "params a\nrange a = 1..10^9\ngame {a}\nclaim wrong: P = N\nclaim broken: P = {1/0}\n"
      "claim values: forall x: g(x) = floor(x / a) mod 2\nclaim δ: forall x: g(x + 2a) = g(x)",
      {"--only", "delta", "--format", "json"});
  BOOST_CHECK_EQUAL(ending.code, 0);
  BOOST_CHECK_EQUAL(json::parse(ending.out)["results"].size(), 1);
}

BOOST_AUTO_TEST_CASE(range_flags_replace_ranges) {
  const Ending ending = verify("params a, δ\nrange a = 1..2\nclaim c: true",
                               {"--range", "a=1..1e1", "--range", "δ=1..a", "--engine", "exact", "--format", "json"});
  BOOST_CHECK_EQUAL(json::parse(ending.out)["results"][0]["instances"], 55);
}

BOOST_AUTO_TEST_CASE(bad_input_is_exit_2) {
  const std::string good = "params a\nrange a = 1..2\nclaim fact: true";
  for (const auto& [ending, message] : std::vector<std::pair<Ending, std::string>>{
           {nimprove({"verify", "absent.thm"}), "absent.thm: error: cannot read the file: No such file"},
           {nimprove({"verify", "."}), "this is a folder"},
           {nimprove({"verfy", "x"}), "did you mean 'verify'?"},
           {nimprove({}), "a command is needed"},
           {verify(""), "the file is empty"},
           {verify(std::string((4 << 20) + 1, '#')), "larger than the limit of 4 MiB"},
           {verify(good, {"--only", "fakt"}), "did you mean 'fact'?"},
           {verify(good, {"--rnage", "a=1..2"}), "did you mean '--range'?"},
           {verify(good, {"--range", "a=9..2"}), "--range:1:3: error: this range is backwards"},
           {verify(good, {"--range", "a=2.."}), "--range:1:6: error: expected an expression"},
           {verify(good, {"--range", "z=1..2"}), "'z' is not a parameter"},
           {verify(good, {"--engine", "cvc5"}), "--engine"},
           {verify(good, {"--jobs", "0"}), "--jobs: error: it must be a whole number of at least 1"},
           {verify(good, {"--timeout", "0"}), "--timeout: error"},
           {verify(good, {"--memory", "lots"}), "'lots' is not a size"}}) {
    BOOST_CHECK_EQUAL(ending.code, 2);
    check_has(ending.err, message);
  }
}

BOOST_AUTO_TEST_CASE(running_out_of_time_is_unknown) {
  const Ending ending =
      verify(proof_file("additive.thm"), {"--engine", "z3", "--only", "nim_values", "--timeout", "0.000001"});
  BOOST_CHECK_EQUAL(ending.code, 3);
  check_has(ending.out, "see --timeout");
}

BOOST_AUTO_TEST_CASE(regress_keeps_going) {
  const Scratch scratch;
  scratch.write("a.thm", "claim broken:");
  scratch.write("b/c.thm", "params a\nrange a = 0..5\ntheorem all: a >= 0\ntheorem not_all: a < 9\nclaim some: a < 9");
  scratch.write(".hidden/d.thm", "claim c: false");
  const Ending ending = nimprove({"regress", scratch.path(), "--format", "json"});
  BOOST_CHECK_EQUAL(ending.code, 2);
  check_has(ending.err, "a.thm:1:14");
  std::string verdicts;
  for (const json report = json::parse(ending.out); const json& result : report["results"])
    verdicts += result["verdict"].get<std::string>() + " ";
  BOOST_CHECK_EQUAL(verdicts, "proved refuted holds ");
  BOOST_CHECK_EQUAL(nimprove({"regress", Scratch().path()}).code, 2);
}

BOOST_AUTO_TEST_CASE(regress_prints_in_order_and_writes_junit) {
  const Scratch scratch;
  scratch.write("a.thm", proof_file("two_moves.thm"));
  scratch.write("b<&\"\x01\xFF.thm", "claim wrong: 2 < 1\nclaim open: forall x: (x + 2)^x > x\nclaim fine: true");
  scratch.write("c.thm", "claim broken: ]]>");
  const std::string junit = scratch.path("junit.xml");
  const Ending ending = nimprove({"regress", scratch.path(), "--jobs", "3", "--junit", junit});
  BOOST_CHECK_EQUAL(ending.code, 2);
  BOOST_CHECK_LT(ending.out.find("least_period"), ending.out.find("wrong"));
  check_has(ending.out, "Not as declared:\n  refuted  ");
  check_has(ending.out, "6 statements: 4 as declared, 1 unexpected, 1 undecided; 1 error\n");
  const std::string query =
      "concat(/*/@tests, count(//testcase), /*/@failures, count(//error), //testcase[failure/@type='unknown']/@name)";
  check_has(Process({"xmllint", "--xpath", query, junit}).wait().out, "7721open");
  check_has(nimprove({"regress", scratch.path(), "--junit", scratch.path("no/such.xml")}).err, "cannot write");
  check_has(nimprove({"regress", "--junit", scratch.path("a.thm"), scratch.path("c.thm")}).err,
            "name of a theorem file");
}

BOOST_AUTO_TEST_CASE(regress_gives_a_statement_all_the_memory_that_it_needs) {
  const Scratch scratch;
  for (const char* name : {"a.thm", "b.thm"}) scratch.write(name, "game squares\nclaim c: g(300000) >= 0");
  BOOST_CHECK_EQUAL(nimprove({"regress", scratch.path(), "--memory", "2M", "--jobs", "2"}).code, 0);
}

BOOST_AUTO_TEST_CASE(ctrl_c_keeps_what_was_decided) {
  // Neither would end by itself: one is in the solver, and the other, a pigeonhole problem, in Z3.
  std::string pigeons = "params p0";
  std::string apart = "p0 < 19";
  for (int i = 1; i < 20; ++i) {
    pigeons += ", p" + std::to_string(i);
    apart += " and p" + std::to_string(i) + " < 19";
    for (int j = 0; j < i; ++j) apart += " and p" + std::to_string(i) + " != p" + std::to_string(j);
  }
  for (const std::string& text :
       {std::string("game {3, 24, 91, 112, 115}\ntheorem quick: true\ntheorem slow: period > 0"),
        pigeons + "\ntheorem quick: true\ntheorem slow: not (" + apart + ")"}) {
    const Scratch scratch;
    Process process({program_path(), "prove", scratch.write("t.thm", text)});
    for (int wait = 0; wait < 600 && !has(process.output_so_far(), "quick"); ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    process.signal(SIGINT);
    const Ending ending = process.wait();
    BOOST_CHECK_EQUAL(ending.code, 130);
    check_has(ending.out, "1 statement: 1 as declared; interrupted");
  }
}

BOOST_AUTO_TEST_CASE(progress_shows_on_a_terminal_only) {
  const Scratch scratch;
  const std::string run = "timeout -s INT 2 $0 verify --engine exact " +
                          scratch.write("t.thm", "params a\nrange a = 0..10^15\nclaim slow: a >= 0");
  check_has(shell("script -qec \"" + run + "\" /dev/null").out, "s] slow: ");
  BOOST_CHECK_EQUAL(shell(run).err, "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
