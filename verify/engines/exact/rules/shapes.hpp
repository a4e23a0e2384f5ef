// Recognises the clauses for which the solver has a fast method. Each test is exact: a clause that passes has just the
// options that are reported, at every position.
#pragma once

#include "solver/positions.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"
#include "verify/engines/exact/rules/clauses.hpp"

namespace nimprove::exact {

/// The moves that subtract `first + k * step`, for all k below `count`. No coordinate of those is negative.
struct Subtractions {
  solver::Tuple first{};
  solver::Tuple step{};
  std::optional<Heap> count = 1;  ///< Empty if they go on for ever.
};

std::optional<Subtractions> as_subtractions(const AnalysedRules& rules, const Clause& clause);

std::optional<TakeAndBreak> as_take_and_break(const AnalysedRules& rules);

}  // namespace nimprove::exact
