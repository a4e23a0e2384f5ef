// Where the formula of a quantifier over infinitely many values can change its pattern, for any value of an outer
// variable. In `forall y: g(x + y) != g(y) or y > 2x` that is near y = 0, y = -x and y = 2x.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// A sum of terms, each times a number.
using Summands = std::vector<std::pair<Number, const Expr*>>;

/// The values from `centre + low` to `centre + high`.
struct Zone {
  Summands centre;
  Number low, high;
};

/// Take two values of the binder's variable that are `period` apart, and on the same side of each zone. Then the domain
/// holds both or neither, and the formula is true, false or undefined at both. The first zone holds 0.
struct Zones {
  std::vector<Zone> all;
  Number period = 1;
};

/// `varies` tells the expressions that depend on the outer variable. Empty if the two variables meet in another way
/// than in a sum. May throw Undecided and Undefined.
std::optional<Zones> zones_of(Evaluator& evaluator, const Expr& binder, const std::function<bool(const Expr&)>& varies);

}  // namespace nimprove::exact
