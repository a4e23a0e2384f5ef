// Each proof rule against brute force. A pattern has choices such as «1¦2». With the first of each it is a theorem that
// needs the rule. With others it is mostly false, and may be proved only if no small instance breaks it.

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

const std::string two_numbers = "params a, b\nassume a >= 1 and b >= 1\nrange a = 1..7\nrange b = 1..7\n";
const std::string coprime = two_numbers + "assume gcd(a, b) «= 1¦<= 2¦!= 3»\n";
const std::string bracket =
    "params a\nassume a >= 2\nrange a = 2..7\nlet w(n) = n + a * floor(n / a)\n"
    "let W = {w(n) for n >= 0}\n";
const std::string three_moves = "params a, b, c\nassume 1 <= a < b < c\nrange c = 3..9\ngame {a, b, c}\n";

/// The pattern with the first of each choice, and then with each other one in turn.
std::vector<std::string> variants_of(const std::string& pattern) {
  const std::string_view open = "«";
  const std::string_view bar = "¦";
  const std::size_t start = pattern.find(open);
  if (start == std::string::npos) return {pattern};
  const std::size_t end = pattern.find("»");
  const std::vector<std::string> tails = variants_of(pattern.substr(end + open.size()));
  std::vector<std::string> all;
  for (std::size_t from = start + open.size(); from < end;) {
    const std::size_t to = std::min(pattern.find(bar, from), end);
    const std::string head = pattern.substr(0, start) + pattern.substr(from, to - from);
    for (std::size_t i = 0; i < (from == start + open.size() ? tails.size() : 1); ++i) all.push_back(head + tails[i]);
    from = to + bar.size();
  }
  return all;
}

/// Z3 is not allowed the search of small instances, which would hide a wrong proof that came after it. A false
/// neighbour must be refuted or fall outside the fragment: running out of time or effort would show nothing.
void check_rule(const std::string& header, const std::string& pattern) {
  const std::vector<std::string> files = variants_of(header + "theorem t: " + pattern);
  decide::Options options = with_engine(decide::Engine::z3);
  options.excluded_methods = {"small_cases", "arithmetic_by_instance"};
  BOOST_CHECK_MESSAGE(outcome(files.front(), sweep::Scope::all, options) == "proved", files.front());
  BOOST_CHECK_MESSAGE(exactly(files.front()) == "holds", files.front() << "\n" << exactly(files.front()));
  int false_ones = 0;
  for (const std::string& file : files) {
    if (exactly(file) == "holds") continue;
    ++false_ones;
    const std::string found = outcome(file, sweep::Scope::all, options);
    BOOST_CHECK_MESSAGE(found != "proved" && !has(found, "internal error") && !has(found, "--timeout"), file << "\n"
                                                                                                             << found);
  }
  BOOST_CHECK_MESSAGE(false_ones > 0, pattern);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_rules)

BOOST_AUTO_TEST_CASE(indices_of_a_bracket_set) {
  check_rule(bracket, "forall m, n: w(m) - w(n) != «a¦a + 1¦a - 1¦2a»");
  check_rule(bracket, "forall x: x not in W implies exists n: x - w(n) = «a¦a + 1¦a - 1»");
  check_rule(bracket, "{w(n + 1) - w(n) for n >= 0} = {«1, a + 1¦1¦1, a¦1, 2, a + 1»}");
  check_rule(bracket, "forall m < 5a, n < 4: exists k: w(m) + «2a¦a» * n = w(k)");
  check_rule(bracket, "forall n < a: w(n) + w(a - 1 - n) = a - «1¦2»");
}

BOOST_AUTO_TEST_CASE(a_parameter_is_written_with_its_quotient_and_remainder) {
  const std::string divided = two_numbers + "let r = b mod 2a\nlet W = {n + (a + r) * floor(n / a) for n >= 0}\n";
  check_rule(divided, "«2a + r¦2a + r + 1¦2a + b» in W and a «not in¦in» W");
  check_rule(divided, "2a + r in W and r < 2a - «0¦1» and (b - a) mod 2a = if r «<¦<=» a then r + a else r - a");
  check_rule(divided, "0 in W and b / gcd(a, r) = 2 * (a / gcd(a, r)) * floor(b / 2a) + «r¦0¦a» / gcd(a, r)");
}

