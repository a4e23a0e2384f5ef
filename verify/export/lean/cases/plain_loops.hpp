// Brings a word into the form that prelude/words/texts.lean reads, whose polynomials have whole coefficients.
//
// In a loop whose copy number j has j letters, that copy starts at j(j - 1)/2. Taken two at a time, the copies start at
// 2j^2 - j. This needs no trust, since the word is checked afterwards.
#pragma once

#include "verify/engines/words/word.hpp"

namespace nimprove::lean {

/// In Lean a loop's variable is an index, so it is known by how many loops are around it. Throws words::GivesUp.
words::Variable loop_variable(int depth);

/// The same letters, where each loop has the variable for its depth, and each copy starts at a polynomial with whole
/// coefficients.
words::Pattern with_plain_loops(const words::Pattern& pattern, words::Conditions& conditions);

}  // namespace nimprove::lean
