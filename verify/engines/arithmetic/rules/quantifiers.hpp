// A quantifier inside a formula is unrolled, solved, or else replaced by a flag with a witness and a few instances.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// That `instance(c, e, n)` holds of every natural number n. For a set {w(n) for n ...}: that no w(n) is `value`.
Formula universal(Context& c, const Expr& e, const std::optional<Poly>& value = std::nullopt);
/// Says what each flag implies at the points that have come up.
void instantiate_universals(Context& c);

}  // namespace nimprove::arithmetic
