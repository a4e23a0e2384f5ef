// A text gets its reader's meaning, or an error that shows the readings. Each refusal stands beside texts that look
// like it and must still be read.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

/// The lines follow these, in which a is 2 and b is 3.
void check_at_one_instance(Cases cases) {
  const std::string head = "params a, b\nrange a = 2\nrange b = 3\ngame {2, 5, 7}\n";
  check_cases([&](const std::string& lines) { return exactly(head + lines); }, cases);
}

void check_claims(Cases cases) {
  for (const auto& [formula, expected] : cases) check_at_one_instance({{"claim c: " + formula, expected}});
}

void check_assumptions(Cases cases) {
  for (const auto& [formula, expected] : cases)
    check_at_one_instance({{"assume " + formula + "\nclaim c: true", expected}});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(lang_two_readings)

BOOST_AUTO_TEST_CASE(two_conditions_are_not_multiplied) {
  const std::string both = "error: write 'a >= 1 and b >= 1', or else 'a >= 1 * b >= 1'";
  check_assumptions({{"a >= 1\n  b >= 1", both},
                     {"a >= 1  # the first\n\tb >= 1", both},
                     {"a >= 1 b >= 1", both},
                     {R"(a >= 1 \quad b >= 1)", both},
                     {R"($a \geq 1$ $b \geq 1$)", "error: two ways"},
                     {R"(a\geq1\;b\geq1)", "error: two ways"},
                     {"1 <= a b <= 9", "error: write '1 <= a and b <= 9'"},
                     {"a >= 1 (a + b) >= 1", "error: write 'a >= 1 and (a + b) >= 1'"},
                     {"a >= 1\n  -b <= 3", "error: write 'a >= 1 and -b <= 3', or else 'a >= 1 - b <= 3'"},
                     {"a >= 1 |a - b| <= 2", "error: two ways"},
                     {"a | 4 b | 12", "error: write 'a | 4 and b | 12'"},
                     {"a in 1..5\n  b in 1..5", "error: write 'a in 1..5 and b in 1..5'"},
                     {"a ≡ 2 b ≡ 0 (mod 3)", "error: two ways"},
                     {"0 < 2 a < 5", "holds"},
                     {"1 <= a * b <= 6 and 1 <= (a b) <= 6 and 0 < 2a < 3b", "holds"},
                     {"a <= b\n  <= 5", "holds"}});
  check_claims({{"a b = 6 and 10 = (a + b) a and 2 floor(b / 2) = 2", "holds"},
                {"(a + b)\n  (b - a) = 5", "holds"},
                {"\"0\"^a\n  \"1\" \\quad \"1\" = \"0011\"", "holds"},
                {"{i + j : i >= 1 j >= 1} = ℕ", "error: two ways"}});
}

BOOST_AUTO_TEST_CASE(a_label_or_a_missing_comma_is_no_factor) {
  check_claims({{R"(a = 2 \qquad (1))", "error: write '2', or else '2 * (1)'"},
                {"b = a    (1.5)", "error: two ways"},
                {"(a) b = 6", "error: write 'b', or else '(a) * b'"},
                {"{a b} = {6}", "error: write 'a, b', or else 'a * b'"},
                {"{1, a\n  b} = {1, 6}", "error: write 'a, b'"},
                {"max(a b) = 6", "error: write 'a, b'"},
                {"period(a) = 44", "error: write 'period', or else 'period * (a)'"},
                {"{1, a b} = {1, 6} and {a floor(b / 2)} = {2} and period(a + 1) = 66", "holds"}});
}

BOOST_AUTO_TEST_CASE(spaces_may_not_contradict_precedence) {
  check_claims({{"b/2 (a + 2) = 6", "error: write 'b / (2 (a + 2))', or else 'b / 2 * (a + 2)'"},
                {"1/2(a + 2) = 2", "error: two ways"},
                {"a+b mod 2 = 1", "error: write '(a + b) mod 2', or else 'a + (b mod 2)'"},
                {"b + 1 mod 2 = 0", "error: write '(b + 1) mod 2'"},
                {"7 mod a+1 = 1", "error: write '7 mod (a + 1)', or else '(7 mod a) + 1'"},
                {"b+1 / 2 = 2", "error: two ways"},
                {"2^2a = 16", "error: write '2^(2a)', or else '2^2 * a'"},
                {"12/2a = 3 and 1/2a = 1/4 and a + b mod 2 = 3 and a+b/3 = 3 and a^2b = 12 and 2²a = 8", "holds"}});
}

BOOST_AUTO_TEST_CASE(a_remainder_may_be_a_congruence) {
  check_claims({{"b = 1 mod 2", "error: write 'b ≡ 1 (mod 2)', or else 'b = (1 mod 2)'"},
                {"b != -1 mod 4", "error: write 'b ≢ -1 (mod 4)'"},
                {"1 = b mod 2 and 7 mod a = 1 and b mod 2 = 1 mod 2 and 1 = (7 mod a)", "holds"}});
}

BOOST_AUTO_TEST_CASE(chains_of_arrows_and_sets) {
  check_claims({{"a = 1 implies b = 1\n  and a = 2 implies b = 2",
                 "error: write '(a = 1 implies b = 1) and (a = 2 implies b = 2)'"},
                {"a = 1 implies b = 1 and a = 2 iff b = 2", "error: two ways"},
                {"a = 2 ⇒ a > 5 ⇒ a > 3", "error: write '(a = 2 ⇒ a > 5) and (a > 5 ⇒ a > 3)'"},
                {"a != b != 2a - 2", "error: and a != 2a - 2"},
                {"{1} ∪ {2} ∩ {2} = {2}", "error: write '({1} ∪ {2}) ∩ {2}', or else '{1} ∪ ({2} ∩ {2})'"},
                {"a = 2 implies b = 3 implies 0 != a != 1", "holds"},
                {"a = 2 implies b = 3 and forall x: x < 1 implies x = 0", "holds"}});
}

BOOST_AUTO_TEST_CASE(commas_between_conditions) {
  check_assumptions({{"1 <= a, b <= 5", "error: write '1 <= a and b <= 5', or else '1 <= a <= 5 and 1 <= b <= 5'"},
                     {R"($1 \leq a, b \leq 5$)", "error: two ways"},
                     {"true and 5 > a, b > 0", "error: two ways"},
                     {"0 < a, b in ℕ", "error: two ways"},
                     {"a = 1, b = 2 or a = 2, b = 3", "error: write '(b = 2 or a = 2), b = 3'"},
                     {"1 <= a, 1 <= b, a >= 1, b >= 1", "holds"},
                     {"a < b, b < 5, b = 3 or b = 4", "holds"}});
  check_claims({{"{i + j + k : i < j, k < 2} = ℕ", "error: whether the bound applies to 'j'"},
                {"{x : x = 1 or x = 2, x > 1} = {2}", "error: two ways"},
                {"{i + j : i < a, j < b} = 0..3", "holds"}});
}

BOOST_AUTO_TEST_CASE(a_condition_among_binders_is_no_variable) {
  check_claims({{"forall n >= 2: exists k >= 1, n > k: n = 2k", "error: as in 'exists k: n > k and F'"},
                {"exists k < 3, a > k: true", "error: 'a' already has a meaning"},
                {"forall x in 1..3, x > 2: x = 3", "error: 'x' already has a meaning"},
                {"forall n >= a, b: n >= 2", "error: 'b' already has a meaning"},
                {"exists k >= 1, period < k: k < 5", "error: 'period' already has a meaning"},
                {"forall a, b: a + b >= a", "holds"},
                {"exists p >= 1, N >= 0: p + N = 1", "holds"}});
}

BOOST_AUTO_TEST_CASE(a_variable_that_is_written_after_its_use_is_not_hidden) {
  const std::string taken = "error: already has a meaning";
  check_claims({{"{2n : n in 0..9, exists k >= 1, n > k: k = 5} = {}", taken},
                {"{(n, 0) : n in 0..9, exists k >= 1, n > k: k = 5} = {}", taken},
                {"{2n : n in 0..9, exists k >= 1, j > k: j = n and k = 7} = {16, 18}", "holds"}});
  check_cases([](const std::string& game) { return exactly("game " + game + "\nclaim c: g(2) = 0"); },
              {{"{s in 1..x : exists k in 1..9, x > 2k: s = k} at x", taken},
               {"{s in 1..x : (s, 3) in {(k, x) for k in 1..9, x > k}} at x", taken},
               {"(x) to (if exists j in 1..9, k > j: j = 5 then x - k else 0) for 1 <= k <= x", taken},
               {"(x) to x - k for k in 1..3, period < k", taken},
               {"{s in 1..x : exists k in 1..9: x > 2k and s = k} at x", "holds"}});
}

BOOST_AUTO_TEST_CASE(a_rule_without_its_to_is_no_factor) {
  const std::string missing = "error: begin the line with 'to'";
  check_cases([](const std::string& rules) { return exactly("game (x)\n  " + rules + "\nclaim c: g(3) = 0"); },
              {{"to x - k for k in 1..2\n  x - 5", missing},
               {"to x - 1 where x > 2\n  x - 2", missing},
               {"where x != 9\n  x - 1\n  to x - 2", missing},
               {"to x - k for k in 1..2\n  to x - 5", "holds"},
               {"to x - k for k in 1..2\n  * 1", "holds"}});
}

BOOST_AUTO_TEST_CASE(dashes_and_separators_in_numbers) {
  check_claims({{"3 not in {1–5}", "error: write '1..5', or else '1 - 5'"},
                {"3 not in {1-5}", "error: write '1..5'"},
                {"3 not in {1 – 5}", "error: write '1..5'"},
                {"max{a–b} = 3", "error: write 'a..b'"},
                {"{1,024} = {1, 24}", "error: write '1024', or else '1, 24'"},
                {"forall x < 1.000: x = 0", "error: write '1000', or else '1'"},
                {"{b – a, b-a} = {1} and g(b–1) = 1 and {1,200} = {200, 1} and 1.414 < 2", "holds"}});
  check_cases([](const std::string& text) { return exactly(text); },
              {{"params a\nrange a = 1–5\nclaim c: true", "error: write '1..5'"}});
}

BOOST_AUTO_TEST_CASE(no_negative_member_vanishes) {
  const std::string written = "error: a set holds natural numbers only, so";
  const std::string computed = "error: a set holds natural numbers only, but this is -3";
  check_claims({{"forall e in {-1, 1}: a + e > a", written},
                {"forall i in -2..2: a + i >= a", written},
                {"|{-a, a}| = 1", written},
                {"forall x: x in {-1, 1} implies x = 1", written},
                {"forall e in {a - 5, 1}: e > 0", computed},
                {"sum(i for i in a - 5..a) = 3", computed},
                {"sum(i for a - 5 <= i <= a) = 3", computed},
                {"{a - 5, 3} = {3}", computed},
                {"{a - 5, 3} + 4 = {7}", computed},
                {"{n - 3 : n >= 0} = ℕ", computed},
                {"a - 3 not in {n^2 - 3 : n >= 0}", computed},
                {"{6 - 9n : n >= 0} = {6}", computed},
                {"{x - y : x in {1, 5}, y in {4}} = {1}", computed},
                {"a - 5 not in {x - y : x in {1, 5}, y in {4}}", computed},
                {"(a - 5) * {1} = ∅", computed},
                {"forall i: -2 <= i <= 2 implies i >= 0", "error: cannot start below 0"}});
  check_assumptions({{"-5 <= a <= 5", "error: cannot start below 0"}, {"a > -1", "holds"}});
  check_at_one_instance({{"let S = {-1, 1}\nclaim c: true", written}, {"let S = {a - 5}\nclaim c: -3 in S", computed}});
}

BOOST_AUTO_TEST_CASE(integers_are_compared_as_integers) {
  check_claims({{"(-1)^b in {-1, 1} and a - b in -2..2 and a - 5 in {b - 6} and a - 5 not in {-1, 0..3}", "holds"},
                {"(a - b) / 2 not in -1..1", "holds"},
                {"min({a - 5, 3}) = -3 and max({a - 5}) = -3", "holds"}});
  check_cases([](const std::string& text) { return for_all("params a\ntheorem t: " + text); },
              {{"(-1)^a in {-1, 1}", "proved"},
               {"min({a - 5, 3}) >= 0", "refuted a=0"},
               {"forall e in {a - 5, 3}: e >= 0", "error: but this is -5"},
               {"{n * (a + 1) - 1 : n >= 0} ⊆ ℕ", "error: but this is -1"},
               {"a >= 5 implies forall e in {a - 5, 3}: e >= 0", "proved"},
               {"{2n - 1 : n >= 1} = {x : odd(x)}", "proved"}});
}

BOOST_AUTO_TEST_CASE(negative_members_are_dropped_where_they_cannot_matter) {
  check_claims({{"{1, 5} - 2 = {3} and P - 1 = {x : x + 1 in P}", "holds"},
                {"3 in {a - 5, 3} and ℕ & {a - 5, 3} = {3} and (a - 5..a) & P = {0, 1}", "holds"},
                {"ℕ & {x - y : x in {1, 5}, y in {4}} = {1} and ℕ & {n - 3 : n >= 0} = ℕ", "holds"},
                {"{0} ⊆ a - 5..a and count(a - 5..a, 0, 9) = 3 and mex(a - 5..a) = 3", "holds"},
                {"forall x: exists y in x - 9..x: y in P", "holds"},
                {"forall x > a - 5: x >= 0", "holds"}});
}

BOOST_AUTO_TEST_CASE(n_may_be_the_natural_numbers) {
  const std::string refused = "error: 'N' may be the natural numbers, or the N-positions";
  check_claims({{"∀n ∈ N: g(n) ≥ 1", refused},
                {R"(exists k in N \ {0}: k = a)", refused},
                {"forall n in N & 0..9: g(n) > 0", refused},
                {"{3n for n in N} != P", refused},
                {"3 in {3n : n >= 1, n in N}", refused},
                {"3 in {x : odd(x), x in N}", refused},
                {"P != 2N", refused},
                {"P != N ∪ {0}", refused},
                {"a in N implies g(a) > 0", refused},
                {"a in N and forall x: x in N iff g(x) > 0", "holds"},
                {R"(forall x in \mathcal{N}: g(x) > 0)", "holds"},
                {"forall y in {x where x in N}: g(y) > 0", "holds"}});
  check_assumptions({{"a in N", refused}});
  check_at_one_instance({{"let H = game {a}\nclaim c: forall x in H.N: H.g(x) > 0", "holds"},
                         {"let N = 1..9\nclaim c: forall n in N: n > 0", "holds"}});
}

BOOST_AUTO_TEST_CASE(more_forms_that_are_pasted) {
  const std::string refused = "error: two ways";
  check_assumptions({{"a >= 1\n  * b >= 2", "error: write 'a >= 1 and b >= 2', or else 'a >= 1 * b >= 2'"},
                     {"b = 1 mod 2a + 1", "error: write 'b ≡ 1 (mod 2a + 1)', or else 'b = (1 mod 2a) + 1'"},
                     {"a = (-1) mod 3", refused},
                     {"a^2 = b^2 mod 5", refused},
                     {"b = 2a +- 1", refused},
                     {"-b/2 <= a <= b", "error: cannot start below 0"},
                     {"a = 2 or a = -1", "error: cannot start below 0"},
                     {"a/2 in N", "error: 'N' may be"},
                     {"b >= 1a, a >= 1, 1 <= a < b, period in {22}", "holds"}});
  check_claims({{R"(a > 0 /\ b = 0)", "refuted a=2 b=3"},
                {R"(a = 0 \/ b = 3)", "holds"},
                {R"(1 in ℕ+ \ {1})", "error: the positive numbers"},
                {"forall n: exists k: n = 3k implies n in N", "error: write '(exists k: n = 3k) implies n in N'"},
                {"a >= 5 ⇒ a ∈ P ⇔ 3 | a", "error: write 'a >= 5 implies (a ∈ P ⇔ 3 | a)'"},
                {"(-1)^2a = a", refused},
                {"forall x >= -3: x >= 0", "error: cannot start below 0"},
                {"forall x in (0..10) ∩ N: x != 4", "error: 'N' may be"},
                {"{a, 5-a} = {2, 3} and 10 // 3 * 3 + 10 % 3 = 10 and disjoint({a - 3, a}, P)", "holds"}});
}

BOOST_AUTO_TEST_CASE(no_guard_is_passed_by) {
  const std::string computed = "error: a set holds natural numbers only, but this is -";
  check_claims({{"min({t - s : s in {2, 5}, t in {2, 5}}) = 0", computed},
                {"0 not in {t - s : s in {2, 4}, t in {2, 4}} + 2", computed},
                {"forall x in a - 5..a: (if x < 0 then 9 else g(x)) <= 2", computed},
                {"forall x in a - 5..a: x >= 0 and g(x) < 3", computed},
                {"count(a - 5..a, a - 5, a + 1) = 3", computed},
                {"forall x: x - 6 in {6n - i : n >= 1, i in 1..2} implies x mod 6 >= 4", "holds"}});
  check_cases([](const std::string& text) { return for_all(text); },
              {{"params a\ntheorem t: 0 not in {a - i - j : i < 2, j < 2} + 2", computed},
               {"game {2, 3} sink\ntheorem t: forall x >= 1: x in N iff (x - 2 in P or x - 3 in P)", "proved"},
               {"game {1, 5} after \"PPNPP\"\ntheorem t: -1 in P and -3 in N", "proved"},
               {"game {2, 3} sink\ntheorem t: P & {2 - 3} = ∅", computed}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
