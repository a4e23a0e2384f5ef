// The rules of a game at one instance, in a form that depends little on how they were phrased.
//
// A rule becomes *clauses*, each with loops, linear constraints and whatever tests are not linear. A linear `or` and a
// short list make a clause for each case, and a variable that an equation determines is dropped. So
// `to (x - i, y - j) for i >= 0, j >= 0 where i + j > 0 and (i = 0 or j = 0 or i = j)` gives the same three clauses,
// with one loop each, as Wythoff's three rules do.
#pragma once

#include "verify/engines/exact/rules/linear.hpp"
#include "verify/lang/rules.hpp"

namespace nimprove::exact {

struct Clause {
  struct Loop {
    const Expr* binder;
    const Expr* domain;  ///< Null if the constraints say all.
  };
  struct Test {
    const Expr* formula;
    std::size_t depth;  ///< The number of loops around it.
  };
  struct Coordinate {
    const Expr* term;
    std::optional<Linear> linear;  ///< Then the constraints say that it is not negative.
  };

  const Expr* option = nullptr;
  std::vector<std::pair<Variable, Number>> fixed;  ///< The variables of the short lists.
  std::vector<Loop> loops;
  Constraints constraints;
  std::vector<Test> tests;
  std::vector<Coordinate> coordinates;  ///< Of one part after the other.

  /// Whether the loops, the constraints and the linear coordinates say all.
  [[nodiscard]] bool is_linear() const;
};

struct AnalysedRules {
  /// The game's free variables are bound in the evaluator.
  AnalysedRules(Evaluator& evaluator, const Expr& game);

  lang::Rules written;
  std::vector<Variable> position;
  std::vector<Clause> clauses;
  std::optional<Constraints> positions;  ///< What makes a tuple a position, if that is one linear case.

  [[nodiscard]] std::size_t dimension() const { return position.size(); }
  [[nodiscard]] bool has_every_tuple() const { return positions && positions->empty(); }
  /// Whether some option is not just one position.
  [[nodiscard]] bool has_sums() const;
};

}  // namespace nimprove::exact
