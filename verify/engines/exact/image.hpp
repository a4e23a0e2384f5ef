// Builds the set {TERM for n in DOMAIN} for the exact evaluator, so that membership needs no search through all n.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// The natural values of `term` as the variable of `binder` runs through its domain.
SetPtr image_of(Evaluator& evaluator, const Expr& binder, const Expr& term);

}  // namespace nimprove::exact
