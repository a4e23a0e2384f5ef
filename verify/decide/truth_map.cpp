#include "verify/decide/truth_map.hpp"

#include <numeric>

#include "verify/decide/replay.hpp"

namespace nimprove::decide {
namespace {

using Truth = TruthMap::Truth;

/// Whether all values of a parameter are shown. A far bound among the assumptions is treated like none.
bool is_shown_whole(const Range& side, Scope scope) {
  return side.high && (scope == Scope::range || *side.high - side.low < TruthMap::window * TruthMap::window);
}

/// `window` values of a parameter at most: the first, or those around the counterexample.
Range window_of(const Box& box, std::size_t parameter, const Result& result) {
  Number first = box[parameter].low;
  if (result.counterexample && result.counterexample->instance[parameter] >= first + TruthMap::window)
    first = result.counterexample->instance[parameter] - TruthMap::window / 2;
  const Number last = first + TruthMap::window - 1;
  return {first, std::min(last, box[parameter].high.value_or(last))};
}

/// Where an axis that is cut off ends before the other one's last values have an instance, it goes on until past that.
/// Returns whether it does.
bool extend_to_meet(Box& shown, std::size_t cut, std::size_t other, const sweep::Space& space,
                    exact::Evaluator& evaluator) {
  for (int back = 0; back < TruthMap::window; ++back) {
    Box edge = *space.box();
    edge[other].high = edge[other].low = *shown[other].high - back;
    if (edge[other].low < shown[other].low || !space.narrow(evaluator, edge)) continue;
    if (edge[cut].low <= shown[cut].high) return false;
    const Number last = edge[cut].low + floor_div(edge[cut].low - shown[cut].low, 4);
    shown[cut].high = std::min(last, (*space.box())[cut].high.value_or(last));
    return true;
  }
  return false;
}

/// Chooses the axes, and returns the part of the space that they show.
Box frame(TruthMap& map, const sweep::Space& space, const Result& result, exact::Evaluator& evaluator) {
  Box shown = space.box().value_or(Box());
  std::vector<std::size_t> varying;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (!shown[i].is_point()) varying.push_back(i);
  }
  map.has_others = varying.size() > map.axes.size();
  if (map.has_others) varying.resize(map.axes.size());
  for (const std::size_t i : varying) {
    if (!is_shown_whole(shown[i], result.scope)) shown[i] = window_of(shown, i, result);
  }
  if (varying.size() == 2 && !extend_to_meet(shown, varying[1], varying[0], space, evaluator))
    extend_to_meet(shown, varying[0], varying[1], space, evaluator);
  for (std::size_t axis = 0; axis < varying.size(); ++axis) {
    const Range& side = shown[varying[axis]];
    const Number values = *side.high - side.low + 1;
    Number step = ceil(values / TruthMap::window);
    if (mod(step, 2) == 0) step += 1;
    map.axes.at(axis) = {varying[axis], side.low, step, *ceil(values / step).natural()};
  }
  return shown;
}

Truth cell_at(const TruthMap& map, const sweep::Space& space, Box box, const Result& result,
              const sweep::SweepPlan& plan, exact::Evaluator& evaluator) {
  const auto is_within = [](const Number& x, const Range& side) { return side.low <= x && x <= side.high.value_or(x); };
  if (result.counterexample && std::ranges::equal(result.counterexample->instance, box, is_within)) return Truth::fails;
  if (Clock::now() >= plan.deadline)
    return exact::evidently_false(evaluator, space.constraints(), box) ? Truth::outside : Truth::undecided;
  for (std::size_t i = 0; i < box.size(); ++i) {
    if (box[i].high) continue;
    if (!space.narrow(evaluator, box, i, false)) return Truth::outside;
    box[i].high = box[i].low + TruthMap::window - 1;
  }
  if (map.is_true || map.is_sampled()) {
    // A check that always fails finds the first instance.
    const SearchResult first =
        examine_box(space, box, plan,
                    {{}, [](sweep::InstanceEvaluator&, std::vector<sweep::Record>&) { return exact::Failure(); }});
    if (!first.counterexample) return first.doubt ? Truth::undecided : Truth::outside;
    if (map.is_true) return Truth::holds;
    for (const TruthMap::Axis& axis : map.axes) {
      if (axis.parameter) box[*axis.parameter] = sweep::box_at(first.counterexample->instance)[*axis.parameter];
    }
  }
  const SearchResult found = examine_box(space, box, plan, sweep::refutation_of(*result.statement->formula));
  if (found.counterexample) return found.counterexample->error ? Truth::undecided : Truth::fails;
  return found.doubt ? Truth::undecided : found.counts.instances > 0 ? Truth::holds : Truth::outside;
}

/// The sets that the first formula about every heap compares, apart from P and N, which the values show.
std::vector<const Expr*> sets_in(const Expr& statement) {
  constexpr std::size_t most = 6;
  std::vector<const Expr*> sets;
  lang::visit(lang::conclusion(statement), [&](const Expr& e) {
    if (!sets.empty() || !lang::is_about_heaps(e.op)) return sets.empty() && e.type == lang::Type::formula;
    std::ranges::copy_if(e.args, std::back_inserter(sets), [](const Expr* each) {
      return each->type == lang::Type::set && each->closed() && !each->is_any({lang::Op::cold, lang::Op::hot});
    });
    return false;
  });
  return sets.size() <= most ? sets : std::vector<const Expr*>();
}

}  // namespace

