// The grid's methods against the mex over a list of all options.
#include "solver/grid/grid.hpp"

#include <random>
#include <set>

#include "tests/support/check.hpp"
#include "tests/support/instruction_sets.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using solver::Box;
using solver::GridGame;
using solver::Tuple;

void for_each_tuple(const Box& box, const std::function<void(const Tuple&)>& visitor) {
  Tuple row = box.first;
  do {
    for (Tuple at = row; box.has(at); ++at[box.dimension - 1]) visitor(at);
  } while (box.next_row(row));
}

std::vector<solver::NimValue> by_plain_mex(const GridGame& game, const Box& box) {
  std::vector<solver::NimValue> values;
  std::vector<std::size_t> met_at(box.size() + 2, SIZE_MAX);
  for_each_tuple(box, [&](const Tuple& at) {
    solver::NimValue value = game.end_value;
    const auto meet = [&](const Tuple& option) {
      if (!box.has(option)) return false;
      met_at[values[box.place_of(option)]] = values.size();
      value = 0;
      return true;
    };
    for (const Tuple& vector : game.vectors) meet(solver::moved(at, vector, -1));
    for (const auto& [first, step] : game.slides) {
      for (Tuple option = solver::moved(at, first, -1); meet(option);) option = solver::moved(option, step, -1);
    }
    while (met_at[value] == values.size()) ++value;
    values.push_back(value);
  });
  return values;
}

std::pair<GridGame, Box> random_grid(std::mt19937& random) {
  GridGame game{2 + random() % 5 / 4, {}, {}, random() % 3 == 0 ? 1U : 0U};
  const std::size_t axis = game.dimension - 1;
  const auto below = [&](unsigned end) { return static_cast<solver::Coordinate>(random() % end); };
  const auto vector = [&] {
    Tuple made{};
    while (made == Tuple{}) {
      for (std::size_t i = 0; i <= axis; ++i) made[i] = below(2) * below(4);
      if (random() % 8 == 0) made[axis] = 60 + below(80);
    }
    return made;
  };
  for (auto count = random() % 4; count > 0; --count) game.vectors.push_back(vector());
  for (auto count = random() % 2 * (1 + random() % 4); count > 0; --count) {
    const Tuple step = vector();
    game.slides.push_back({random() % 2 == 0 ? step : vector(), step});
  }
  Box box{game.dimension};
  const bool is_long = random() % 4 == 0;
  for (std::size_t i = 0; i < axis; ++i) box.last[i] = below(is_long || axis > 1 ? 4 : 30);
  box.last[axis] = below(is_long ? 700 : 140);
  if (random() % 4 == 0) std::swap(box.last[0], box.last[axis]);
  return {game, box};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver_grid)

BOOST_AUTO_TEST_CASE(values_and_cold_positions_follow_the_mex_rule) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 150); ++trial) {
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    const std::pair<GridGame, Box> made = random_grid(random);
    const GridGame& game = made.first;
    const Box& box = made.second;
    const std::vector<solver::NimValue> values = by_plain_mex(game, box);
    on_each_target([&] { BOOST_REQUIRE(grid_values(game, box.last, {}, {}) == values); });
    if (!has_cold_solver(game)) continue;
    Box part = box;
    if (trial % 2 == 0) part.first = {box.last[0] / 2, box.last[1] / 3};
    const solver::ColdPositions table(game, box.last, {});
    std::vector<Tuple> cold;
    std::size_t wrong = 0;
    for_each_tuple(box, [&](const Tuple& at) {
      wrong += table.contains(at) == (values[box.place_of(at)] == 0) ? 0U : 1U;
      if (part.has(at) && values[box.place_of(at)] == 0) cold.push_back(at);
    });
    std::vector<Tuple> listed;
    for_each_cold(game, part, {}, [&](const Tuple& at) { listed.push_back(at); });
    BOOST_REQUIRE(wrong == 0 && listed == cold && count_cold(game, part, {}) == cold.size());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
