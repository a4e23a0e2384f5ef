// Splits the values of one variable into parts, for the prover and for Lean alike.
//
// The parts are the cells of a walk over all values of the variable, so they leave none out. To divide u by v + 1, step
// k of the walk starts at k(v + 1). It passes the v numbers that lie in the part with u = k(v + 1) + r and
// v = r + w + 1, and then the one that lies in the part with u = k(v + 1) + v. The walk is recorded, and Lean checks
// it.
#pragma once

#include <array>

#include "verify/engines/words/hint.hpp"

namespace nimprove::words {

/// Into `u < v` and `u >= v`.
struct ByOrder {
  Variable u;
  Variable v;
};

/// A quotient is no polynomial until `variable` is written as `k * divisor + r`, with `r < divisor`.
struct NeedsDivision {
  Variable variable;
  Polynomial divisor;

  /// Throws GivesUp unless the divisor is a sum of products of other variables.
  void require_possible() const;
};

/// Into each value below `least`, and the rest.
struct AtLeast {
  Variable variable;
  Number least;
};

using Split = std::variant<ByOrder, NeedsDivision, AtLeast>;

struct Parts {
  struct Part {
    std::array<Polynomial, first_bound> origin;  ///< Each variable as a polynomial in those of the part.
    /// This variable has become the last, and so the largest at the generic point; the later ones have moved down.
    Variable moved = first_bound - 1;
  };
  Variable variable;
  Hints walk;
  std::vector<Part> all;
};

/// The variables that the split names range over all natural numbers, and so do new ones, which are not among those
/// that are `used`. Throws GivesUp if there would be more than `most` parts.
Parts parts_of(Monomial used, const Split& split, std::size_t most);

}  // namespace nimprove::words
