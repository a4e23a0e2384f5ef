// The right answers on input that is large in one way. bench/growth_bench.cpp has the times.
#include <fmt/format.h>

#include "tests/support/check.hpp"
#include "tests/support/reports.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/arithmetic/smt/session.hpp"

namespace nimprove::test {

BOOST_AUTO_TEST_SUITE(sweep_growth)

BOOST_AUTO_TEST_CASE(a_long_literal_word) {
  std::string word;
  while (word.size() < 200'000) word += "0011021322031001122332";
  const std::string game = "game {2, 5, 7}\ntheorem t: ";
  BOOST_CHECK_EQUAL(for_all(game + "sequence = \"" + word + "\"^inf"), "proved");
  BOOST_CHECK_EQUAL(for_all(game + "starts_with(\"" + word + "\")"), "proved");
  word[123'456] = '9';
  BOOST_CHECK_EQUAL(for_all(game + "starts_with(\"" + word + "\")"), "refuted x=123456");
  check_has(by_z3(game + "starts_with(\"" + word + "\")"), "runs of equal letters");
}

BOOST_AUTO_TEST_CASE(a_long_literal_word_in_a_family) {
  std::string word;
  while (word.size() < 200'000) word += "01";
  const std::string game = "params a\nassume a >= 1\ngame {1, 2a + 1}\ntheorem t: ";
  BOOST_CHECK_EQUAL(for_all(game + "sequence = \"" + word + "\"^inf"), "proved");
  BOOST_CHECK_EQUAL(for_all(game + "starts_with(\"" + word + "0\")"), "proved");
  BOOST_CHECK_EQUAL(for_all(game + "sequence = \"" + word + "0\"^inf"), "refuted a=1 x=200001");
}

BOOST_AUTO_TEST_CASE(a_game_that_is_kept_between_instances_gives_each_its_own_value) {
  const Scratch scratch;
  for (const char* game : {"{1, 3}", "squares", "octal(.77)", "{b, 100b + 1}", "nim \\ {b}"}) {
    const std::string file = scratch.write("t.thm", fmt::format("params b, a\ngame {}\n", game));
    const auto rows = [&](const std::string& range) {
      const std::string table = nimprove({"table", file, "--of", "g(a), count(P, 0, a)", "--range", range}).out;
      return table.substr(table.find('\n'));
    };
    const std::string all = rows("b=2..3, a=0..20000");
    for (const char* one : {"b=2..2, a=19999..19999", "b=3..3, a=5..5", "b=3..3, a=12345..12345"})
      check_has(all, rows(one));
  }
}

BOOST_AUTO_TEST_CASE(a_sweep_skips_to_the_next_number_with_the_right_remainder) {
  const Scratch scratch;
  for (const char* assumption : {"a mod 10^12 = 7", "10^12 | a - 7", "a mod 10^12 in {7}", "(a + 3) mod 10^12 = 10"}) {
    const std::string file = scratch.write(
        "t.thm", fmt::format("params a\nassume {}\nrange a = 1..10^13\ngame {{1, 3}}\nclaim c: g(a) = 1", assumption));
    check_has(verdicts({"verify", file, "--engine", "exact"}), R"("verdict":"holds","by":"exact","instances":10,)");
  }
}

BOOST_AUTO_TEST_CASE(an_estimate_counts_the_candidates_where_instances_are_rare) {
  const lang::Theory theory = theory_of("params a\nassume a ⊕ 7 = 0\nrange a = 1..10^15\nclaim t: a > 0");
  std::stop_source stop;
  decide::Options options = with_engine(decide::Engine::exact);
  options.limits.stop = stop.get_token();
  double seconds = 0;
  options.on_progress = [&](const sweep::Progress& progress) {
    if (!progress.seconds_left) return;
    seconds = *progress.seconds_left;
    stop.request_stop();
  };
  BOOST_CHECK_THROW(decide::Verifier(theory, options).decide(0, sweep::Scope::range), Interrupted);
  BOOST_CHECK_GT(seconds, 1000);  // No machine looks at 10^12 numbers in a second.
}

BOOST_AUTO_TEST_CASE(the_search_for_the_period_of_an_all_but_game_ends) {
  const lang::Theory theory = theory_of(
      "game nim \\ {4, 18, 21, 22, 23, 24, 30, 31, 32, 36, 42, 46, 47, 49, 52, 54, 55, 58, 60, 63, 64, 66, 68, 72, 76, "
      "84, 87, 93, 94, 96, 101, 102, 103, 107, 111, 112, 114, 115, 116, 117}\nclaim t: period > 1");
  decide::Options options = with_engine(decide::Engine::exact);
  options.limits.max_effort = 100'000'000;
  const std::string reason = decide::Verifier(theory, options).decide(0, sweep::Scope::range).reason;
  check_has(reason, "no period found in the first ");
  check_has(reason, "see --max-heap");
}

BOOST_AUTO_TEST_CASE(z3_keeps_within_the_limit_on_memory) {
  const Scratch scratch;
  const std::string file = scratch.write("t.thm", "params a, b\ntheorem t: a mod 7 + b * b > 6 implies b > 0");
  const std::string starved = verdicts({"prove", file, "--memory", "100K"});
  check_has(starved, "exit 3");
  check_has(starved, "Z3 needs more memory than it may have; see --memory");
  check_has(verdicts({"prove", file, "--memory", "100M", "--jobs", "16"}), R"("verdict":"proved")");
}

BOOST_AUTO_TEST_CASE(the_reasons_that_z3_gives) {
  for (const char* reason : {"canceled", "max. resource limit exceeded", "(resource limits reached)", "timeout"})
    BOOST_CHECK(smt::answer_for(reason) == smt::Answer::cut_short);
  for (const char* reason : {"out of memory", "max. memory exceeded", "memout"})
    BOOST_CHECK_THROW(smt::answer_for(reason), solver::LimitReached);
  BOOST_CHECK(smt::answer_for("(incomplete (theory arithmetic))") == smt::Answer::gave_up);

  Budget budget({});
  smt::Session session(budget, 0);
  const arithmetic::Poly x = arithmetic::Poly::variable(0);
  const arithmetic::Poly y = arithmetic::Poly::variable(1);
  session.add((at_least(x, y) | at_least(y, 5)) & (at_most(x, 3) | at_most(y, 9)));
  BOOST_CHECK(session.check(1) == smt::Answer::cut_short);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
