// Splits a case as prelude/words/cases.lean checks it: by a walk over one variable, whose cells lie in the parts.
//
// To divide u by v + 1, step k of the walk starts at k(v + 1). It passes the v numbers that lie in the part with
// u = k(v + 1) + r and v = r + w + 1, and then the one that lies in the part with u = k(v + 1) + v.
#pragma once

#include "verify/engines/words/hint.hpp"
#include "verify/engines/words/restriction.hpp"

namespace nimprove::lean {

using words::Polynomial;

/// The variables of a case as polynomials in those of a part. All range over the natural numbers.
using Substitution = std::array<Polynomial, words::first_bound>;

Substitution identity();

struct Parts {
  words::Variable variable;
  words::Hints walk;
  std::vector<Substitution> origins;
};

/// `used` has the variables that the parameters do. Throws words::GivesUp if there would be more than `most` parts.
Parts parts_of(words::Monomial used, const words::Split& split, std::size_t most);

}  // namespace nimprove::lean
