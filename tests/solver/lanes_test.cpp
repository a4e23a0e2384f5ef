// Holds batches of games in lanes against the plain solver.
#include "solver/planes/lanes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "solver/solve.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/instruction_sets.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using solver::planes::FewMoves;

/// Games that differ a little from one another, around a size at which a move passes the end of a word.
std::vector<solver::Game> neighbours(std::mt19937& random, Convention convention) {
  const std::array<Heap, 8> sizes{3, 12, 30, 62, 64, 100, 126, 400};
  std::vector<Heap> around(1 + random() % FewMoves::most);
  const Heap largest = 1 + random() % (around.size() > 3 ? sizes.size() - 1 : sizes.size());
  for (Heap& move : around) move = sizes.at(random() % largest);
  std::vector<solver::Game> games;
  for (Heap count = 1 + random() % 40, spread = 2 + random() % 20; games.size() < count;) {
    std::vector<Heap> moves = around;
    for (Heap& move : moves) move += random() % spread;
    if (moves.size() == 3 && random() % 4 == 0) moves[2] = moves[0] + moves[1];
    games.emplace_back(moves, convention);
  }
  return games;
}

std::vector<solver::Periodicity> in_lanes(const std::vector<solver::Game>& games, solver::planes::PeriodQuery query,
                                          const Limits& limits = {}) {
  std::vector<FewMoves> few;
  for (const solver::Game& game : games) few.push_back(*FewMoves::of(game.moves()));
  std::vector<solver::Periodicity> found(games.size());
  short_periods(few, query, limits, found);
  return found;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver_lanes)

BOOST_AUTO_TEST_CASE(each_period_that_is_found_is_the_plain_one) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  unsigned games_tried = 0, games_found = 0, no_sums = 0;
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 200); ++trial) {
    const Convention convention = random_convention(random);
    const auto kind = random() % 3 == 0 ? solver::ValueKind::outcome : solver::ValueKind::nim;
    const bool wants_preperiod = random() % 4 != 0;
    const std::vector<solver::Game> games = neighbours(random, convention);
    std::vector<std::optional<solver::Periodicity>> plain(games.size());
    on_each_target([&] {
      const std::vector<solver::Periodicity> found = in_lanes(games, {convention, kind, wants_preperiod});
      for (std::size_t i = 0; i < games.size(); ++i, ++games_tried) {
        if (found[i].period == 0) continue;
        if (!plain[i]) plain[i] = solver::plain_periodicity(games[i], kind, {});
        BOOST_REQUIRE_MESSAGE(
            found[i].period == plain[i]->period && found[i].preperiod == (wants_preperiod ? plain[i]->preperiod : 0),
            fmt::format("{} in {} play", fmt::join(games[i].moves(), ","), name_of(convention).title));
        ++games_found;
        no_sums += found[i].period > 2 * games[i].max_move() ? 1U : 0U;
      }
    });
  }
  BOOST_CHECK_GT(games_found, games_tried / 10 * 9);
  BOOST_CHECK_GT(no_sums, games_tried / 100);
}

BOOST_AUTO_TEST_CASE(a_lane_gives_up_at_the_highest_heap) {
  const std::vector games(9, solver::Game({2, 5, 7}));
  Limits limits;
  BOOST_CHECK_EQUAL(in_lanes(games, {Convention::normal, solver::ValueKind::nim}, limits).back().period, 22);
  limits.max_heap = 20;
  BOOST_CHECK_EQUAL(in_lanes(games, {Convention::normal, solver::ValueKind::nim}, limits).back().period, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
