// Turns the numbers at which a universal fails into terms.
//
// Say that the model has x = 23 and g(x) = 1 in the game of the odd primes and 1, and that the move 2 is what it has
// overlooked. The instance at 2 would rule out just this case. So the numbers of the model are shaken a few times, the
// failing values are found in each sample, and the short term is taken that hits one in most: `x mod 4 - g(x)`.
#pragma once

#include <random>

#include "verify/engines/induction/search/algebra.hpp"
#include "verify/engines/induction/search/view.hpp"

namespace nimprove::induction {

/// What the terms are made of, beside the parts of the quantifier itself.
struct Vocabulary {
  Terms near;      ///< Numbers that are likely to matter, such as the position and its value.
  Terms others;    ///< Other constants and values.
  Terms divisors;  ///< Numbers and terms by which the statement divides or multiplies.
};

/// Completes the binding, so that the quantifier's body fails in the view. Returns false if it finds no way.
bool generalise(View& view, Term quantifier, const Vocabulary& vocabulary, Binding& binding, std::mt19937& random,
                std::uint64_t& work);

}  // namespace nimprove::induction
