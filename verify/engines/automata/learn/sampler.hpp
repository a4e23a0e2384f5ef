// Has the exact solver play a box of a game, or the sieve if the positions of its region are sparse.
#pragma once

#include "verify/engines/automata/learn/diagram.hpp"
#include "verify/engines/automata/moves.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::automata {

/// The positions of a region, each followed by its value, as far as they have so many digits. The instance gives the
/// parameters that the game uses. Throws solver::LimitReached, and exact::Undefined for a faulty rule.
Sample sample_of(const lang::Tree& tree, const lang::Instance& instance, const Game& game, const Region& region,
                 std::size_t digits, const Algebra& algebra);

}  // namespace nimprove::automata
