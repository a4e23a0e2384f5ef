// The check of a game's automaton, on changed copies of right ones; and statements against the exact evaluator.
#include <fmt/format.h>

#include "tests/support/check.hpp"
#include "tests/support/grammar.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/automata/learn/prover.hpp"

namespace nimprove::test {
namespace {

using automata::Automaton;

/// One state, one transition, or the value of one vast position.
Automaton changed(Automaton table, automata::Checker& checker, std::mt19937& random) {
  const auto some_state = [&] { return 1 + random() % (table.size() - 1); };
  const automata::Algebra& algebra = checker.algebra();
  switch (random() % 4) {
    case 0: table.accepts[some_state()].flip(); return table;
    case 1: {
      Automaton alone = algebra.everything();
      for (const automata::Track track : table.tracks) {
        const Number number =
            track == table.tracks.back() || random() % 4 == 0 ? 0 : power(7, random() % 12) + random() % 9;
        alone = algebra.both(alone, automata::Atoms(algebra).constant(track, number));
      }
      return algebra.combined(table, alone, [](bool p, bool q) { return p != q; });
    }
    default:
      table.next[some_state() * table.letters + random() % table.letters] =
          static_cast<automata::State>(random() % table.size());
      return table;
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(automata_checker)

BOOST_AUTO_TEST_CASE(changed_automata_are_rejected) {
  using enum solver::ValueKind;
  const std::vector<std::pair<std::string, solver::ValueKind>> games{{"wythoff", outcome},
                                                                     {"wythoff misere", outcome},
                                                                     {"fibonacci_nim", outcome},
                                                                     {"moser_de_bruijn", outcome},
                                                                     {"lasker", nim},
                                                                     {"{2, 3} sink", nim},
                                                                     {"{1, 4} after \"PN\"", nim},
                                                                     {"{1, ceil(x / 2)} at x misere", nim}};
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (const auto& [text, kind] : games) {
    BOOST_TEST_INFO_SCOPE(text);
    const lang::Theory theory = theory_of("game " + text + "\nclaim c: true");
    Budget budget({}, Budget::unlimited);
    automata::Prover prover({theory.tree}, budget);
    prover.describe(*theory.game, kind);
    const automata::Proof proof = prover.proof();
    const auto& [game, region, right, possible, order] = proof.descriptions.back();
    automata::Checker checker(*proof.lowering, proof.numeration, budget);
    BOOST_CHECK(checker.take(*game, region, right));
    const Automaton inside = checker.moves_of(*game).inside(region);
    for (unsigned differing = 0; differing < setting("NIMPROVE_TRIALS", 160) / games.size();) {
      const Automaton table = changed(right, checker, random);
      if (checker.algebra().both(table, inside) == right) continue;
      ++differing;
      BOOST_REQUIRE(!checker.take(*game, region, table));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_region_must_be_closed) {
  const lang::Theory theory = theory_of("game fibonacci_nim\nclaim c: true");
  induction::Lowering lowering({});
  Budget budget({}, Budget::unlimited);
  automata::Checker checker(lowering, automata::Numeration::zeckendorf(), budget);
  const automata::Moves& moves = checker.moves_of(*lowering.lower_game(*theory.game).first);
  BOOST_CHECK(moves.is_closed({5, std::nullopt, 0}));
  BOOST_CHECK(!moves.is_closed({std::nullopt, 5, 0}));
}

// The quantifiers are bounded, so that the evaluator gives a verdict and the least counterexample too.
BOOST_AUTO_TEST_CASE(statements_have_the_verdict_of_the_exact_evaluator) {
  const std::vector<std::vector<std::string>> by_numeration{
      {"($z ⊕ $z)", "2^(k + 1)", "min(bits($z + 1))", "max(bits($z + 1))", "4^k"},
      {"⌊$z (1 + √5) / 2⌋", "⌈$z √5⌉", "fibonacci(k + 1)", "min(zeckendorf($z + 1))", "|⌊$z (1 - √5)⌋|"},
      {"⌊$z √2⌋", "⌈$z / √2⌉", "⌊($z + 1) (1 + √2)⌋"},
      {"3^k", "gcd($z, 6)"}};
  const std::vector<std::string> games{"{2, 3}", "{1, 4} misere", "{2, 5} sink", "nim \\ {2}",
                                       "(x) to x - 1 to x // 2 where x > 3"};
  decide::Options options = only_method("automata");
  options.most_ticks = second_of_ticks / 2;
  const unsigned trials = setting("NIMPROVE_TRIALS", 120);
  std::map<std::string, unsigned> verdicts;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::vector<std::string>& special = by_numeration[trial % by_numeration.size()];
    Grammar grammar(
        {{'z',
          {{"x", "y", "x", "y", "3", "70"},
           {"($z + $z)", "(2 * $z)", "|$z - $z|", "($z mod 3)", "⌊$z / 3⌋", "max($z, $z)", "g($z)"}}},
         {'s', {special}},
         {'f',
          {{"$s <= $z", "$s != $z", "$s > $z", "$s + $z in P", "(3 | $s - $z)", "g($s) <= 1", "$z < $z + 2"},
           {"($f or $f)", "($f or $f)", "($f implies $f)", "($f iff $f)", "(exists w <= $z: w = $s or w + 1 = 2 * $z)",
            "(if $f then $z else $z) != 5"}}}},
        setting("NIMPROVE_SEED", 1) * 1'000'003 + trial);
    const std::string text = fmt::format("game {}\ntheorem t: forall x < 30, y < 12, k < 4: x + y > 3 implies {}",
                                         games[trial % games.size()], grammar.expanded("$f", 2));
    const std::string found = outcome(text, sweep::Scope::all, options);
    ++verdicts[found.substr(0, 6)];
    const std::string exact = exactly(text);
    BOOST_CHECK_MESSAGE(
        (found.starts_with("unknown") && !has(found, "internal")) || found == (exact == "holds" ? "proved" : exact),
        text << "\n  automata: " << found << "\n  exact: " << exact);
  }
  fmt::print("{} proved, {} refuted, {} unknown\n", verdicts["proved"], verdicts["refute"], verdicts["unknow"]);
  BOOST_CHECK_GT(verdicts["proved"], trials / 8);
  BOOST_CHECK_GT(verdicts["refute"], trials / 4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
