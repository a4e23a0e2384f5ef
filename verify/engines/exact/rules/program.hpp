// A clause as nested loops on machine integers.
//
// Each loop runs between the bounds that the linear constraints put on it. Those of an inner variable give bounds for
// the outer ones too, by Fourier and Motzkin's elimination. So `for k >= 1` ends where `x - k` would be negative.
#pragma once

#include <variant>

#include "solver/positions.hpp"
#include "verify/engines/exact/rules/clauses.hpp"

namespace nimprove::exact {

using solver::Coordinate;
using solver::Tuple;

__extension__ using Wide = __int128;
inline constexpr auto coordinate_ceiling = static_cast<Coordinate>(solver::heap_ceiling);
/// Above the value of any small form.
inline constexpr Wide no_bound = Wide{1} << 120;

/// A small `Linear`, in machine integers.
struct Form {
  explicit Form(const Linear& linear) : constant(linear.constant.small()) {
    for (const auto& [variable, coefficient] : linear.terms) terms.emplace_back(variable, coefficient.small());
  }
  [[nodiscard]] Wide at(std::span<const Coordinate> values) const {
    Wide sum = constant;
    for (const auto& [variable, coefficient] : terms) sum += Wide{coefficient} * values[variable];
    return sum;
  }

  Coordinate constant;
  std::vector<std::pair<Variable, Coordinate>> terms;
};

/// An expression, and its place among the compiled ones.
struct Code {
  const Expr* expr = nullptr;
  std::size_t place = 0;
};

/// One loop.
struct Level {
  Clause::Loop loop;
  std::vector<std::pair<Coordinate, Form>> bounds = {};  // That `coefficient * variable + form` is not negative.
  std::vector<Code> tests = {};                          // Inside this loop, and before the next.
  // Of a domain that is the same at each position: its runs up to `listed`.
  bool is_steady = false;
  SetPtr set = nullptr;
  std::vector<Interval<Coordinate>> runs = {};
  Coordinate listed = -1;
};

struct Program {
  const Clause* clause;
  std::vector<Form> conditions = {};  // On the position alone.
  std::vector<Code> tests = {};       // The same.
  std::vector<Level> levels = {};
  std::vector<std::variant<Form, Code>> coordinates = {};
  bool tests_positions = false;  // The constraints do not show that the parts of an option are positions.
  bool makes_runs = false;
  // The options in hand, as an `OptionRun` has them.
  std::vector<Tuple> first = {};
  std::vector<Tuple> step = {};
};

/// Appends to `expressions` those that are not linear, for the caller to compile.
Program program_of(const Clause& clause, const AnalysedRules& rules, const Expr& game,
                   std::vector<const Expr*>& expressions);

}  // namespace nimprove::exact
