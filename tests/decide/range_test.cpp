#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::test {
namespace {

std::string instances(const std::string& head) {
  const lang::Theory theory = theory_of(head + "\nclaim c: true");
  return std::to_string(decide::Verifier(theory, with_engine(decide::Engine::exact))
                            .decide(0, sweep::Scope::range)
                            .counts.instances.value_or(0));
}

void check_both_engines(Cases cases) {
  check_cases([](const std::string& text) { return exactly(text); }, cases);
  check_cases([](const std::string& text) { return by_z3(text); }, cases);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(decide_range)

BOOST_AUTO_TEST_CASE(bounds_come_from_anywhere) {
  check_cases(instances, {{"params a, b, c\nassume 1 <= a < b < c\nrange c = 1..20", "1140"},
                          {"params a, b\nrange a = 1..b\nrange b = 1..4", "10"},
                          {"params a, b\nassume max(a, b) < 5", "25"},
                          {"params a, b\nassume a * b <= 6 and a >= 1 and b >= 1", "14"},
                          {"params a\nassume 2^a <= 100", "7"},
                          {"params a\nassume (a/10)^2000 < 1/10^1500 and a < 9", "2"},
                          {"params a, b\nassume a < b and 2b < a + 6", "6"},
                          {"params a\nassume a in {1, 10^9, 10^20}", "3"},
                          {"params d\nassume divides(d, 12)", "6"},
                          {"params a, b\nlet s = a + b\nassume s = 10^12 and a < 3", "3"},
                          {"params a, b\nassume b mod a = 0\nassume a > 0\nrange a = 0..2, b = 0..3", "6"}});
}

BOOST_AUTO_TEST_CASE(bad_ranges) {
  check_both_engines({{"params a, b\nrange a = 1..3\nassume b > a\nclaim c: true",
                       "error: 1:11: error: the range of 'b' is unbounded"},
                      {"params a\nrange a = 5..2\nclaim c: true", "error: 2:11: error: this range is backwards"},
                      {"params a\nrange a = 1..inf\nclaim c: true", "error: a range must be bounded"},
                      {"params a\nrange b = 1..2\nclaim c: true", "error: 'b' is not a parameter"}});
}

BOOST_AUTO_TEST_CASE(vacuous_is_no_pass) {
  check_both_engines({{"params a\nrange a = 1..9\nassume a > 9\nclaim c: false", "vacuous"},
                      {"params a\nrange a = 1..9\nassume gcd(2a, 4a) = 1\nclaim c: false", "vacuous"},
                      {"params a\nrange a = 1..9\nclaim c: a > 9 implies false", "vacuous"},
                      {"params a\nrange a = 1..9\nclaim c: a > 5 implies a < 3 implies false", "vacuous"},
                      {"params a\nrange a = 1..9\nclaim c: a > 8 implies a = 9", "holds"}});
  check_cases([](const std::string& text) { return for_all(text); },
              {{"params a\nassume 2a = 7\ntheorem t: false", "vacuous"},
               {"params a\ntheorem t: a mod 4 = 1 and a mod 2 = 0 implies false", "vacuous"},
               {"params a\ntheorem t: a mod 10^9 = 10^9 - 1 implies a > 5", "proved"}});
}

BOOST_AUTO_TEST_CASE(the_least_instance_that_errs_or_refutes_decides) {
  const std::string head = "params a\nrange a = 0..300\n";
  check_both_engines(
      {{head + "claim c: 1 / (a - 200) != 0 and a < 250", "error: division by zero (in 'c' at a = 200)"},
       {head + "claim c: 1 / (a - 200) != 0 and a < 150", "refuted a=150"},
       {head + "claim c: a != 200 implies 1 / (a - 200) != 0", "holds"},
       {head + "assume 1 / (a - 200) != 0\nclaim c: true", "error: at a = 200"},
       {head + "assume 100 / abs(a - 200) < 0.51\nclaim c: true", "error: at a = 200"},
       {head + "game {250 - a}\nclaim c: forall x: g(x) <= 1", "error: but this gives 0 (in 'c' at a = 250)"},
       {head + "game {1}\nclaim c: forall x: g(x + 280 - a) <= 1",
        "error: the heap -1 is negative (in 'c' at a = 281)"}});
}

BOOST_AUTO_TEST_CASE(results_do_not_depend_on_the_number_of_threads) {
  decide::Options options = with_engine(decide::Engine::exact);
  for (const unsigned jobs : {1U, 2U, 7U}) {
    options.jobs = jobs;
    BOOST_CHECK_EQUAL(
        outcome(
            "params d, c, b, a\nassume 1 <= a < b < c < d <= 30\ngame {a, b, c, d}\nclaim c: period = outcome_period",
            sweep::Scope::range, options),
        "refuted d=14 c=11 b=6 a=4");
  }
}

BOOST_AUTO_TEST_CASE(an_instance_past_a_limit_is_named_and_the_sweep_goes_on) {
  decide::Options options = with_engine(decide::Engine::exact);
  options.limits.max_heap = 200'000;
  const std::string head = "params s\nrange s = 115..116\ngame (if s = 115 then {3, 24, 91, 112, s} else {1})\n";
  check_has(outcome(head + "claim c: period > 0", sweep::Scope::range, options),
            "unknown: at s = 115: no period found in the first 200000 heaps");
  BOOST_CHECK_EQUAL(outcome(head + "claim c: period > 2", sweep::Scope::range, options), "refuted s=116 or less");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
