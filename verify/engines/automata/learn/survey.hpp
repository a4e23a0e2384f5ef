// What a look at some formulas tells: the numeration that they need, and which values of their games they ask for.
#pragma once

#include "verify/engines/automata/moves.hpp"

namespace nimprove::automata {

/// Two terms need different numerations.
class Clash : public Declined {
 public:
  using Declined::Declined;
};

/// The one that a term needs, or else those that are worth a try. May throw Clash.
std::vector<Numeration> numerations_for(const Terms& formulas);

/// Regions that hold what the formulas ask of the game. None lies within another.
std::vector<Region> regions_for(const Game& game, const Terms& formulas);

/// The highest number that the test of positions evidently allows on each axis. The value has no bound.
Region region_of_positions(const Game& game);

/// The formulas and the terms of its rules.
Terms parts_of(const Game& game);

}  // namespace nimprove::automata
