// Holds the compiled code against the evaluator, on random expressions.
#include "verify/engines/exact/compiled.hpp"

#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::test {
namespace {

/// Expands N to a number, F to a formula, S to a set and G to a game.
std::string expanded(std::mt19937& random, std::string_view pattern, int depth) {
  using Choices = std::vector<std::string_view>;
  static const std::map<char, std::pair<Choices, Choices>> grammar{
      {'N',
       {{"a", "b", "v", "k", "0", "1", "2", "7", "(0-3)", "a", "b", "(2^62)", "3037000500"},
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
       {{"T", "U", "{}", "{a, b}", "(1..a)"},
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

BOOST_AUTO_TEST_CASE(past_machine_integers_the_evaluator_takes_over) {
  check_cases([](const std::string& text) { return exactly("params a\n" + text); },
              {{"range a = 2^32 - 2..2^32\nclaim c: a * a > 0 and a^2 mod 2^64 != 0", "refuted a=4294967296"},
               {"range a = 2^63 - 2..2^63 + 2\nclaim c: a + 1 > a and a <= 2^63", "refuted a=9223372036854775809"},
               {"range a = 1..9\nclaim c: a / 2 * 2 = a", "holds"},
               {"range a = 1..99\nclaim c: sum(i for i in 1..a) = a(a + 1)/2", "holds"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
