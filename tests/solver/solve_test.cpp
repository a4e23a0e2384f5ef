// The fast methods against the plain ones, on every instruction set that this machine can run.
#include "solver/solve.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "solver/methods.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/check.hpp"
#include "tests/support/instruction_sets.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using solver::Game;
using solver::NimValue;
using solver::Periodicity;
using solver::ValueKind;

/// Moves at and around the sizes of words and registers, and others.
Game awkward_game(std::mt19937& random, Heap most_moves) {
  const std::array<Heap, 10> sizes{2, 8, 16, 32, 64, 128, 192, 256, 512, 1024};
  const Heap least = random() % sizes.size();
  std::vector<Heap> moves(1 + random() % most_moves);
  for (Heap& move : moves) {
    const Heap size = sizes[least + random() % (sizes.size() - least)];
    move = random() % 3 == 0 ? size + random() % size : size - 1 + random() % 3;
  }
  if (random() % 4 != 0) return Game(moves, random_convention(random));
  solver::Seed seed(random() % (2 * moves[0] + 1));
  for (NimValue& value : seed) value = static_cast<NimValue>(random() % 50 == 0 ? 1000 : random() % 3);
  return Game(moves, Convention::normal, seed);
}

std::string name_of(const Game& game) {
  return fmt::format("{} under convention {}", fmt::join(game.moves(), ","), static_cast<int>(game.convention()));
}

void check_stream(const Game& game, ValueKind value_kind, Heap from, Heap end) {
  std::vector<NimValue> plain;
  std::vector<NimValue> fast;
  solver::plain_values(game, value_kind, end, {}, [&](auto run) { plain.insert(plain.end(), run.begin(), run.end()); });
  Heap cold = 0;
  solver::stream_cold(game, end, {}, [&](auto words) { cold += solver::population(words); });
  BOOST_REQUIRE_EQUAL(cold, std::ranges::count(plain, 0));
  plain.erase(plain.begin(), plain.begin() + static_cast<std::ptrdiff_t>(from));
  solver::stream_values(game, value_kind, from, end, {},
                        [&](auto run) { fast.insert(fast.end(), run.begin(), run.end()); });
  BOOST_REQUIRE_MESSAGE(fast == plain, name_of(game));
  if (value_kind == ValueKind::outcome) return;
  const solver::Peak peak = solver::highest_value(game, from, end, {});
  const auto highest = std::ranges::max_element(plain);
  BOOST_REQUIRE_MESSAGE(peak.value == *highest && peak.first_heap == from + static_cast<Heap>(highest - plain.begin()),
                        name_of(game));
}

Periodicity fast_period(std::vector<Heap> moves) {
  return solver::periodicity(Game(std::move(moves)), ValueKind::nim, {});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver_solve)

BOOST_AUTO_TEST_CASE(streams_agree_with_the_plain_ones) {
  std::mt19937 random(1);
  on_each_target([&] {
    for (int trial = 0; trial < 150; ++trial) {
      const Heap end =
          1 + random() % (trial % 10 == 0 ? 400'000 : 9000);  // The longer ones reach the table for near moves.
      check_stream(awkward_game(random, 9), trial % 3 == 2 ? ValueKind::outcome : ValueKind::nim, random() % end, end);
    }
  });
}

BOOST_AUTO_TEST_CASE(games_with_many_moves) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Heap> moves = random_moves(random, trial % 2 == 0 ? 3 : 200, 300);
    for (int interval = 0; interval < 2 && trial % 2 == 0; ++interval) {
      moves.resize(moves.size() + 300);
      std::iota(moves.end() - 300, moves.end(), 1 + random() % 900);
    }
    for (const ValueKind value_kind : {ValueKind::nim, ValueKind::outcome}) {
      check_stream(Game(moves, random_convention(random)), value_kind, random() % 100, 100 + random() % 9000);
    }
  }
}

