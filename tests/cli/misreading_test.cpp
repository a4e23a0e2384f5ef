// Input that could be read in two ways gets the reading that its author meant, or an error that shows both.

#include "tests/support/check.hpp"
#include "tests/support/reports.hpp"

namespace nimprove::test {
namespace {

constexpr const char* parameter_e = "params e, b\nrange e = 20\nclaim small: b <= 30";
constexpr const char* half_relevant =
    "params c\nrange c = 8..107\ngame {1, 3, c}\nclaim even: c mod 2 = 0 implies period = c + 3";

BOOST_AUTO_TEST_SUITE(cli_misreading)

BOOST_AUTO_TEST_CASE(a_name_wins_over_an_exponent) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", parameter_e);
  check_has(nimprove({"verify", file, "--range", "b=1..2e+1"}).out, "least counterexample: e = 20, b = 31");
  BOOST_CHECK_EQUAL(nimprove({"table", file, "--range", "b=1", "--of", "2e+1, 2e1, 2E+1"}).out,
                    "e,b,2e+1,2e1,2E+1\n20,1,41,20,20\n");
  BOOST_CHECK_EQUAL(nimprove({"seq", "{2e+1 for e in 1..2}", "--to", "9"}).out,
                    nimprove({"seq", "3,5", "--to", "9"}).out);
  check_has(nimprove({"discover", "{e, 2e+1}"}).out, "{e, 2e + 1}, normal play");

  const std::string store = scratch.path("s.db");
  nimprove({"verify", file, "--range", "b=1..2e+1", "--engine", "exact", "--store", store});
  check_has(nimprove({"merge", store}).out, "least counterexample: e = 20, b = 31");
}

BOOST_AUTO_TEST_CASE(a_text_with_two_readings_gets_no_verdict) {
  const Scratch scratch;
  const Ending ending =
      nimprove({"prove", scratch.write("t.thm", "params a, b\nassume a >= 1\n  b >= 1\ntheorem t: a >= b")});
  BOOST_CHECK_EQUAL(ending.code, 2);
  BOOST_CHECK(!has(ending.out, "proved"));
  check_has(ending.err, "t.thm:2:13: error: this can be read in two ways");
  check_has(nimprove({"discover", "{a, b}", "--assume", "1 <= a, b <= 5"}).err, "two ways");
  for (const char* unbound : {"game {1}\ntheorem t: g(n) >= 0", "game {1}\ntheorem t: g(p) >= 0"})
    check_has(nimprove({"prove", scratch.write("t.thm", unbound)}).err, "begin with 'forall ");
}

BOOST_AUTO_TEST_CASE(explain_shows_how_a_statement_was_read) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", "params a\nassume a >= 1\ntheorem t: 6/2a <= 3");
  check_has(nimprove({"prove", file, "--explain"}).out,
            "  Read as:\n    params a\n    assume a >= 1\n    theorem t: (6 / (2 * a)) <= 3\n");
  check_has(nimprove({"prove", file, "--explain", "--format", "json"}).out,
            R"("read_as": "params a\nassume a >= 1\ntheorem t: (6 / (2 * a)) <= 3")");
}

BOOST_AUTO_TEST_CASE(the_relevant_instances_are_counted) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", half_relevant);
  check_has(nimprove({"verify", file, "--report", scratch.path("r.html")}).out, "100 instances, 50 relevant");
  check_has(read_file(scratch.path("r.html")), "100 instances, 50 relevant");
  check_has(verdicts({"verify", file}), R"("instances":100,"relevant":50)");
  for (const std::string shard : {"0", "1"})
    nimprove({"verify", file, "--shard", shard + "/2", "--store", scratch.path(shard)});
  check_has(verdicts({"merge", scratch.path("0"), scratch.path("1")}), R"("instances":100,"relevant":50)");
}

BOOST_AUTO_TEST_CASE(a_game_with_two_readings_is_refused) {
  const auto error = [](const std::string& game) {
    const Ending ending = nimprove({"period", game});
    return "error " + std::to_string(ending.code) + ": " + ending.err;
  };
  const std::string lone = "error 2: write '{4}', or else 'octal(4.0)'";
  check_cases(error, {{"4.0", lone},
                      {"4.", lone},
                      {"4.00 misere", lone},
                      {"1,024", "error 2: write '1024', or else '1, 24'"},
                      {"2 1 024", "error 2: write '1024'"},
                      {"2,1.000", "error 2: write '1000'"},
                      {"2-7", "error 2: write '2..7'"}});
  const Scratch scratch;
  check_cases(error, {{"@" + scratch.write("moves.txt", "4.0\n"), lone}});
  for (const char* four : {"4", "{4.0}", "4.0,4.0", "{0.4e1}"})
    BOOST_CHECK_EQUAL(nimprove({"period", four}).out, "preperiod 0\nperiod 8\n");
}

BOOST_AUTO_TEST_CASE(brackets_reach_the_reader_as_they_were_typed) {
  for (const char* game : {"[2,,7]", "[,2,7]"})
    check_has(nimprove({"seq", game, "--to", "5"}).err, "error: expected an expression");
  BOOST_CHECK_EQUAL(nimprove({"seq", "[2, 5, 7]", "--to", "7"}).out, "0 0 1 1 0 2 1 3\n");
  BOOST_CHECK_EQUAL(nimprove({"seq", "[min(2, 9), 5, 7]", "--to", "7"}).out, "0 0 1 1 0 2 1 3\n");
  BOOST_CHECK_EQUAL(nimprove({"seq", "[[2, 5, 7]]", "--to", "7"}).out, "0 0 1 1 0 2 1 3\n");
  check_has(nimprove({"play", "{}"}).out, "nim-value 0");
  const Scratch scratch;
  scratch.write("[a,b]/t.thm", "claim c: true");
  BOOST_CHECK_EQUAL(shell("cd " + scratch.path() + " && $0 regress '[a,b]'").code, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
