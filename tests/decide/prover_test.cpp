#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

std::string prove(const std::string& text) { return for_all(text); }

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_prover)

BOOST_AUTO_TEST_CASE(formulas_for_nim_values_in_each_convention) {
  const std::string head = "params a\nassume a >= 1\n";
  check_cases(
      prove,
      {{head + "game {a, 2a}\ntheorem t: forall x: g(x) = floor(x / a) mod 3", "proved"},
       {head + "game {a, 3a, 4a}\ntheorem t: sequence = ((\"0\"^a \"1\"^a)^2 \"2\"^a \"3\"^a \"2\"^a)^inf", "proved"},
       {head + "game {a} misere\ntheorem t: forall x: g(x) = 1 - floor(x / a) mod 2", "proved"},
       {head + "game {a, 2a} misere\ntheorem t: P = {x where a <= x mod 3a < 2a}", "proved"},
       {head + "game {a, 2a} sink\ntheorem t: forall x: g(x) = ceil(x / a) mod 3", "proved"},
       {head + "game {a, 2a} sink\ntheorem t: forall x: g(x) = floor(x / a) mod 3", "refuted a=2 x=1"},
       {head + "game {1, 2a}\ntheorem t: starts_with(\"01\"^a \"2\")", "proved"},
       {"params a, b\nassume 1 <= a <= b <= 2a\ngame {a, b}\n"
        "theorem t: sequence = (\"0\"^a \"1\"^a \"2\"^(b - a))^inf",
        "proved"},
       {"params a, h\nassume a >= 1\ngame {a, (2h + 1)a}\ntheorem t: forall x: g(x) = floor(x / a) mod 2", "proved"},
       {"params a, h, r\nassume h >= 1 and r < a\ngame {a, 2h*a + r}\n"
        "theorem t: sequence = ((\"0\"^a \"1\"^a)^h \"0\"^r \"2\"^(a - r) \"1\"^r)^inf",
        "proved"}});
}

BOOST_AUTO_TEST_CASE(bracket_sets) {
  const std::string head = "params a, b, c\nassume a >= 1 and b >= 1 and c >= 1\n";
  check_cases(
      prove,
      {{head + "theorem t: {n + a floor(n / a) for n >= 0} = {x where x mod 2a < a}", "proved"},
       {head + "theorem t: {a*n + b for n >= 1} = {x where x > b and divides(a, x - b)}", "proved"},
       {head + "theorem t: {2 floor(n / a) for n >= 0} = {x where x mod 2 = 0}", "proved"},
       {head +
            "let W = {2n + 2 floor(n / a) + 3 floor(n / b) + c floor(n / c) for n >= 0}\ntheorem t: disjoint(W, W + 1)",
        "proved"},
       {head + "let W = {n + floor(n / a) + floor(n / b) + floor(n / c) for n >= 0}\n"
               "theorem t: density(W) = 1 / (1 + 1/a + 1/b + 1/c)",
        "proved"},
       {head + "theorem t: forall x: x mod a = 0 iff exists n: x = a*n", "proved"},
       {head + "theorem t: forall x: (exists n: x = n and x + 1 in {n for k >= 0}) or x < 3",
        "refuted a=1 b=1 c=1 x=3"},
       {head + "theorem t: forall x: x mod a = x mod (a*b) mod a and (x mod (a*b*c) + 1) mod (b*c) = (x + 1) mod (b*c)",
        "proved"},
       {head + "theorem t: disjoint({n^2 for n >= 2}, {2, 3, 5})", "proved"},
       {head + "let W = {n + a floor(n / a) for n >= 0}\ntheorem t: count(W + 2a, 0, 2a) = a", "refuted a=1 b=1 c=1"}});
}

BOOST_AUTO_TEST_CASE(quotients_by_different_divisors_are_related) {
  check_cases(prove, {{R"(params k, d
                          assume k >= 2 and d >= 1
                          game {2d, 5d, (7k + 4)d}
                          let B = "0"^d "2"^d "1"^d
                          let A = "0"^(2d) "1"^(2d) B
                          theorem t: sequence = A^k "0"^(2d) "1"^(2d) "2"^(2d) "3"^d (B B A^k)^inf)",
                       "proved"},
                      {R"(params a, k
                          assume a >= 1 and k >= 1
                          game {a, 2a, 3k*a}
                          let W = {n + 2a floor(n / a) + a floor(n / (k*a)) for n >= 0}
                          theorem t: classes(W, W + a, W + 2a, {x where x mod (3k + 1)a >= 3k*a}))",
                       "proved"}});
}

