#include "verify/engines/exact/rules/program.hpp"

namespace nimprove::exact {
namespace {

/// Gives each constraint to the innermost loop that it has a variable of, and derives bounds for the loops outside
/// that.
void distribute(Constraints constraints, Program& program) {
  constexpr std::size_t most_derived = 200;
  for (auto level = program.levels.rbegin(); level != program.levels.rend(); ++level) {
    const Variable variable = level->loop.binder->index;
    Constraints own;
    for (const Linear& form : std::exchange(constraints, {}))
      (form.terms.contains(variable) ? own : constraints).push_back(form);
    for (const Linear& form : own) {
      const Number weight = form.coefficient(variable);
      level->bounds.emplace_back(weight.small(), Form(form.with(variable, {})));
      for (const Linear& other : own) {
        if (weight < 0 || other.coefficient(variable) > 0 || constraints.size() > most_derived) continue;
        const Linear sum = other.times(weight).plus(form, -other.coefficient(variable)).reduced();
        if (sum.is_small() && !constrain(constraints, sum)) program.conditions.emplace_back(Linear{-1});
      }
    }
  }
  for (const Linear& form : constraints) program.conditions.emplace_back(form);
}

/// A form in the position, as it is for one part of an option.
std::optional<Linear> at_option(const AnalysedRules& rules, const Linear& form,
                                std::span<const Clause::Coordinate> part) {
  Linear sum{form.constant};
  for (std::size_t i = 0; i < rules.dimension(); ++i) {
    const Number weight = form.coefficient(rules.position[i]);
    if (weight != 0 && !part[i].linear) return std::nullopt;
    if (weight != 0) sum = sum.plus(*part[i].linear, weight);
  }
  return sum.is_small() ? std::optional(sum) : std::nullopt;
}

}  // namespace

Program program_of(const Clause& clause, const AnalysedRules& rules, const Expr& game,
                   std::vector<const Expr*>& expressions) {
  const auto code_of = [&](const Expr* e) {
    expressions.push_back(e);
    return Code{e, expressions.size() - 1};
  };
  Program program{&clause};
  const std::size_t dimension = rules.dimension();
  for (const Clause::Loop& loop : clause.loops) {
    const auto is_steady = [&](Variable variable) {
      return game.uses(variable) || std::ranges::count(clause.fixed, variable, &std::pair<Variable, Number>::first) > 0;
    };
    program.levels.push_back(
        {.loop = loop, .is_steady = loop.domain != nullptr && std::ranges::all_of(loop.domain->free, is_steady)});
  }
  for (const auto& [formula, depth] : clause.tests)
    (depth == 0 ? program.tests : program.levels[depth - 1].tests).push_back(code_of(formula));
  program.first.resize(clause.option->args.size());
  program.step = program.first;
  bool is_linear = true;
  for (std::size_t i = 0; const auto& [term, linear] : clause.coordinates) {
    linear ? program.coordinates.emplace_back(Form(*linear)) : program.coordinates.emplace_back(code_of(term));
    is_linear &= linear.has_value();
    if (linear && !clause.loops.empty())
      program.step[i / dimension][i % dimension] = linear->coefficient(clause.loops.back().binder->index).small();
    ++i;
  }
  Constraints constraints = clause.constraints;
  program.tests_positions = !rules.positions;
  for (std::size_t start = 0; rules.positions && start < clause.coordinates.size(); start += dimension) {
    for (const Linear& form : *rules.positions) {
      const std::optional<Linear> of_option = at_option(rules, form, std::span(clause.coordinates).subspan(start));
      program.tests_positions |= !of_option;
      if (of_option && !constrain(constraints, *of_option)) program.conditions.emplace_back(Linear{-1});
    }
  }
  program.makes_runs = is_linear && !program.tests_positions;
  distribute(std::move(constraints), program);
  return program;
}

}  // namespace nimprove::exact
