#include "verify/engines/automata/learn/sampler.hpp"

#include "verify/engines/automata/learn/learner.hpp"
#include "verify/engines/automata/learn/survey.hpp"
#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::automata {

std::optional<Automaton> Sampler::guess(std::size_t digits) {
  std::optional<Sample> sample = growing_ ? std::nullopt : whole_sample(digits);
  if (!sample) return learn(growing_->diagram(), growing_->box(digits), digits, algebra_);
  Diagram diagram(algebra_, sample->width);
  return learn(diagram, diagram.add(std::move(*sample)), digits, algebra_);
}

std::optional<Sample> Sampler::whole_sample(std::size_t digits) {
  constexpr std::uint64_t steps_per_tick = 8;
  Budget& budget = algebra_.budget();
  const Number side = algebra_.numeration().weight(digits);
  if (side > INT32_MAX) throw solver::LimitReached("its sample would pass 2^31");
  const std::size_t dimension = game_.position.size();
  const Region allowed = region_of_positions(game_);
  const auto highest = [&](std::size_t i) {
    return std::max<Coordinate>(std::min({side - 1, region_[i].value_or(side), allowed[i].value_or(side)}).small(), 0);
  };
  exact::Box box{dimension};
  for (std::size_t axis = 0; axis < dimension; ++axis) box.last[axis] = highest(axis);
  const auto highest_value = static_cast<solver::NimValue>(highest(dimension));

  Sample sample{dimension + 1, digits};
  const auto add = [&](const exact::Tuple& position, solver::NimValue value) {
    if (value > highest_value || !box.has(position)) return;
    if (sample.numbers.size() % (1024 * sample.width) == 0) {
      budget.spend(64);
      budget.limits().require_memory(sample.numbers.size(), 16, "the sample of a game");
      if (sample.numbers.size() > INT32_MAX) throw solver::LimitReached("its sample is too large", Cause::memory);
    }
    for (std::size_t axis = 0; axis < dimension; ++axis)
      sample.numbers.push_back(static_cast<std::uint32_t>(position[axis]));
    sample.numbers.push_back(value);
  };
  const auto add_run = [&](exact::Tuple& at, std::span<const solver::NimValue> run) {
    budget.spend(run.size() / 32);
    for (const solver::NimValue value : run) {
      add(at, value);
      ++at[dimension - 1];
    }
  };
  Limits limits = budget.limits().at_most((1 + std::min(budget.left(), std::uint64_t{1} << 40)) * steps_per_tick);
  limits.memory = budget.limits().memory / 2;
  limits.on_progress = nullptr;
  exact::Evaluator evaluator(tree_, limits, instance_);
  const exact::GamePtr solved = evaluator.game(*game_.written);
  exact::PositionGame* positions = solved->positions();
  if (positions == nullptr || positions->is_on_heaps()) {
    exact::Tuple at{};
    solved->stream_values(highest_value == 0 ? solver::ValueKind::outcome : solver::ValueKind::nim, 0, box.size(),
                          [&](std::span<const solver::NimValue> run) { add_run(at, run); });
  } else if (auto slides = region_.back() && side >= GrowingSample::shortest_side
                               ? slides_of(*positions, box, highest_value)
                               : std::nullopt) {
    growing_.emplace(std::move(*slides), *positions, algebra_);
    return std::nullopt;
  } else if (highest_value == 0) {
    positions->for_each_with_outcome(true, box, [&](const exact::Tuple& at) { add(at, 0); });
  } else {
    positions->for_each_row(exact::Measure::nim, box, [&](exact::Tuple at, auto row) { add_run(at, row); });
  }
  budget.spend(evaluator.budget().used() / steps_per_tick);
  return sample;
}

}  // namespace nimprove::automata
