// Theorems about families that follow Euclid's algorithm, with no word of their nim-values.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/brackets/one_instance.hpp"

namespace nimprove::test {
namespace {

const std::string additive_range = "params a, δ\nassume 1 <= a < δ < 2a and gcd(a, δ) = 1\nrange a = 2..9\n";
const std::string additive = additive_range + "game {a, a + δ, 2a + δ}";

/// The outcome of each statement, from one verifier, with the methods that decided them.
std::string all_outcomes(const std::string& text) {
  const lang::Theory theory = theory_of(text);
  decide::Verifier verifier(theory, {});
  std::string all;
  for (std::size_t i = 0; i < theory.statements.size(); ++i) {
    const decide::Result& result = verifier.decide(i, sweep::Scope::all);
    all += outcome(verifier, theory, i, sweep::Scope::all) + " by " +
           std::string(result.method ? result.method->name : "none") + "; ";
  }
  return all;
}

std::string lemma_of(const std::string& text) {
  const lang::Theory theory = theory_of(text);
  decide::Verifier verifier(theory, {});
  const decide::Result& result = verifier.decide(0, sweep::Scope::all);
  BOOST_REQUIRE_MESSAGE(result.evidence, result.reason);
  return std::get<decide::BracketProof>(*result.evidence).lemma->text;
}

BOOST_AUTO_TEST_SUITE(decide_brackets)

BOOST_AUTO_TEST_CASE(spikes_are_read_off_the_gaps_between_cold_heaps) {
  brackets::Values values(3000, 1);
  for (std::size_t n = 0; 5 + 2 * n + 7 * (n / 4) + 3 * (n / 6) < values.size(); ++n)
    values[5 + 2 * n + 7 * (n / 4) + 3 * (n / 6)] = 0;
  const std::optional<brackets::Description> found = brackets::fit_cold_heaps(values);
  BOOST_REQUIRE(found);
  BOOST_CHECK_EQUAL(brackets::Writer{}.set(*found, "n"), "{2 * n + 7 * floor(n / 4) + 3 * floor(n / 6) for n >= 0}");
  BOOST_CHECK(agrees(*found, {}, values));
  values[2000] = 1 - values[2000];
  BOOST_CHECK(!agrees(*found, {}, values) && !brackets::fit_cold_heaps(values));
}

BOOST_AUTO_TEST_CASE(the_additive_theorem_from_its_bare_statement) {
  BOOST_CHECK_EQUAL(all_outcomes(additive + "\ntheorem t: period = (3δ + a) a and preperiod = 0\n"
                                            "theorem u: density(P) = δ / (3δ + a)\n"
                                            "theorem v: density({x : g(x) = 3}) = a / (3δ + a)"),
                    "proved by brackets; proved by brackets; proved by brackets; ");
  for (const char* convention : {" misere", " sink"})
    BOOST_CHECK_EQUAL(all_outcomes(additive + convention + "\ntheorem t: period = (3δ + a) a"), "proved by brackets; ");
}

BOOST_AUTO_TEST_CASE(every_additive_game_falls_into_two_cases) {
  BOOST_CHECK_EQUAL(all_outcomes("params a, b\nassume 1 <= a < b\ngame {a, b, a + b}\nlet d = (b - a) mod 2a\n"
                                 "theorem t: period = if d <= a then a + 2b - d else a(2b - a + d) / gcd(a, d)"),
                    "proved by brackets; ");
}

BOOST_AUTO_TEST_CASE(a_false_statement_gets_its_least_counterexample) {
  BOOST_CHECK_EQUAL(for_all(additive + "\ntheorem t: period = (3δ + a) a + (if a > 300 and δ > a + 20 then 1 else 0)"),
                    "refuted a=301 delta=323");
}

BOOST_AUTO_TEST_CASE(a_guess_that_fails_past_the_samples_proves_nothing) {
  const std::string text =
      "params a, δ\nassume 1 <= a < δ < 3a and gcd(a, δ) = 1 and (δ < 2a or a > 1000)\ngame {a, a + δ, 2a + δ}\n"
      "range a = (1..900) \\ {g(0)}\ntheorem t: period = (3δ + a) a";
  const lang::Theory theory = theory_of(text);
  decide::Options options = with_engine(decide::Engine::z3);
  options.excluded_methods = {"arithmetic_by_instance", "small_cases"};
  decide::Verifier verifier(theory, options);
  // On the range the lemma is true. That must not count for all parameters.
  BOOST_CHECK_EQUAL(outcome(verifier, theory, 0, sweep::Scope::range), "holds");
  const decide::Result& result = verifier.decide(0, sweep::Scope::all);
  BOOST_CHECK(result.verdict == decide::Verdict::unknown && result.stopped_by() != Cause::timeout);
}

BOOST_AUTO_TEST_CASE(the_lemma_could_stand_in_the_file) {
  const std::string head =
      "params n, x\nassume n >= 1\nrange n = 1..9\nrange x = 1..20\nlet W = 3\nlet H = game {n, n + x, 2n + x}\n";
  const std::string lemma = lemma_of(head + "theorem t: n < x < 2n and gcd(n, x) = 1 implies H.period = (3x + n) n");
  check_has(lemma, "let W' = {n' + n * floor(n' / n) + (n + x) * floor(n' / x) for n' >= 0}\n");
  BOOST_CHECK_EQUAL(exactly(head + lemma), "holds");
  check_has(exactly(head + replaced(lemma, "else 3", "else 2")), "refuted");

  const std::string in_function = lemma_of(additive_range +
                                           "let F(m) = game {a, m, a + m}\n"
                                           "let f(m) = m > 3 implies F(a + δ).period = (3δ + a) a\ntheorem t: f(a)");
  check_has(in_function, "# G is the game at ");
  BOOST_CHECK(has(in_function, "# It assumes the condition at ") && !has(in_function, "m > 3"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
