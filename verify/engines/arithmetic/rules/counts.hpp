// Counts, densities and sums that follow from shifted copies of one set {w(n)}. Each is empty if there is no such set.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// A `count` or a `density` of heaps.
std::optional<Fraction> count_heaps(Context& c, const Expr& e);
/// A `count` or a `sum` over the indices n, of something that depends on the copies that hold w(n).
std::optional<Fraction> count_indices(Context& c, const Expr& e);

}  // namespace nimprove::arithmetic
