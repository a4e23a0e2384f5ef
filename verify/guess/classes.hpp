// Cuts a family into residue classes, each with the best guess that can be had.
#pragma once

#include "solver/limits.hpp"
#include "verify/guess/family.hpp"

namespace nimprove::guess {

/// Once `guessing` has stopped, the classes that are left get no guess. Once `finishing` has, a class whose small
/// values are not yet solved loses its guess. Throws solver::Interrupted after `limits.stop`, and solver::LimitReached.
FamilyGuess guess_family(const Family& family, const solver::Limits& limits, const std::stop_token& guessing,
                         const std::stop_token& finishing);

}  // namespace nimprove::guess
