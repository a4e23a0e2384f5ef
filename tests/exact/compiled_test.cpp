// Holds the compiled code and the batches against the evaluator, on random expressions.
#include "verify/engines/exact/compiled.hpp"

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/instruction_sets.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/exact/batch/batch.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::test {
namespace {

/// Expands N to a number, F to a formula, S to a set and G to a game.
std::string expanded(std::mt19937& random, std::string_view pattern, int depth) {
  using Choices = std::vector<std::string_view>;
  static const std::map<char, std::pair<Choices, Choices>> grammar{
      {'N',
       {{"a", "b", "v", "k", "0", "1", "2", "7", "(0-3)", "a", "b", "(2^62)", "3037000500", "1125899906842623"},
        {"(N + N)",
         "(N - N)",
         "(N * N)",
         "(N / N)",
         "(N mod N)",
         "floor(N / N)",
         "ceil(N / N)",
         "floor(N)",
         "abs(N)",
         "(N^(N mod 70))",
         "(N^3)",
         "xor(N, N)",
         "min(N, N, N)",
         "max(N)",
         "gcd(N, N)",
         "gcd(N)",
         "lcm(N, N)",
         "min(S)",
         "max(S)",
         "gcd(S)",
         "lcm(S)",
         "sum(N for v in S)",
         "count(S, N, N)",
         "(if F then N else N)",
         "f(f(N))",
         "(G).period",
         "(G).preperiod",
         "(G).outcome_period",
         "(G).outcome_preperiod"}}},
      {'F',
       {{"true", "false", "(a < b)"},
        {"(N = N)",
         "(N != N)",
         "(N < N)",
         "(N <= N)",
         "(N > N)",
         "(N >= N)",
         "(not F)",
         "(F and F)",
         "(F or F or F)",
         "(F implies F)",
         "(F iff F)",
         "divides(N, N)",
         "(N in S)",
         "(N in N..N)",
         "(forall v in S: F)",
         "(exists v in S: F)",
         "(forall v < N mod 9: F)",
         "subset(S, S)",
         "(S = S)",
         "(if F then F else F)"}}},
      {'S',
       {{"T", "U", "{}", "{a, b}", "(1..a)", "(2..4)", "{b, 2, a + 1}"},
        {"{N, N, N}", "((N mod 9 - 1)..(N mod 70))", "(S | S)", "(S & S)", "(S \\ S)", "(S + (N mod 9))", "(S - 1)",
         "{N mod 50 - 1 for v in S}", "{v in S where F}", "(if F then S else S)", "(G).moves"}}},
      {'G', {{"game T", "game U"}, {"game S & 0..30", "game {a + 1, N mod 20 - 1} misere", "game {v + 1, 5} sink"}}}};
  std::string text;
  for (const char c : pattern) {
    const auto rule = grammar.find(c);
    if (rule == grammar.end()) {
      text += c;
      continue;
    }
    const Choices& choices = depth <= 0 || random() % 5 == 0 ? rule->second.first : rule->second.second;
    text += expanded(random, choices[random() % choices.size()], depth - 1);
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(exact_compiled)

BOOST_AUTO_TEST_CASE(a_compiled_value_is_the_evaluators) {
  const std::string head =
      "params a, b, T subset 1..6\nlet v = 3\nlet k = 12 / (a - 1)\nlet U = {a, 2b, k}\n"
      "let f(n) = sum(n + i for i in 1..2)\n";
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = 20 * setting("NIMPROVE_TRIALS", 200);
  unsigned answered = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::vector columns{expanded(random, "N, F", 3)};
    const lang::Theory theory = lang::read_theory({"t.thm", head}, {}, columns);
    const std::vector terms{theory.columns[0].value, theory.columns[1].value};
    exact::Compiled compiled(theory.tree, terms, {});
    exact::Evaluator evaluator(theory.tree, {});
    for (int round = 0; round < 4; ++round) {
      const lang::Instance instance{random() % 8, random() % 8, 1 + random() % 63};
      compiled.start(instance);
      evaluator.start(instance);
      for (std::size_t i = 0; i < terms.size(); ++i) {
        const auto quick = compiled.value(i);
        if (!quick) continue;
        ++answered;
        BOOST_TEST_CONTEXT(theory.columns[i].title << " at " << exact::describe(theory, instance)) {
          BOOST_CHECK_NO_THROW(BOOST_CHECK(*quick == (i == 0                         ? evaluator.number(*terms[i])
                                                      : evaluator.formula(*terms[i]) ? 1
                                                                                     : 0)));
        }
      }
    }
  }
  BOOST_CHECK_GT(answered, 4 * trials);
}

BOOST_AUTO_TEST_CASE(a_batch_passes_only_what_the_evaluator_passes) {
  using enum exact::Batch::Outcome;
  const std::string head =
      "params a, b\nlet v = 3\nlet k = 12 / (a - 1)\nlet T = {b + 1, 3, a + b}\nlet U = {a, 2b, k}\n"
      "let f(n) = sum(n + i for i in 1..2)\n";
  constexpr int side = 9;
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = 10 * setting("NIMPROVE_TRIALS", 200);
  std::map<exact::Batch::Outcome, unsigned> counts;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::vector columns{
        expanded(random, "F", 1) + ", " +
        expanded(random,
                 std::array{"F implies F", "N < N", "N = b", "divides(2, N)", "F or (G).period > N"}.at(trial % 5), 2)};
    const lang::Theory theory = lang::read_theory({"t.thm", head}, {}, columns);
    const lang::Expr &constraint = *theory.columns[0].value, &statement = *theory.columns[1].value;
    const auto batch = exact::Batch::of(std::array{&constraint}, statement, 2, {});
    if (batch == nullptr) continue;
    exact::Evaluator evaluator(theory.tree, {});
    const auto outcome_at = [&](const lang::Instance& instance) {
      evaluator.start(instance);
      const auto is_true = [&](const lang::Expr* each) { return evaluator.formula(*each); };
      if (!is_true(&constraint)) return excluded;
      if (!std::ranges::all_of(lang::premises(statement), is_true)) return irrelevant;
      return is_true(&lang::conclusion(statement)) ? holds : open;
    };
    std::vector<exact::Batch::Outcome> first;
    on_each_target([&] {
      for (int a = 0; a < side; ++a) batch->add(lang::Instance{a, 0}, side);
      const auto outcomes = batch->decide();
      if (first.empty()) first.assign(outcomes.begin(), outcomes.end());
      BOOST_REQUIRE(std::ranges::equal(first, outcomes));
    });
    for (int i = 0; const exact::Batch::Outcome found : first) {
      const lang::Instance instance{i / side, i % side};
      ++i, ++counts[found];
      if (found == open) continue;
      BOOST_TEST_CONTEXT(columns[0] << " at " << exact::describe(theory, instance)) {
        BOOST_REQUIRE_NO_THROW(BOOST_REQUIRE(outcome_at(instance) == found));
      }
    }
  }
  for (const auto outcome : {excluded, irrelevant, holds}) BOOST_CHECK_GT(counts[outcome], trials / 10);
}

BOOST_AUTO_TEST_CASE(a_batch_does_not_hide_the_least_counterexample) {
  // The period of {1, 4, 5} is 8, which divides no sum of two moves.
  check_cases(
      [](const std::string& text) { return exactly("params c, b, a\nassume 1 <= a < b < c\ngame {a, b, c}\n" + text); },
      {{"range c = 3..99\nclaim t: exists s in {a + b, a + c, b + c}: divides(period, s)", "refuted c=5 b=4 a=1"},
       {"range c = 3..99\nclaim t: period > 0 and (c, b, a) != (80, 41, 17)", "refuted c=80 b=41 a=17"}});
}

BOOST_AUTO_TEST_CASE(past_machine_integers_the_evaluator_takes_over) {
  check_cases([](const std::string& text) { return exactly("params a\n" + text); },
              {{"range a = 2^32 - 2..2^32\nclaim c: a * a > 0 and a^2 mod 2^64 != 0", "refuted a=4294967296"},
               {"range a = 2^63 - 2..2^63 + 2\nclaim c: a + 1 > a and a <= 2^63", "refuted a=9223372036854775809"},
               {"range a = 1..9\nclaim c: a / 2 * 2 = a", "holds"},
               {"range a = 1..99\nclaim c: sum(i for i in 1..a) = a(a + 1)/2", "holds"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
