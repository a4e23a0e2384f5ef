// Turns the cases of a family in one parameter into residue classes, each from the least value at which it holds, and
// the single values below those.
#pragma once

#include "verify/discover/survey.hpp"

namespace nimprove::discover {

/// Classes that are not done by the deadline have no solution. Throws Interrupted.
Findings classes_of(const Family& family, const Survey& surveyed, const Limits& limits);

}  // namespace nimprove::discover
