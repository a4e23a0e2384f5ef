// Holds `prove` against the exact evaluator on generated statements. NIMPROVE_TRIALS and NIMPROVE_SEED make a long run.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <regex>

#include "nimprove/game.hpp"
#include "tests/support/check.hpp"
#include "tests/support/generator.hpp"
#include "tests/support/random_rules.hpp"
#include "tests/support/statements.hpp"
#include "verify/decide/verifier.hpp"
#include "verify/engines/induction/search/prover.hpp"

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

/// The table that the first values of a game on one heap suggest. Often the later ones break it.
std::string suggested_table(const std::string& text, std::mt19937& random) {
  const std::vector<std::uint32_t> values = Game(text).box_values({{8 + random() % 12}});
  const std::size_t start = random() % 4;
  std::size_t period = 1;
  while (start + period < values.size() && !std::equal(values.begin() + static_cast<long>(start + period), values.end(),
                                                       values.begin() + static_cast<long>(start)))
    ++period;
  const bool of_outcomes = random() % 2 == 0;
  std::vector<std::string> cases;
  for (std::size_t i = start; i < start + period; ++i) {
    if (values[i] == no_position) continue;
    const std::string said = !of_outcomes ? fmt::format("g(x) = {}", values[i]) : values[i] == 0 ? "x in P" : "x in N";
    cases.push_back(fmt::format("(x mod {} = {} implies {})", period, i % period, said));
  }
  cases.emplace_back("x >= 0");
  return fmt::format("forall x@: x >= {} implies {}", start, fmt::join(cases, " and "));
}

/// A statement of a kind that is true of many games. A bound for each variable may stand in the place of its '@'.
std::string statement_about(const std::string& game, std::mt19937& random) {
  static const std::vector<std::vector<std::string>> by_dimension{
      {"forall x@: x in P implies x + ! not in P", "forall x@: x in N implies g(x) <= x / ! + ?",
       "forall x@: x in P | N implies (x in P iff x mod (! + 1) = ?)", "forall x@: x in P implies x ~ ! * !",
       "forall x@, y@: x in P and y in P implies |x - y| != !", "forall x@: x in N implies g(x) ~ !",
       "forall x@: exists y in x..x + ! + ?: y in P", "forall x@: x in N and x + 2 in N implies g(x + 2) ~ g(x)",
       "forall x@: x in P iff x + ! * ! in P", "forall x@: x in N implies g(x) = x mod (! + 1)"},
      {"forall x@, y@: (x, y) in P implies (x + !, y + ?) not in P",
       "forall x@, y@: (x, y) in P implies (x + ?, y + !) not in P",
       "forall x@, y@: (x, y) in N implies g(x, y) <= ? * x + ? * y + ?", "forall x@: (x, ?) in P iff x mod ! = ?",
       "forall y@: (?, y) in N implies g(?, y) ~ y", "forall x@, y@: (x, y) in P iff (x + ?, y + ?) in P",
       "forall x@, y@: (x, y) in P implies x ~ y + ?", "forall x@, y@, v@: (x, y) in P and (x, v) in P implies y = v"},
      {"forall x@, y@, z@: (x, y, z) in P implies (x + ?, y + ?, z + ?) not in P",
       "forall x@, y@, z@: (x, y, z) in N implies g(x, y, z) <= ? * x + y + z + ?",
       "forall x@: (x, ?, 0) in P iff x mod ! = ?", "forall x@, y@, z@: (x, y, z) in P implies x ~ y + z"}};
  const std::size_t dimension = Game(game).dimension();
  if (dimension == 1 && random() % 3 == 0) return suggested_table(game, random);
  const std::vector<std::string>& patterns = by_dimension.at(dimension - 1);
  return filled(patterns[random() % patterns.size()], random);
}

bool is_proved_by_induction(const std::string& text) {
  const lang::Theory theory = theory_of(text);
  Budget budget({}, 150'000);
  try {
    induction::prove({theory, {}, *theory.statements[0].formula}, budget, 0);
    return true;
  } catch (const induction::Unproved&) {
    return false;
  } catch (const arithmetic::OutsideFragment&) {
    return false;
  }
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
  const unsigned trials = setting("NIMPROVE_TRIALS", 100);
  auto verdicts = check_files(trials, &Generator::file);
  BOOST_CHECK_GT(verdicts["proved"], trials / 3);
  BOOST_CHECK_GT(verdicts["refuted"], trials / 6);
}

BOOST_AUTO_TEST_CASE(nor_where_statements_rest_on_each_other) {
  const unsigned trials = setting("NIMPROVE_TRIALS", 60);
  auto verdicts = check_files(trials, &Generator::linked_statements);
  BOOST_CHECK_GT(verdicts["proved"], trials);
  BOOST_CHECK_GT(verdicts["refuted"], trials / 2);
}

BOOST_AUTO_TEST_CASE(nor_does_induction_on_random_rules) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 80);
  std::map<std::string, unsigned> counts;
  for (unsigned trial = 0; trial < trials;) {
    const std::string game = random_game(random);
    // The oracle has to search the sums of a misère game that splits, so its heaps would be too small to tell.
    if (std::regex_search(game, std::regex(R"((\[|octal|grundy|lasker).*misere)"))) continue;
    const std::string text =
        fmt::format("game {}\ntheorem t: {}", std::regex_replace(game, std::regex(R"(^\d[\d,+ .x/]*[\dx])"), "{$&}"),
                    statement_about(game, random));
    const auto with_bound = [&](const std::string& bound) { return std::regex_replace(text, std::regex("@"), bound); };
    const std::string exact = exactly(with_bound(std::array{" < 90", " < 16", " < 9"}.at(Game(game).dimension() - 1)));
    const std::string verdict = exact.substr(0, exact.find_first_of(" :"));
    // Most statements fail at once, and teach little.
    if (std::regex_match(exact, std::regex("refuted( [a-z]=[01])*")) && random() % 8 != 0) continue;
    ++trial;
    const bool is_proved = is_proved_by_induction(with_bound(""));
    ++counts[is_proved ? "proved" : verdict];
    BOOST_CHECK_MESSAGE(!is_proved || verdict == "holds" || verdict == "vacuous", text << "\n  exact: " << exact);
  }
  fmt::print("proved by induction, or else by the exact evaluator: {}\n", counts);
  BOOST_CHECK_GT(counts["proved"], trials / 10);
  BOOST_CHECK_GT(counts["refuted"], trials / 4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