BOOST_AUTO_TEST_CASE(statements_rest_on_earlier_ones_and_on_their_own_parts) {
  const std::string head = "params a\nassume a >= 1\ngame {a, 2a}\n";
  const std::string values = "(forall x: g(x) = floor(x / a) mod 3)";
  check_cases(prove,
              {{head + "theorem t: " + values + " and forall x, k: g(x + 3a*k) = g(x)", "proved"},
               {head + "theorem v: " + values + "\ntheorem t: forall s in {a, 2a}: disjoint(P, P + s)", "proved"},
               {head + "theorem v: " + values + "\ntheorem t: divides(period, 3a) and preperiod = 0", "proved"},
               {head + "theorem v: " + values + "\ntheorem t: period = 3a", "proved"},
               {head + "theorem v: " + values + "\ntheorem t: period = 6a", "refuted a=1"},
               {head + "theorem v: a > 5 implies " + values + "\ntheorem t: a > 9 implies g(a) = 1", "proved"},
               {head + "theorem v: a = 1 implies P = {3n for n >= 0}\ntheorem t: g(1) != 0", "refuted a=2"},
               {head + "theorem t: forall x: g(x + 3a) = g(x)", "proved"}});
  const std::string distant = head + "theorem t: forall x, k: g(x + 3a*k) = g(x)";
  check_has(outcome(distant, decide::Scope::all, only_method("arithmetic")), "state them first");
  BOOST_CHECK_EQUAL(outcome(distant, decide::Scope::all, with_engine(decide::Engine::z3)), "proved");
}

BOOST_AUTO_TEST_CASE(distant_counterexamples_are_found_and_least) {
  const std::string additive = proof_file("additive.thm");
  const std::string far =
      replaced(additive, "a < δ < 2a and gcd(a, δ) = 1", "a < δ and (δ < 2a or a >= 10^9 and δ < 3a)");
  BOOST_CHECK_EQUAL(for_all(far, "partition"), "refuted a=1000000000 delta=2000000001 x=999999999");
  BOOST_CHECK_EQUAL(for_all(far, "p_positions"), "refuted a=1000000000 delta=2000000001 x=4000000000");
  BOOST_CHECK_EQUAL(for_all(replaced(additive, "P = W0", "P = W0 \\ {x where x >= 10^15}"), "p_positions"),
                    "refuted a=2 delta=3 x=1000000000000000");
  const std::string head = "params a\nassume a >= 1\ngame {a, 2a}\n";
  check_cases(
      prove,
      {{"params a, b\ntheorem t: a * b != 391 or a < 2 or b < 2", "refuted a=17 b=23"},
       {"params a\ntheorem t: a < 10^30", "refuted a=1000000000000000000000000000000"},
       {head + "theorem t: forall x: g(x) = floor(x / min(a, 10^9 - 1)) mod 3", "refuted a=1000000000 x=999999999"},
       {head + "theorem t: sequence = (\"0\"^a \"1\"^a \"2\"^a)^(10^15) (\"0\"^a \"2\"^a)^inf",
        "refuted a=1 x=3000000000000001"},
       {head + "theorem v: forall x: g(x) = floor(x / a) mod 3\ntheorem t: forall x: g(x + min(3a, 3 * 10^9)) = g(x)",
        "refuted a=1000000001 x=0"},
       {"params a\nassume a = 10^12\ngame {a}\ntheorem t: (forall x: g(x) = (if x = 5a then 0 else floor(x / a) mod "
        "2)) and "
        "forall x: x = 2a implies g(x + 3a) = 0",
        "refuted a=1000000000000 x=5000000000000 or less"},
       {head + "theorem t: 1 / (a - 10^9) != 0", "error: at a = 1000000000"}});
}

BOOST_AUTO_TEST_CASE(outside_the_fragment_the_term_is_named) {
  check_cases(prove, {{"params a\ntheorem t: (a + 2)^a > a",
                       "unknown: '(a + 2)^a' (t.thm:2:12) is outside the provable fragment"},
                      {"params a\ntheorem t: a^32 + 1 > a", "unknown: too many terms"},
                      {"params a\ntheorem t: xor(a, lcm(a, 1)) = 0", "unknown: 'xor(a, lcm(a, 1))'"},
                      {"params a\ngame {1..(a + 2)^a}\ntheorem t: g(0) = 0", "unknown: '(a + 2)^a'"},
                      {"params a\ngame {a + 1}\ntheorem t: remoteness(0) = 0", "unknown: 'remoteness(0)'"},
                      {"params a\ntheorem t: 2^a < 1000", "refuted a=10"},
                      {"params a\nassume a < 9\ntheorem t: 2^a > a", "proved"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
