// Reads the bound that a formula puts on its own variable, so that a set needs no period beyond it.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// The bound that `x < 100 and ...` puts on the values of x that make it true or, unless that is `wanted`, the bound
/// that `x < 100 implies ...` puts on those that make it false. There is none if it could hide an error.
std::optional<Number> last_solution(Evaluator& evaluator, const Expr& binder, bool wanted);

}  // namespace nimprove::exact
