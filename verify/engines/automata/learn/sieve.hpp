// Finds the few positions of low value in many rows, without a look at the others.
#pragma once

#include "verify/engines/automata/learn/slides.hpp"

namespace nimprove::automata {

using PositionVisitor = std::function<void(const exact::Tuple&, solver::NimValue)>;

/// The rows from 0 to `last_row`. The game's own solver plays the corner.
void sieve(const Slides& slides, exact::PositionGame& game, Coordinate last_row, Budget& budget,
           const PositionVisitor& visitor);

}  // namespace nimprove::automata
