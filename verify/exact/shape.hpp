// How far a quantifier has to look: the eventual behaviour of a term as one variable grows.
#pragma once

#include "verify/exact/evaluator.hpp"

namespace nimprove::exact {

/// From `rhythm.start` on, on each residue class of `rhythm.period`, the term is either undefined throughout or a
/// polynomial of at most this degree. For a formula the degree is 0: it repeats.
struct Shape {
  Rhythm rhythm;
  unsigned degree = 0;

  [[nodiscard]] Shape with(const Shape& other) const {
    return {rhythm.with(other.rhythm), std::max(degree, other.degree)};
  }
};

/// Other variables keep their present values. Throws Undecided, naming the term, if there is no shape to be found.
Shape shape_of(Evaluator& evaluator, const Expr& e, std::uint32_t variable);

/// A point from which a number never decreases as the variable grows. Throws Undecided if none can be shown.
Number rising_from(Evaluator& evaluator, const Expr& e, std::uint32_t variable);

}  // namespace nimprove::exact
