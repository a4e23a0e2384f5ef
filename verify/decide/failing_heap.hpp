// Finds the heap that a counterexample is about. If `forall x: H.g(10x + 9) != 3` fails at x = 1, that is the heap 19
// of the game H.
#pragma once

#include "verify/decide/result.hpp"

namespace nimprove::decide {

/// The nim-values around that heap, if the failing part of the statement looks at one and they are cheap to compute.
std::optional<NearbyValues> nearby_values(const Goal& goal, const Counterexample& counterexample);

}  // namespace nimprove::decide
