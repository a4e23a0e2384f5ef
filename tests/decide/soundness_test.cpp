// Statements that invite a wrong verdict, where one engine's result is the other's hypothesis.
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

std::string proved_for_all(const std::string& text) { return for_all(text); }

BOOST_AUTO_TEST_SUITE(decide_soundness)

BOOST_AUTO_TEST_CASE(an_established_statement_is_granted_only_where_its_encoding_means_it) {
  const auto period_8 = [](const std::string& premise, const std::string& where) {
    return "params a\nassume 1 <= a <= 9\ngame {a}\ntheorem values: " + premise +
           " implies forall x: g(x) = floor(x / 4) mod 2\ntheorem wrong: forall x: " + where +
           " implies g(x + 8) = g(x)";
  };
  check_cases(proved_for_all, {{period_8("min({a - 4, 2}) <= 0", "2 <= a <= 4"), "refuted a=3 x=1"},
                               {period_8("min({a - 4, 2}) <= 0", "a = 4"), "proved"},
                               {period_8("gcd({a - 4, 0}) = 1 and a != 5", "2 <= a <= 4"), "refuted a=3 x=1"}});
  // The shift drops a negative move, which the encoding of the game does not.
  const std::string shifted =
      "params a\nassume 1 <= a <= 9 and a != 4\ngame {a}\nlet H = game ({a, 9} - 4)\n"
      "theorem values: min(H.moves) <= 1 implies forall x: g(x) = floor(x / 5) mod 2\n"
      "theorem wrong: forall x: a <= 5 implies g(x + 10) = g(x)";
  BOOST_CHECK_EQUAL(for_all(shifted, "values"), "proved");
  BOOST_CHECK_EQUAL(for_all(shifted), "refuted a=2 x=0");
}

BOOST_AUTO_TEST_CASE(a_shift_drops_its_negative_members_in_both_engines) {
  check_cases(proved_for_all,
              {{"params a\ntheorem t: min({a, 6} - 4) = (if 4 <= a <= 5 then a - 4 else 2)", "proved"},
               {"params a\ntheorem t: a < 4 implies gcd({a, 10} - 4) = 6 and lcm({a, 7} - 4) = 3", "proved"},
               {"params a\ntheorem t: max({a, 6} - 4) >= 2", "proved"},
               {"params a\ntheorem t: gcd(a - 5) = abs(a - 5) and lcm(5 - a) >= 0 and min(a - 5) < a", "proved"},
               {"params a\ntheorem t: max({a, 1} - 4) >= 0", "error: at a = 0"}});
}

BOOST_AUTO_TEST_CASE(a_counterexample_behind_an_undecided_part_is_not_called_least) {
  const std::string open = "(exists n: n > 3 and n in primes and n + 7 in primes)";
  check_cases(proved_for_all,
              {{"theorem t: " + open + " and forall x: x > 0", "refuted x=0 or less"},
               {"theorem t: " + open + " and forall x: x != 5", "refuted x=5 or less"},
               {"theorem t: ((forall x: x != 1 or " + open + ") and forall x: x != 5) and forall x: x != 3",
                "refuted x=3 or less"},
               {"theorem t: ((forall x: 2^x > x) and forall x: x != 5) and forall x: x != 3", "refuted x=3"},
               {"theorem t: " + open + " and 1 > 2", "refuted"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
