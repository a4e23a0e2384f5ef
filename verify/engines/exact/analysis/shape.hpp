// Finds out how a term behaves as one variable grows: from some point on, it is a polynomial on each residue class.
// That tells a quantifier how many values it must look at to cover them all.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

/// From `periodicity.start` on, on each residue class of `periodicity.period`, the term is either undefined throughout
/// or a polynomial of at most this degree. For a formula the degree is 0: it repeats.
struct Shape {
  Periodicity periodicity;
  unsigned degree = 0;

  [[nodiscard]] Shape with(const Shape& other) const {
    return {periodicity.with(other.periodicity), std::max(degree, other.degree)};
  }
};

/// Other variables keep their present values. Throws Undecided, naming the term, if there is no shape to be found.
Shape shape_of(Evaluator& evaluator, const Expr& e, std::uint32_t variable);

/// A point from which a number never decreases as the variable grows. Throws Undecided if none can be shown.
Number rising_from(Evaluator& evaluator, const Expr& e, std::uint32_t variable);

}  // namespace nimprove::exact