BOOST_AUTO_TEST_CASE(values_pass_two_bytes) {
  std::vector<Heap> moves(70'000);
  std::iota(moves.begin(), moves.end(), 1);
  const solver::Peak peak = solver::highest_value(Game(moves), 70'001, 200'000, {});
  BOOST_CHECK_EQUAL(peak.value, 70'000);
  BOOST_CHECK_EQUAL(peak.first_heap, 140'001);
}

BOOST_AUTO_TEST_CASE(periods_agree_with_the_plain_ones) {
  std::mt19937 random(3);
  Limits short_search;
  short_search.max_heap = 400'000;
  int compared = 0;
  on_each_target([&] {
    for (int trial = 0; trial < 200; ++trial) {
      const Game game =
          trial % 2 == 0 ? awkward_game(random, 5) : Game(random_moves(random, 7, 40), random_convention(random));
      const ValueKind value_kind = trial % 3 == 2 ? ValueKind::outcome : ValueKind::nim;
      try {
        const Periodicity plain = solver::plain_periodicity(game, value_kind, short_search);
        BOOST_REQUIRE_MESSAGE(solver::periodicity(game, value_kind, {}) == plain, name_of(game));
        Limits tight;  // No snapshots to speak of, and a table that is cleared again and again.
        tight.memory = 150'000;
        BOOST_REQUIRE_MESSAGE(solver::planes::search_period(game, value_kind, tight) == plain, name_of(game));
        ++compared;
      } catch (const solver::LimitReached&) {  // NOLINT(bugprone-empty-catch): too long for the plain search.
      }
    }
  });
  BOOST_CHECK_GT(compared, 150);
}

BOOST_AUTO_TEST_CASE(intervals_of_moves_agree_with_the_plain_methods) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  Limits limits;
  limits.max_heap = 1'000'000;
  for (int trial = 0; trial < 60; ++trial) {
    const bool is_long = trial % 20 == 0;  // Long enough for outcomes too.
    std::vector<Heap> moves;
    for (auto intervals = is_long ? 1 : 1 + random() % 3; intervals > 0; --intervals) {
      const Heap first = 1 + random() % 300;
      for (Heap move = first + (is_long ? 2100 : 70) + random() % 40; move >= first; --move) moves.push_back(move);
    }
    const Game game(moves, random_convention(random));
    for (const ValueKind value_kind : {ValueKind::nim, ValueKind::outcome}) {
      check_stream(game, value_kind, 100, 9001);
      const Periodicity plain = solver::plain_periodicity(game, value_kind, limits);
      BOOST_REQUIRE_MESSAGE(solver::periodicity(game, value_kind, limits) == plain, name_of(game));
      BOOST_REQUIRE_MESSAGE(solver::interval_periodicity(game, value_kind, limits) == plain, name_of(game));
    }
  }
}

BOOST_AUTO_TEST_CASE(all_small_triples) {
  Periodicity sums{0, 0};
  for (Heap c = 1; c <= 128; ++c) {
    for (Heap b = 1; b <= c; ++b) {
      for (Heap a = 1; a <= b; ++a) {
        const Game game({a, b, c});
        for (const ValueKind value_kind : {ValueKind::nim, ValueKind::outcome}) {
          if (c <= 30 || (a + b + c) % 97 == 0)
            BOOST_REQUIRE(solver::periodicity(game, value_kind, {}) == solver::plain_periodicity(game, value_kind, {}));
        }
        if (game.moves().size() < 3) continue;
        const Periodicity each = solver::periodicity(game, ValueKind::nim, {});
        sums = {sums.preperiod + each.preperiod, sums.period + each.period};
      }
    }
  }
  BOOST_CHECK((sums == Periodicity{73'657'894, 48'730'363}));
}

BOOST_AUTO_TEST_CASE(long_periods_and_long_moves) {
  BOOST_CHECK((fast_period({1000, 2501, 3501}) == Periodicity{0, 5'503'000}));
  BOOST_CHECK((fast_period({2, 16, 61, 75, 77}) == Periodicity{131, 3'539'830}));
  BOOST_CHECK((fast_period({200, 800, 2401, 3201}) == Periodicity{1'114'199, 450'081'801}));
  BOOST_CHECK((fast_period({2'000'000, 4'000'000, 7'000'000}) == Periodicity{8'000'000, 3'000'000}));
  BOOST_CHECK((fast_period({1, 100'000'000}) == Periodicity{0, 100'000'001}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
