// The rule for words, on its own and against the exact evaluator.
#include "verify/words/rule.hpp"

#include <fmt/format.h>

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/discover/discovery.hpp"

namespace nimprove::test {
namespace {

/// What the rule alone makes of the last statement.
words::WordProof shown(const lang::Theory& theory) {
  return words::prove_on_rays(theory, theory.statements.size() - 1);
}

std::string with_word(const std::string& statement) {
  return for_all(R"(params c
assume c >= 1
game {2, 5, c}
let k = floor(c / 7)
let A = "0011021"
let ours = c mod 7 = 4 and c >= 11
theorem word: ours implies sequence = A^k "0011223" ("021021" A^k)^inf
theorem t: )" + statement);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(words_rule)

BOOST_AUTO_TEST_CASE(periods_are_read_off_a_word) {
  check_cases(with_word, {{"ours implies period = c + 2 and preperiod = c + 3", "proved"},
                          {"ours implies divides(7, period + 1) and preperiod > period", "proved"},
                          {"ours implies forall x >= c + 3: g(x) = g(x + 2c + 4)", "proved"},
                          {"ours implies forall x >= c + 2: g(x + c + 2) = g(x)", "refuted c=11 x=13"},
                          {"ours implies period = 2c + 4", "refuted c=11"},
                          {"ours implies preperiod = c + 4", "refuted c=11"},
                          {"ours implies period < 1000", "refuted c=998"},
                          {"ours implies period != 5004", "refuted c=5002"},
                          {"ours and c mod 7 = 3 implies period = 1", "vacuous"},
                          {"ours implies sequence = A^(k - 2) A^2 \"0011223\" (\"021021\" A^k)^inf", "error: c = 11"},
                          {"ours implies not sequence = A^k \"0011223\" (\"021021\" A^k)^inf", "refuted c=11"}});
}

BOOST_AUTO_TEST_CASE(a_word_that_is_not_in_its_shortest_form_gives_the_least_periods) {
  const auto decide = [](const std::string& statement) {
    const lang::Theory theory =
        theory_of("params k\nassume k >= 1\ngame {k}\nlet H = game {1, 2k + 1}\ntheorem t: " + statement);
    return shown(theory).rays.empty() ? "not shown" : "shown";
  };
  check_cases(decide, {{R"(sequence = "0"^k ("1"^k "0"^k)^inf and preperiod = 0 and period = 2k)", "shown"},
                       {R"(sequence = "0"^k ("1"^k "0"^k)^inf and preperiod = k)", "not shown"},
                       {R"(sequence = ("0"^k "1"^k "0"^k "1"^k)^inf)", "shown"},
                       {R"(sequence = ("0"^k "1"^k "0"^k "1"^k)^inf and period = 4k)", "not shown"},
                       {R"(H.sequence = "01"^k "0101"^inf and H.period = 2 and H.preperiod = 0)", "shown"},
                       {R"(H.sequence = ("01"^k)^inf and H.period = 2k)", "not shown"}});
}

BOOST_AUTO_TEST_CASE(a_false_earlier_word_is_of_no_use) {
  const lang::Theory theory = theory_of(R"(params k
game {k + 1}
claim wrong: sequence = ("0"^(k + 1) "1"^(k + 2))^inf
theorem t: period = 2k + 3)");
  BOOST_CHECK(shown(theory).rays.empty());
}

/// Each digit of a discovered file may be changed. Where the rule still shows a statement, it must be true.
BOOST_AUTO_TEST_CASE(what_it_shows_of_changed_files_is_true) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  int accepted = 0;
  int rejected = 0;
  for (const char* moves : {"{2, 5, c}", "{2, c, c + 2}", "{1, c, 2c}", "{c, 2c + 1}", "{2, 4, 7, c}"}) {
    for (const auto convention : {solver::Convention::normal, solver::Convention::misere, solver::Convention::sink}) {
      const std::string file = discover::discover(guess::read_family({"", moves}, convention), {}).file;
      const std::size_t start = file.find("\ngame");
      for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 12); ++trial) {
        std::string text = file.substr(0, file.find("# The smaller"));
        const std::size_t at = text.find_first_of("0123456789", start + random() % (text.size() - start));
        if (at == std::string::npos || text[at - 1] == '_' || text[at - 2] == '_') continue;
        text[at] = static_cast<char>('0' + random() % 4);
        const lang::Theory theory = theory_of(text);
        for (std::size_t i = 0; i < theory.statements.size(); ++i) {
          const words::WordProof showing = words::prove_on_rays(theory, i);
          ++(showing.rays.empty() ? rejected : accepted);
          if (showing.rays.empty()) continue;
          const std::string large = fmt::format("{}\nassume c >= {} - 1\n", text, showing.bound.str());
          const std::string found = exactly(large, theory.statements[i].name);
          BOOST_CHECK_MESSAGE(found == "holds" || found == "vacuous",
                              large << theory.statements[i].name << ": " << found);
        }
      }
    }
  }
  BOOST_CHECK_GT(accepted, 200);
  BOOST_CHECK_GT(rejected, 100);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
