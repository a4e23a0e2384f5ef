// Cuts a family into residue classes, each with the best guess that can be had.
#pragma once

#include "solver/limits.hpp"
#include "verify/discover/family.hpp"

namespace nimprove::discover {

/// Once `hurry` is requested, the classes that are left get no guess. Throws solver::Interrupted after `limits.stop`,
/// and solver::LimitReached.
Survey survey(const Family& family, const solver::Limits& limits, const std::stop_token& hurry);

}  // namespace nimprove::discover
