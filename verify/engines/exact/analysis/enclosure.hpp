// Interval arithmetic on the tree: what can be said of a formula while its parameters are known only within bounds.
#pragma once

#include <optional>
#include <span>

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// True only if the formula is false or undefined wherever each parameter lies in its interval.
/// What depends only on parameters that are points is given to `evaluator`, whose instance is changed.
bool evidently_false(Evaluator& evaluator, std::span<const Expr* const> conjuncts, std::span<const Range> parameters);

}  // namespace nimprove::exact
