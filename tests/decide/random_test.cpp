// Holds `prove` against the exact evaluator on generated statements. NIMPROVE_TRIALS and NIMPROVE_SEED make a long run.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "tests/support/check.hpp"
#include "tests/support/generator.hpp"
#include "tests/support/statements.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::test {
namespace {

/// The parameters that a verdict of "refuted a=1 b=2 ..." or an error "... at a = 1, b = 2)" names.
std::optional<std::pair<std::string, std::string>> instance_of(const std::string& verdict) {
  const bool refuted = verdict.starts_with("refuted");
  const std::size_t first = verdict.find(refuted ? "a=" : " at a = ");
  if (first == std::string::npos || (!refuted && !verdict.starts_with("error"))) return std::nullopt;
  const auto number_from = [&](std::size_t at) {
    const std::size_t start = verdict.find_first_of("0123456789", at);
    return verdict.substr(start, verdict.find_first_not_of("0123456789", start) - start);
  };
  return std::pair(number_from(first), number_from(verdict.find('b', first)));
}

/// Whether what `prove` said can be so, given what the exact evaluator says of the range.
bool consistent(const std::string& text, const std::string& name, const std::string& proof, const std::string& exact) {
  if (has(proof, "internal error")) return false;
  if (proof.starts_with("unknown") || exact.starts_with("unknown") || proof == exact) return true;
  if (proof == "proved") return exact == "holds" || exact == "vacuous";
  const auto at = instance_of(proof);
  if (!at) return false;
  // The counterexample must be real; and if it is said to be the least, none in the range comes before it.
  const std::string there =
      exactly(replaced(replaced(text, "a = 0..6", "a = " + at->first), "b = 0..6", "b = " + at->second), name);
  if (proof.ends_with("or less")) return there != "holds";
  const auto other = instance_of(exact);
  const auto as_numbers = [](const auto& pair) {
    return std::pair(Number::parse(pair.first), Number::parse(pair.second));
  };
  return (there == proof || there.starts_with("unknown")) && (!other || as_numbers(*at) <= as_numbers(*other));
}

}  // namespace

/// Checks every statement of so many files, and counts the verdicts of `prove`.
std::map<std::string, unsigned> check_files(unsigned files, std::string (Generator::*generate)()) {
  Generator generator(setting("NIMPROVE_SEED", 1));
  decide::Options options;
  options.timeout = std::chrono::seconds(1);
  options.search_ticks = 1 << 17;
  options.jobs = 1;
  std::map<std::string, unsigned> verdicts;
  unsigned statements = 0;
  unsigned decided_by_oracle = 0;
  for (unsigned file = 0; file < files; ++file) {
    const std::string text = (generator.*generate)();
    std::optional<lang::Theory> theory;
    try {
      theory = theory_of(text);
    } catch (const InputError&) {
      ++statements;  // A change can spoil the syntax. That counts against the floor below.
      continue;
    }
    decide::Verifier verifier(*theory, options);
    for (std::size_t i = 0; i < theory->statements.size(); ++i, ++statements) {
      const std::string& name = theory->statements[i].name;
      const std::string proof = outcome(verifier, *theory, i, sweep::Scope::all);
      const std::string exact = exactly(text, name);
      ++verdicts[proof.substr(0, proof.find_first_of(" :"))];
      decided_by_oracle += exact.starts_with("unknown") ? 0U : 1U;
      BOOST_CHECK_MESSAGE(consistent(text, name, proof, exact),
                          text << "\n  " << name << "\n  prove: " << proof << "\n  exact: " << exact);
    }
  }
  fmt::print("{} statements in {} files, {} decided by the exact evaluator; prove: {}\n", statements, files,
             decided_by_oracle, verdicts);
  // An oracle that says "unknown" agrees with anything.
  BOOST_CHECK_GE(decided_by_oracle, statements * 95 / 100);
  return verdicts;
}

BOOST_AUTO_TEST_SUITE(decide_random)

BOOST_AUTO_TEST_CASE(prove_never_contradicts_the_exact_evaluator) {
  const unsigned trials = setting("NIMPROVE_TRIALS", 150);
  auto verdicts = check_files(trials, &Generator::file);
  BOOST_CHECK_GT(verdicts["proved"], trials / 3);
  BOOST_CHECK_GT(verdicts["refuted"], trials / 6);
}

BOOST_AUTO_TEST_CASE(nor_where_statements_rest_on_each_other) {
  const unsigned trials = setting("NIMPROVE_TRIALS", 100);
  auto verdicts = check_files(trials, &Generator::linked_statements);
  BOOST_CHECK_GT(verdicts["proved"], trials);
  BOOST_CHECK_GT(verdicts["refuted"], trials / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
