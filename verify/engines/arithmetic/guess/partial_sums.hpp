// Guesses a formula F for the partial sums of a summand, from its values at small parameters. A side condition confirms
// the guess, so nothing here needs trust.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// `index` is a variable, and the guess need only hold where `window` does. Fills in the scale and the parts.
bool guess_partial_sums(const Context& c, const Poly& summand, const Formula& window, use::Telescope& telescope);

}  // namespace nimprove::arithmetic
