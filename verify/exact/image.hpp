// The set {TERM for n in DOMAIN}.
#pragma once

#include "verify/exact/evaluator.hpp"

namespace nimprove::exact {

/// The natural values of `term` as the variable of `binder` runs through its domain.
SetPtr image_of(Evaluator& evaluator, const Expr& binder, const Expr& term);

}  // namespace nimprove::exact
