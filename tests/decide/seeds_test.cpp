// Both provers on games with a seed, against the exact evaluator.
#include <fmt/format.h>

#include <map>
#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

decide::Options only(std::string_view method) {
  decide::Options options;
  options.excluded_methods = {"arithmetic", "induction", "words", "enumeration", "small_cases"};
  options.excluded_methods.erase(method);
  options.timeout = std::chrono::seconds(2);
  options.jobs = 1;
  return options;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_seeds)

BOOST_AUTO_TEST_CASE(each_prover_reads_the_seed) {
  for (const char* method : {"arithmetic", "words"}) {
    const auto decide = [&](const std::string& text) {
      return outcome("params a\nassume a >= 2\n" + text, sweep::Scope::all, only(method));
    };
    BOOST_TEST_CONTEXT(method) {
      check_cases(decide, {{"game {a} after \"P\"^a\ntheorem t: sequence = (\"1\"^a \"0\"^a)^inf", "proved"},
                           {"game {a} after \"P\"^a\ntheorem t: sequence = (\"0\"^a \"1\"^a)^inf", "refuted a=2 x=0"},
                           {"game {a} after \"P\"\ntheorem t: sequence = (\"0\"^(a - 1) \"1\"^a \"0\")^inf", "proved"},
                           {"game {a} after \"7\"\ntheorem t: g(-1) = 7", "proved"},
                           {"game {a} after \"7\"\ntheorem t: g(-1) <= 1", "refuted a=2"},
                           {"game {1, a} after \"N\"\ntheorem t: g(0) = 0", "proved"}});
    }
  }
}

BOOST_AUTO_TEST_CASE(random_statements_get_the_verdicts_of_the_exact_evaluator) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const auto pick = [&](std::initializer_list<const char*> texts) {
    return *(texts.begin() + random() % texts.size());
  };
  std::map<std::string, unsigned> verdicts;
  const unsigned trials = setting("NIMPROVE_TRIALS", 80);
  for (unsigned trial = 0; trial < trials; ++trial) {
    std::string seed;
    for (auto count = 1 + random() % 3; count > 0; --count)
      seed += fmt::format(" \"{}\"{}", pick({"0", "1", "2", "01", "100", "5"}), pick({"", "", "^a", "^(a - 1)"}));
    const std::string moves = pick({"{a}", "{1, a}", "{2, a}", "{a, 2a}", "{1, 2, a}", "{a, a + 1}"});
    const std::string formula = fmt::format(
        fmt::runtime(pick({"forall x: g(x) < {0}", "g({0}) = {1}", "g(a - {1}) = {1}", "forall x: g(x + a) != g(x)",
                           "preperiod <= {0}a", "period <= {0}a + 1", "outcome_preperiod <= {1}", "g(-1) = {1}",
                           "forall x: g(x) = 0 implies g(x + a) = 1", "forall x: g(x - 1) != g(x) or x > {0}"})),
        1 + random() % 3, random() % 3);
    const std::string text =
        fmt::format("params a\nassume a >= 1\nrange a = 1..24\ngame {} after{}\nclaim t: {}", moves, seed, formula);
    const std::string expected = exactly(text).substr(0, 5);
    for (const char* method : {"arithmetic", "words"}) {
      const std::string found = outcome(text, sweep::Scope::all, only(method)).substr(0, 5);
      ++verdicts[found];
      BOOST_REQUIRE_MESSAGE(found == "unkno" || found == (expected == "holds" ? "prove" : expected),
                            text << "\n"
                                 << method << ": " << found << ", not " << expected);
    }
  }
  BOOST_CHECK_GT(verdicts["prove"], trials / 4);
  BOOST_CHECK_GT(verdicts["refut"], trials / 4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