std::optional<TruthMap> truth_map(const lang::Theory& theory, const Result& result, const sweep::Options& options) {
  sweep::SweepPlan plan{options.limits.at_most(1'000'000), 1, Clock::now() + std::chrono::milliseconds(1500), 1 << 14,
                        1};
  const sweep::Space space(theory, result.scope, options.limits);
  TruthMap map;
  map.is_true = result.is_true() && !result.counts.shard;
  exact::Evaluator evaluator(theory.tree, options.limits.at_most(sweep::narrowing_steps));
  const Box shown = frame(map, space, result, evaluator);
  if (!map.axes[0].parameter) return std::nullopt;
  const std::size_t columns = map.axes[0].length;
  map.cells.resize(columns * map.axes[1].length);
  // If the time runs out, what has been decided is a corner.
  std::vector<std::size_t> order(map.cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t cell) { return std::max(cell % columns, cell / columns); });
  for (const std::size_t cell : order) {
    Box box = shown;
    for (const auto& [axis, i] : {std::pair(map.axes[0], cell % columns), std::pair(map.axes[1], cell / columns)}) {
      if (axis.parameter)
        box[*axis.parameter] = {axis.at(i), std::min(axis.at(i + 1) - 1, *shown[*axis.parameter].high)};
    }
    map.cells[cell] = cell_at(map, space, std::move(box), result, plan, evaluator);
  }
  return map;
}

std::optional<Exhibit> exhibit_of(const lang::Theory& theory, const Result& result, const sweep::Options& options) {
  const Expr* game = result.nearby ? result.nearby->game : game_of(theory, *result.statement->formula);
  const std::vector<const Expr*> sets = sets_in(*result.statement->formula);
  const std::optional<Instance> instance = result.counterexample               ? result.counterexample->instance
                                           : !result.is_true() || sets.empty() ? std::nullopt
                                           : theory.parameters.empty()         ? Instance()
                                                                               : result.witness;
  if (game == nullptr || !game->closed() || !instance || (result.is_true() && game->arity > 1)) return std::nullopt;
  try {
    exact::Evaluator evaluator(theory.tree, options.limits.at_most(5'000'000));
    evaluator.start(*instance);
    const exact::GamePtr solved = evaluator.game(*game);
    const auto periodicity = solved->cycle_within(solver::ValueKind::nim, 1 << 20);
    constexpr int most = 300;
    const Number heap = result.nearby ? result.nearby->marked : 0;
    const Number from = heap < most - 30 ? 0 : heap - most / 3;
    const Number wanted =
        std::max({heap + 30, from + 60, periodicity ? periodicity->horizon() + periodicity->period : from + most / 2});
    Exhibit made{queries::plot_data_of(*solved, solver::ValueKind::nim, from, std::min(wanted, from + most) - 1),
                 queries::game_title(*solved, result.counterexample ? "The game at the counterexample" : "The game"),
                 {}};
    for (const Expr* set : sets) {
      std::vector<bool>& members = made.sets.emplace_back(set->span.brief(), 0).second;
      for (std::size_t i = 0; i < made.plot_data.values.size(); ++i)
        members.push_back(evaluator.set(*set)->contains(from + i));
    }
    return made;
  } catch (const exact::Undecided&) {
    return std::nullopt;
  } catch (const exact::Undefined&) {
    return std::nullopt;
  }
}

}  // namespace nimprove::decide
