// Guesses the floor of a quotient of polynomials. It needs no trust: a caller adds the conditions that make it right.
//
// For (4t + 3) / (2t + 1) the guess is 2. For t / 2 there is no such polynomial, so it asks for the cases t = 2s and t
// = 2s
// + 1.
#pragma once

#include "verify/engines/words/conditions.hpp"

namespace nimprove::words {

/// A polynomial `q` with whole coefficients, for which `0 <= n - q * d < d` at the generic point with each index at 0.
/// Throws NeedsDivision or NeedsGroups if there would be one after that, and otherwise GivesUp.
Polynomial guess_quotient(const Polynomial& n, const Polynomial& d, const Conditions& conditions);

/// Throws the request that makes a variable of `m` a multiple of `modulus`, plus a constant.
[[noreturn]] void ask_for_residues(Monomial m, const Number& modulus);

}  // namespace nimprove::words
