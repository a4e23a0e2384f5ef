// The rows of a family that has no finite set of words, but whose values are shifts of a bracket expression.
#include "verify/discover/summary.hpp"
#include "verify/discover/survey.hpp"
#include "verify/discover/theorem_file.hpp"

namespace nimprove::discover {

Findings bracket_rows(const Family& family, const Limits& limits) {
  const lang::Theory theory = lang::read_theory(Source("the family", survey_file(family, std::nullopt)));
  const sweep::Space space(theory, sweep::Scope::all, limits);
  if (!space.box()) return {};
  const brackets::Family sampled{theory.tree, {theory.game}, theory.assumptions, *space.box()};
  Budget budget(limits, Budget::unlimited);
  if (!has_rival_spikes(sampled, budget)) return {};
  const brackets::Guess guessed = brackets::guess(sampled, family.rules.kind, budget);

  constexpr int width = 40;
  Findings found{{}, guessed.division};
  for (const Range& side : *space.box()) found.ranges.push_back({0, side.low + width});
  const std::vector<Point> points = points_of(family, found, limits);
  Region rest;
  for (const auto& [guard, descriptions] : guessed.pieces) {
    Row& row = found.rows.emplace_back(Row{rest, std::nullopt, "its period has more than one gcd"});
    auto& region = std::get<Region>(row.instances);
    if (!guard.is_zero()) region.clauses.push_back({Clause::Kind::at_least_zero, guard});
    rest.clauses.push_back({Clause::Kind::at_least_zero, -1 - guard});
    std::optional<Period> period = descriptions[0].period();
    const auto last =
        std::find_if(points.rbegin(), points.rend(), [&](const Point& each) { return has(region, each); });
    if (!period || last == points.rend()) continue;
    // A preperiod comes only from the ends of the shifts, and is taken to be the same throughout.
    lang::Instance instance;
    for (std::size_t i = 0; i < family.parameters.size(); ++i) instance.push_back((*last)[i].constant());
    solver::Heap no_room = 0;
    const Polynomial preperiod = solve_instance(family, instance, limits, no_room).preperiod;
    if (guessed.division) period = guessed.division->plainest(*period, family.parameters.size());
    row.solution = {preperiod, *period, std::nullopt, descriptions[0]};
  }
  if (!found.rows.empty() && !guessed.is_complete())
    found.rows.push_back({rest, std::nullopt, "no bracket expression fits"});
  return found;
}

}  // namespace nimprove::discover
