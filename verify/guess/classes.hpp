// Cuts a family into residue classes, each with the best guess that can be had.
#pragma once

#include "solver/limits.hpp"
#include "verify/guess/family.hpp"

namespace nimprove::guess {

/// Once `guessing` has stopped, the classes that are left get no guess. Once `finishing` has, a class whose small
/// values are not yet solved loses its guess. Throws solver::Interrupted after `limits.stop`, and solver::LimitReached.
FamilyGuess guess_family(const Family& family, const solver::Limits& limits, const std::stop_token& guessing,
                         const std::stop_token& finishing);

/// The positions of the classes that have a guess, those with the fewest small values first. Under a limit on time or
/// size, this order keeps the most.
std::vector<std::size_t> cheapest_first(const Family& family, const std::vector<Guess>& classes);

}  // namespace nimprove::guess
