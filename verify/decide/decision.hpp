// From one statement to its verdict: tries the methods in order, makes a counterexample least, and makes sure that a
// pass is not vacuous.
#pragma once

#include "verify/decide/result.hpp"

namespace nimprove::decide {

/// Throws InputError if the least instance that fails is one where the statement is undefined.
Result decide_goal(const Goal& goal);

}  // namespace nimprove::decide
