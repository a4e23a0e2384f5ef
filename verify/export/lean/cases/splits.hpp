// Splits a case as prelude/words/cases.lean checks it: by a walk over one variable, whose cells lie in the parts.
#pragma once

#include "verify/engines/words/restriction.hpp"
#include "verify/export/lean/cases/hint.hpp"

namespace nimprove::lean {

/// The variables of a case as polynomials in those of a part. All range over the natural numbers.
using Origin = std::array<Polynomial, words::first_bound>;

Origin whole_origin();

struct Parts {
  words::Variable variable;
  Hints walk;
  std::vector<Origin> origins;
};

/// `used` has the variables that the parameters do. Throws words::GivesUp if there would be more than `most` parts.
Parts parts_of(words::Monomial used, const words::Split& split, std::size_t most);

}  // namespace nimprove::lean
