// Merges the cases of a family in several parameters into a few regions, stated in the user's terms.
//
// The most general case that no row covers becomes a row. Its conditions are then dropped or loosened for as long as
// the prover upholds the row, so that it takes in its neighbours and its edges.
#pragma once

#include "verify/discover/survey.hpp"

namespace nimprove::discover {

/// After the deadline, rows are no longer widened. Throws Interrupted.
Findings regions_of(const Family& family, const Survey& surveyed, const Limits& limits);

}  // namespace nimprove::discover
