#include "solver/methods.hpp"

#include <numeric>

#include "solver/solve.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

using solver::Game;
using solver::Periodicity;
using solver::ValueKind;

std::vector<Heap> streamed(const Game& game, ValueKind value_kind, Heap count) {
  std::vector<Heap> values;
  solver::plain_values(game, value_kind, count, {},
                       [&](auto run) { values.insert(values.end(), run.begin(), run.end()); });
  return values;
}

/// The least period that holds on the second half of the values, and how far back it reaches.
Periodicity apparent_periodicity(const std::vector<Heap>& values) {
  for (Heap period = 1;; ++period) {
    Heap start = values.size() - period;
    while (start > 0 && values[start - 1] == values[start - 1 + period]) --start;
    if (start <= values.size() / 2) return {start, period};
  }
}

Periodicity found(std::vector<Heap> moves, ValueKind value_kind = ValueKind::nim) {
  return solver::plain_periodicity(Game(std::move(moves)), value_kind, {});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver_plain)

BOOST_AUTO_TEST_CASE(agrees_with_brute_force_on_random_games) {
  constexpr Heap count = 3000;
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const std::vector<Heap> moves = random_moves(random, 5, 18);
    const Game game(moves, random_convention(random));
    const std::vector<Heap> values = brute_values(moves, game.convention(), count);
    BOOST_REQUIRE(streamed(game, ValueKind::nim, count) == values);
    BOOST_REQUIRE(streamed(game, ValueKind::outcome, count) == outcomes_of(values));
    BOOST_REQUIRE(streamed(game, ValueKind::nim, 7) == brute_values(moves, game.convention(), 7));
    BOOST_REQUIRE(solver::plain_periodicity(game, ValueKind::nim, {}) == apparent_periodicity(values));
    BOOST_REQUIRE(solver::plain_periodicity(game, ValueKind::outcome, {}) == apparent_periodicity(outcomes_of(values)));
    std::vector<Heap> lengths;
    solver::remoteness_values(game, 200, {}, [&](auto run) { lengths.insert(lengths.end(), run.begin(), run.end()); });
    BOOST_REQUIRE(lengths == brute_remoteness(moves, game.convention(), 200));
  }
}

BOOST_AUTO_TEST_CASE(values_pass_the_size_of_a_mask_and_of_a_byte) {
  for (const Heap count : {62U, 63U, 64U, 65U, 300U}) {
    std::vector<Heap> moves(count);
    std::iota(moves.begin(), moves.end(), 1);
    for (const Convention convention : {Convention::normal, Convention::misere, Convention::sink}) {
      BOOST_CHECK(streamed(Game(moves, convention), ValueKind::nim, 700) == brute_values(moves, convention, 700));
    }
    BOOST_CHECK((found(moves) == Periodicity{0, count + 1}));
  }
}

BOOST_AUTO_TEST_CASE(known_periods) {
  BOOST_CHECK((found({2, 5, 7}) == Periodicity{0, 22}));
  BOOST_CHECK((found({1, 3}) == Periodicity{0, 2}));
  BOOST_CHECK((found({2}) == Periodicity{0, 4}));
  BOOST_CHECK((found({2, 4, 7}) == Periodicity{8, 3}));
  BOOST_CHECK((found({2, 4, 7}, ValueKind::outcome) == Periodicity{4, 3}));
  BOOST_CHECK((found({10, 40, 121, 161}) == Periodicity{2509, 61291}));
  BOOST_CHECK((found({2, 16, 61, 75, 77}) == Periodicity{131, 3539830}));
}

BOOST_AUTO_TEST_CASE(limits_end_the_search) {
  const Game game({3, 24, 91, 112, 115});
  Limits limits;
  limits.max_heap = 100'000;
  BOOST_CHECK_THROW(solver::plain_periodicity(game, ValueKind::nim, limits), solver::LimitReached);
  limits = {};
  limits.memory = 100;
  BOOST_CHECK_THROW(solver::plain_periodicity(game, ValueKind::nim, limits), solver::LimitReached);
  std::stop_source stop;
  limits = {};
  limits.stop = stop.get_token();
  limits.on_progress = [&](Heap) { stop.request_stop(); };
  BOOST_CHECK_THROW(solver::plain_periodicity(game, ValueKind::nim, limits), Interrupted);
}

BOOST_AUTO_TEST_CASE(a_game_needs_positive_moves) {
  BOOST_CHECK_THROW(Game({}), std::invalid_argument);
  BOOST_CHECK_THROW(Game({0, 1}), std::invalid_argument);
  BOOST_CHECK_THROW(Game({solver::heap_ceiling}), std::invalid_argument);
  BOOST_CHECK(Game({3, 1, 3}) == Game({1, 3}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
