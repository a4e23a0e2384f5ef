#include "verify/decide/truth_map.hpp"

#include <numeric>

#include "verify/decide/replay.hpp"

namespace nimprove::decide {
namespace {

using Cell = TruthMap::Cell;

/// Cuts the box down to the window. Returns false if nothing is left.
bool frame(TruthMap& map, Box& box, const sweep::Space& space, const Result& result, const exact::Budget& budget) {
  exact::Evaluator evaluator(space.theory().tree, budget);
  std::size_t axes = 0;
  const Box whole = box;
  for (std::size_t i = 0; i < box.size(); ++i) {
    if (whole[i].is_point()) continue;
    map.has_others = axes == map.axes.size();
    if (map.has_others && box[i].high) continue;
    Number first = *box[i].low;
    if (result.counterexample && result.counterexample->instance[i] >= first + TruthMap::window)
      first = result.counterexample->instance[i] - TruthMap::window / 2;
    const Number last = first + TruthMap::window - 1;
    box[i] = {first, std::min(last, box[i].high.value_or(last))};
    if (!space.narrow(evaluator, box)) return false;
    if (!map.has_others) map.axes.at(axes++).parameter = i;
  }
  for (TruthMap::Axis& axis : map.axes) {
    if (!axis.parameter) continue;
    axis.first = *box[*axis.parameter].low;
    axis.length = *(*box[*axis.parameter].high - axis.first + 1).natural();
  }
  return axes > 0;
}

Cell cell_at(const sweep::Space& space, const Box& box, const Result& result, const sweep::SweepPlan& plan) {
  const auto within = [&](const Instance& instance) {
    return std::ranges::equal(
        instance, box, [](const Number& x, const exact::Interval& side) { return side.low <= x && x <= side.high; });
  };
  if (result.counterexample && within(result.counterexample->instance)) return Cell::fails;
  if (result.is_true() && !result.counts.shard) {  // Then it only remains to find an instance.
    const SearchResult found =
        examine_box(space, box, plan,
                    {{}, [](sweep::InstanceEvaluator&, std::vector<sweep::Record>&) { return exact::Failure(); }});
    return found.counterexample ? Cell::holds : found.doubt ? Cell::undecided : Cell::outside;
  }
  const SearchResult found = examine_box(space, box, plan, sweep::refutation_of(*result.statement->formula));
  if (found.counterexample) return found.counterexample->error ? Cell::undecided : Cell::fails;
  return found.doubt ? Cell::undecided : found.counts.instances > 0 ? Cell::holds : Cell::outside;
}

}  // namespace

std::optional<TruthMap> truth_map(const lang::Theory& theory, const Result& result, const sweep::Options& options) {
  sweep::SweepPlan plan{options.budget.at_most(1'000'000), 1, smt::Clock::now() + std::chrono::milliseconds(1500),
                        1 << 14, 1};
  const sweep::Space space(theory, result.scope, options.budget);
  TruthMap map;
  Box box = space.box().value_or(Box());
  if (!frame(map, box, space, result, plan.budget)) return std::nullopt;
  const std::size_t columns = map.axes[0].length;
  map.cells.resize(columns * map.axes[1].length);
  // If the time runs out, what has been decided is a corner.
  std::vector<std::size_t> order(map.cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t cell) { return std::max(cell % columns, cell / columns); });
  for (const std::size_t cell : order) {
    for (const auto& [axis, step] : {std::pair(map.axes[0], cell % columns), std::pair(map.axes[1], cell / columns)}) {
      if (axis.parameter) box[*axis.parameter] = {axis.first + step, axis.first + step};
    }
    map.cells[cell] = cell_at(space, box, result, plan);
  }
  return map;
}

std::optional<CounterexamplePlot> counterexample_plot(const lang::Theory& theory, const Result& result,
                                                      const sweep::Options& options) {
  const Expr* game = game_of(theory, *result.statement->formula);
  if (game == nullptr || !result.counterexample) return std::nullopt;
  try {
    exact::Evaluator evaluator(theory.tree, options.budget.at_most(5'000'000));
    evaluator.start(result.counterexample->instance);
    const exact::GamePtr solved = evaluator.game(*game);
    const auto periodicity = solved->cycle_within(solver::ValueKind::nim, 1 << 20);
    constexpr int most = 300;
    const Number heap = result.nearby ? result.nearby->marked : 0;
    const Number from = heap < most - 30 ? 0 : heap - most / 3;
    const Number wanted =
        std::max({heap + 30, from + 60, periodicity ? periodicity->horizon() + periodicity->period : from + most / 2});
    return CounterexamplePlot{
        queries::plot_data_of(*solved, solver::ValueKind::nim, from, std::min(wanted, from + most) - 1),
        queries::game_title(*solved, "The game at the counterexample")};
  } catch (const exact::Undecided&) {
    return std::nullopt;
  } catch (const exact::Undefined&) {
    return std::nullopt;
  }
}

}  // namespace nimprove::decide
