// Looks for a proof of a statement: it chooses the lemmas, and tries guesses where the statement alone is too weak for
// its own induction.
#pragma once

#include "verify/engines/induction/deduction.hpp"

namespace nimprove::induction {

/// An earlier statement that is true.
struct Lemma {
  const Expr* statement;
  std::size_t position;
};

struct Task {
  const lang::Theory& theory;
  std::vector<const Expr*> constraints;
  const Expr& statement;
  std::vector<Lemma> lemmas = {};
  bool lemmas_hold_for_all = false;  ///< For all parameters, and not just on a range.
};

/// Spends about the budget. Each `attempt` makes other choices. Throws OutsideFragment, Unproved and
/// solver::LimitReached.
Proof prove(const Task& task, Budget& budget, unsigned attempt);

/// A table of the values or the outcomes of a game on one heap without parameters, if one can be guessed and proved.
std::optional<Table> proved_table(const lang::Tree& tree, const Expr& game, solver::ValueKind kind, Budget& budget);

}  // namespace nimprove::induction
