// What a proof may use about the named sets and functions. Each law is true whatever its subject is.
#pragma once

#include <optional>

#include "verify/engines/induction/term.hpp"

namespace nimprove::induction {

/// The value of a named function, or 1 or 0 for a named set. Empty for a game or a set parameter, for a negative
/// argument, and where it would take long.
std::optional<Number> known_value(const Symbol& symbol, std::span<const Number> arguments);

struct Law {
  enum class Kind {
    value,     ///< The subject has numbers as its arguments, and `known_value` as its value.
    bounds,    ///< A prime is at least 2, `2^n` is above n, `u ⊕ v` lies between `|u - v|` and `u + v`, and so on.
    residues,  ///< What the subject can be modulo `modulus`.
    division,  ///< The remainder of any subject by `modulus` is not negative. That brings the lemmas about it in.
  };
  Kind kind;
  Term subject;
  Number modulus = 0;
};

/// It is `true` where the law has nothing to say.
Term formula_of(const Law& law);

}  // namespace nimprove::induction
