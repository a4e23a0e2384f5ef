// Changes one thing in the additive theorem, and holds the two engines against each other on a small range.
#include <fmt/format.h>

#include <map>
#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// A piece of the file, and what it may become. "{}" stands for a random term.
struct Site {
  std::string text;
  std::vector<std::string> changes;
};

std::string mutated(const std::string& file, std::mt19937& random) {
  static const std::vector<Site> sites{
      {"W1 = W0 + a", {"W1 = W0 + ({})", "W1 = W0 - ({})"}},
      {"W2 = W0 - b", {"W2 = W0 - ({})", "W2 = W0 + ({})"}},
      {"(W0 - δ) \\ W0", {"(W0 - ({})) \\ W0", "(W0 - δ) \\ W1", "W0 - δ"}},
      {"W0 + (a + b)", {"W0 + ({})"}},
      {"n + a * floor", {"n + ({}) * floor", "2n + a * floor", "n - a * floor", "n + 1 + a * floor"}},
      {"+ b * floor", {"+ ({}) * floor"}},
      {"floor(n / a)", {"floor(n / ({}))", "ceil(n / a)", "floor((n + 1) / a)"}},
      {"floor(n / δ)", {"floor(n / ({}))", "floor((n + a) / δ)"}},
      {"n >= 0", {"n >= 1", "n > a", "n < 40"}},
      {"let b = a + δ", {"let b = {}"}},
      {"(3δ + a) * a", {"(3δ + a) * ({})", "(2δ + a) * a", "{}"}},
      {"{a, b, a + b}", {"{{a, b, {}}}", "{{a, b}}", "{{a, b, a + b}} misere", "{{a, b, a + b}} sink"}},
      {"a < δ < 2a", {"a <= δ < 2a", "a < δ <= 2a", "a < δ < 3a", "a - 1 <= δ < 2a", "a < δ <= {}"}},
      {"gcd(a, δ) = 1", {"gcd(a, δ) <= 2", "gcd(a, δ) != 1", "δ mod 2 = 1"}},
      {"g(x + a) = 1", {"g(x + {}) = 1", "g(x + a) <= 1", "g(x + a) = 2"}},
  };
  static const std::vector<std::string> terms{"a",  "δ",     "a + 1",     "a - 1", "a - 2",  "δ + 1", "δ - 1", "2a",
                                              "2δ", "a + δ", "a + δ + 1", "δ - a", "2a + δ", "3",     "a * δ"};
  const Site& site = sites[random() % sites.size()];
  const std::string& change = site.changes[random() % site.changes.size()];
  return replaced(file, site.text, fmt::format(fmt::runtime(change), terms[random() % terms.size()]));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_mutation)

BOOST_AUTO_TEST_CASE(the_engines_agree) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const std::string file = replaced(proof_file("additive.thm"), "2..60", "2..6");
  // Z3 is to work from the changed sets, and not from sets or instances that are guessed.
  decide::Options without_guesses = with_engine(decide::Engine::z3);
  without_guesses.excluded_methods = {"brackets", "induction"};
  std::map<std::string, unsigned> verdicts;
  unsigned central = 0;
  unsigned unknown = 0;
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 25); ++trial) {
    const std::string text = mutated(file, random);
    for (const std::string name :
         {"partition", "anti_collision", "p_positions", "nim_values", "ferguson", "heap_period"}) {
      const std::string exact = exactly(text, name);
      const std::string z3 = outcome(text, sweep::Scope::range, without_guesses, name);
      const bool is_central = name != "ferguson" && name != "heap_period";
      const bool undecided = z3.starts_with("unknown") && !has(z3, "internal error");
      central += is_central ? 1 : 0;
      unknown += is_central && undecided ? 1 : 0;
      ++verdicts[exact.substr(0, 5)];
      BOOST_CHECK_MESSAGE(z3 == exact || undecided, text << "\n"
                                                         << name << ": exact says " << exact << ", Z3 says " << z3);
    }
  }
  BOOST_TEST_MESSAGE(unknown << " of " << central << " central statements were unknown to Z3");
  BOOST_CHECK_LE(unknown * 20, central);
  BOOST_CHECK_GT(verdicts["holds"], 10);
  BOOST_CHECK_GT(verdicts["refut"], 10);
  BOOST_CHECK_EQUAL(verdicts["unkno"], 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
