// The values and periods of splitting games, against the mex over all splits.
#include "solver/tables/value_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "tests/support/instruction_sets.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using solver::Heap;
using solver::Octal;
using solver::Parts;

Octal code_of(std::string_view text) {
  Octal code;
  for (const char digit : text) {
    if (digit != '.') code.digits.push_back(static_cast<std::uint8_t>(digit - '0'));
  }
  return code;
}

/// Through pointers, since the tests are not optimised.
std::vector<unsigned> by_all_splits(const Octal& code, Parts parts, Heap count) {
  std::vector<unsigned> values(count);
  std::vector<Heap> stamps(1 << 16);
  const unsigned* const g = values.data();
  Heap* const seen_at = stamps.data();
  for (Heap heap = 1; heap < count; ++heap) {
    for (Heap taken = 0; taken < code.digits.size() && taken <= heap; ++taken) {
      const Heap rest = heap - taken;
      if ((code.digits[taken] & (rest == 0 ? 1 : 2)) != 0) seen_at[g[rest]] = heap;
      if ((code.digits[taken] & 4) == 0) continue;
      for (Heap part = 1, end = parts == Parts::any ? rest + 1 : rest; 2 * part < end; ++part)
        seen_at[g[part] ^ g[rest - part]] = heap;
    }
    while (seen_at[values[heap]] == heap) ++values[heap];
  }
  return values;
}

void check_values(const Octal& code, Parts parts, const std::vector<unsigned>& expected) {
  const auto table = solver::splitting_table(code, parts);
  table->compute(expected.size() / 3, {});
  table->compute(expected.size(), {});
  Heap heap = 0;
  while (heap < expected.size() && table->at(heap) == expected[heap]) ++heap;
  BOOST_REQUIRE_MESSAGE(heap == expected.size(), fmt::format("{} differs at {}", fmt::join(code.digits, ""), heap));
}

Octal random_code(std::mt19937& random) {
  Octal code{{static_cast<std::uint8_t>(random() % 4 == 0 ? 4 : 0)}};
  for (auto count = random() % 5; count > 0; --count) code.digits.push_back(static_cast<std::uint8_t>(random() % 8));
  return code;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver_splitting)

/// These have few rare heaps, by each kind of mask, so the fast way is taken from some thousands of heaps on.
BOOST_AUTO_TEST_CASE(games_with_rare_values) {
  const Heap count = setting("NIMPROVE_LONG", 0) != 0 ? 100'000 : 9000;
  for (const char* name : {"0.16", "0.354", "0.376", "0.127", "0.106", "0.56", "0.77", "0.6", "4.0"}) {
    const Parts parts = name[0] == '4' ? Parts::unequal : Parts::any;
    const std::vector<unsigned> expected = by_all_splits(code_of(name), parts, count);
    on_each_target([&] { check_values(code_of(name), parts, expected); });
  }
}

BOOST_AUTO_TEST_CASE(random_codes_have_their_values_and_least_periods) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 150);
  unsigned periodic = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const Octal code = random_code(random);
    const Parts parts = trial % 4 == 0 ? Parts::unequal : Parts::any;
    const std::vector<unsigned> values = by_all_splits(code, parts, 2500);
    check_values(code, parts, values);

    const auto table = solver::splitting_table(code, parts);
    table->extend_to(800, {});
    if (!table->periodicity()) continue;
    ++periodic;
    const auto repeats_from = [&](Heap shift, auto read) {
      Heap start = values.size() - shift;
      while (start > 0 && read(values[start - 1]) == read(values[start - 1 + shift])) --start;
      return start;
    };
    const auto check_least = [&](const solver::Periodicity& found, auto read) {
      BOOST_TEST_INFO(fmt::format("{}", fmt::join(code.digits, "")));
      BOOST_REQUIRE_EQUAL(repeats_from(found.period, read), found.preperiod);
      for (Heap shift = 1; shift < found.period; ++shift) BOOST_REQUIRE_GT(repeats_from(shift, read), 1200U);
    };
    check_least(*table->periodicity(), std::identity());
    check_least(table->outcome_periodicity(), [](unsigned value) { return value == 0; });
  }
  BOOST_CHECK_GT(periodic, trials / 4);
}

BOOST_AUTO_TEST_CASE(published_periods) {
  for (const auto& [name, preperiod, period] :
       std::initializer_list<std::tuple<const char*, Heap, Heap>>{{"0.77", 71, 12},
                                                                  {"0.07", 53, 34},
                                                                  {"0.137", 52, 34},
                                                                  {"0.17", 33, 34},
                                                                  {"4.0", 1, 2},
                                                                  {"0.4", 54, 34},
                                                                  {"0.45", 498, 20},
                                                                  {"0.156", 3479, 349},
                                                                  {"0.356", 7315, 142},
                                                                  {"0.644", 3256, 442},
                                                                  {"0.127", 46578, 4},
                                                                  {"0.16", 105351, 149459},
                                                                  {"0.56", 326640, 144}}) {
    const solver::Periodicity found = solver::splitting_table(code_of(name), Parts::any)->find_periodicity({});
    BOOST_CHECK_MESSAGE((found == solver::Periodicity{preperiod, period}), name);
  }
}

/// A run of zeros from heap 0 would pass for a period, if heap 0 counted as a part.
BOOST_AUTO_TEST_CASE(no_period_is_stated_too_early) {
  for (const char* name : {"0.4", "0.04", "0.004", "0.00000000000000000004"}) {
    for (Heap heaps = 1; heaps < 100; ++heaps) {
      Limits limits;
      limits.search_up_to(heaps);
      BOOST_CHECK_THROW(solver::splitting_table(code_of(name), Parts::any)->find_periodicity(limits), LimitReached);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
