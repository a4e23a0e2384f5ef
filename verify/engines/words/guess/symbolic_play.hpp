// Guesses the whole sequence of a game whose moves are polynomials, by playing it with every variable taken to be
// large. Nothing here is trusted: words/ checks the guess, and finds where it holds.
#pragma once

#include "verify/engines/words/mex_rule.hpp"

namespace nimprove::guess {

/// Throws words::NeedsDivision, words::GivesUp and solver::LimitReached.
words::Pattern play(const words::Rules& rules, Budget& budget);

}  // namespace nimprove::guess