BOOST_AUTO_TEST_CASE(a_gcd_with_a_choice) {
  check_rule(two_numbers, "gcd(a, min(a, b)) = if a «<=¦>» b then «a¦b» else gcd(a, b)");
}

BOOST_AUTO_TEST_CASE(a_bracket_set_read_backwards) {
  check_rule(bracket, "forall x < 7a: x in W iff «7a - 1¦7a¦6a - 1» - x in W");
}

BOOST_AUTO_TEST_CASE(coprime_numbers) {
  check_rule(coprime, "forall n: divides(a, n * b) implies divides(«a¦b¦a * b», n)");
  check_rule(coprime, "forall i < a, j < «a¦a + 1»: (i * b) mod a = (j * b) mod a implies i = j");
  check_rule(coprime, "forall r < a: exists k < «a¦a - 1»: (k * b) mod a = r");
  check_rule(coprime, "forall r < a, s < b: exists n < «a * b¦a * b - 1»: n mod a = r and n mod b = s");
}

BOOST_AUTO_TEST_CASE(floors_and_remainders) {
  check_rule(two_numbers, "forall x: floor(floor(x / a) / b) = floor(«x¦(x + 1)» / (a * b))");
  check_rule(two_numbers, "forall x: floor((x mod «3a¦(3a + 1)¦2a») / a) = floor(x / a) mod 3");
  check_rule(two_numbers, "forall x: x^2 mod «4¦5¦8» < 2");
  check_rule(two_numbers, "(a^3 - a) mod «6¦4¦12» = 0");
}

BOOST_AUTO_TEST_CASE(counts_and_sums) {
  check_rule(bracket, "count({n where w(n) + 1 in W}, 0, «a¦2a¦a + 1») = a - «1¦0¦2»");
  check_rule(bracket, "count({n where w(n + 1) - w(n) = a + 1}, «0¦a», 3a) = «3¦2»");
  check_rule(bracket, "forall x: count(W, «x¦x - 1», x + «2a¦2a + 1») = a");
  check_rule(bracket, "forall k: sum(if w(n) + a in W then 1 else 0 for n in k..k + a - 1) = «0¦1»");
  check_rule(two_numbers, "sum(n for n in «0¦2¦-3»..a) = a * (a + «1¦0») / 2");
  check_rule(two_numbers, "sum(floor(n / a) for n in 0..a * b - «1¦0») = a * b * (b - 1) / 2");
  check_rule(two_numbers, "count({n where n mod a = 0}, «0¦1¦a * b + 5», a * b) = b");
}

BOOST_AUTO_TEST_CASE(induction_from_the_mex_rule) {
  check_rule(three_moves, "forall x: g(x) = 0 iff g(x + «a¦b¦c») = 1");
  check_rule(three_moves + "let Doubled = game {2a, 2b, «2c¦2c + 1»}«¦ misere¦ sink»\n",
             "forall x: Doubled.g(x) = g(floor(x / 2))");
  check_rule(three_moves +
                 "theorem pairing: forall x: g(x) = 0 iff g(x + a) = 1\n"
                 "let Misere = game {a, b, c} «misere¦sink»\n",
             "forall x: x in Misere.P iff g(x) = «1¦0»");
}

BOOST_AUTO_TEST_CASE(a_definition_is_both_hypothesis_and_goal) {
  // The term k * n + j^3 increases for the k of the goal, and not for that of the hypothesis.
  const std::string file = R"(params a
let A = forall k in {0, 1}:
  (k = 0 implies forall j: a != 1000 or j*(j - 1) = 0 or j*j in {k*n + j*j*j for n >= 0} or true)
  and (k = 1 implies forall x in {a}: x < 7)
theorem t: (a != 1000 or A) implies A)";
  check_has(for_all(file), "refuted a=7");
}

BOOST_AUTO_TEST_CASE(a_side_condition_meets_the_set_that_it_is_about) {
  BOOST_CHECK_EQUAL(for_all("params c\nassume c < 50\ntheorem t: (exists u, v: c = 3u + 5v) implies c != 7"), "proved");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
