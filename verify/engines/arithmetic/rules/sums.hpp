// Sums and counts over a window whose length is not a fixed number, and densities.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// The integers from `first` up to, but not including, `stop`.
struct Window {
  Poly first, stop;

  [[nodiscard]] Formula holds(const Poly& n) const { return at_least(n, first) & below(n, stop); }
};

/// The interval that a set is cut from, if there is one.
const Expr* bounding_interval(const Expr& set);
/// Outside it, a `count` or a `sum` adds nothing.
std::optional<Window> window_of(Context& c, const Expr& e);
/// What it adds at a natural number in its window. This must be an integer.
Partial<Poly> summand(Context& c, const Expr& e, const Poly& index);

/// The value of a `count`, a `sum` or a `density`, by the first rule that applies.
Fraction total(Context& c, const Expr& e);

}  // namespace nimprove::arithmetic
