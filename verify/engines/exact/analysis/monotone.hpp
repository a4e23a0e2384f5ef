// Whether a term never decreases, judged by its form alone, which costs the same for any size of parameter.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// True only if `e` is defined and never decreases as `variable` grows from `first`.
bool evidently_rising(Evaluator& evaluator, const Expr& e, std::uint32_t variable, const Number& first);

}  // namespace nimprove::exact
