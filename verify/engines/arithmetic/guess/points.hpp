// Guesses the values at which a quantifier is worth trying. Any value is sound, so nothing here needs trust.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// The body of a quantifier, lowered at a new variable.
struct Probe {
  Var variable;
  Var end;                        ///< One past the last variable that the lowering made.
  std::vector<Formula> formulas;  ///< The body, and then those of the quantifiers inside it.

  [[nodiscard]] bool has_made(Var v) const { return v >= variable && v < end; }
};

std::vector<Poly> promising_points(Context& c, const Expr& quantifier, const Probe& probe);

}  // namespace nimprove::arithmetic
