#include "verify/base/number.hpp"

#include "tests/support/check.hpp"

namespace nimprove::test {

BOOST_AUTO_TEST_SUITE(lang_number)

BOOST_AUTO_TEST_CASE(nothing_overflows) {
  const Number most = INT64_MAX;
  const Number least = INT64_MIN;
  BOOST_CHECK_EQUAL((most + 1).str(), "9223372036854775808");
  BOOST_CHECK_EQUAL((least - 1).str(), "-9223372036854775809");
  BOOST_CHECK_EQUAL((-least).str(), "9223372036854775808");
  BOOST_CHECK_EQUAL((least / -1).str(), "9223372036854775808");
  BOOST_CHECK_EQUAL(gcd(least, 0).str(), "9223372036854775808");
  BOOST_CHECK_EQUAL((most * most).str(), "85070591730234615847396907784232501249");
  BOOST_CHECK_EQUAL(Number(UINT64_MAX).str(), "18446744073709551615");
  BOOST_CHECK((most + 1 - 1).is_small());
  BOOST_CHECK(least - 1 < least && most < most + 1);
}

BOOST_AUTO_TEST_CASE(division_rounds_down) {
  for (const Number& scale : {Number(1), nimprove::power(10, 30)}) {
    for (int top = -9; top <= 9; ++top) {
      for (const int bottom : {-4, -1, 1, 3}) {
        const Number quotient = floor_div(top * scale, bottom * scale);
        BOOST_REQUIRE(quotient <= Number(top) / bottom && Number(top) / bottom < quotient + 1);
        BOOST_REQUIRE(mod(top * scale, bottom * scale) == (top - quotient * bottom) * scale);
      }
    }
  }
  BOOST_CHECK_EQUAL((Number(6) / -22).str(), "-3/11");
  BOOST_CHECK_EQUAL(Number::parse("010").str(), "10");
  BOOST_CHECK_THROW(Number(1) / 0, std::domain_error);
}

BOOST_AUTO_TEST_CASE(the_limit_is_on_bits) {
  const Number largest_power = nimprove::power(2, max_number_bits - 1);
  BOOST_CHECK_THROW(largest_power * 2, NumberTooLarge);
  BOOST_CHECK_THROW(nimprove::power(3, nimprove::power(10, 30)), NumberTooLarge);
  BOOST_CHECK_THROW(factorial(1'000'000), NumberTooLarge);
  BOOST_CHECK(nimprove::power(-1, nimprove::power(10, 30) + 1) == -1);
}

BOOST_AUTO_TEST_CASE(a_vast_power_of_a_fraction_stays_in_lowest_terms) {
  const Number vast = nimprove::power(Number(1442) / 100, 62191);
  BOOST_CHECK_EQUAL((nimprove::power(10, 292264) / 7).brief(), "a fraction of about 292264 digits");
  BOOST_CHECK_EQUAL((Number(-3) / 11).brief(), "-3/11");
  BOOST_CHECK(vast.denominator() == nimprove::power(50, 62191));
  BOOST_CHECK((1 - vast * 50).denominator() == nimprove::power(50, 62190));
  BOOST_CHECK_EQUAL((Number(5) / 6 - Number(1) / 3).str(), "1/2");
  BOOST_CHECK_EQUAL((Number(5) / 6 - Number(5) / 6).str(), "0");
  BOOST_CHECK_EQUAL((Number(5) / 6 * 0).str(), "0");
  BOOST_CHECK_EQUAL((Number(4) / 9 / (Number(-2) / 3)).str(), "-2/3");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
