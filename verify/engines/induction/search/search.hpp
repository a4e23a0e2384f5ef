// Chooses the steps of an argument. Z3 gives a model of the facts so far, which shows what is missing: a quantifier
// without its witness, an option with the same value, a lower value that no option has. Those steps are taken, and Z3
// is asked again, until there is no model.
#pragma once

#include "verify/engines/induction/argument.hpp"

namespace nimprove::induction {

/// Ends when the argument is proved, when no step is left, or after so many ticks. The seed varies its choices.
void search(Argument& argument, Ticks ticks, unsigned seed);

}  // namespace nimprove::induction
