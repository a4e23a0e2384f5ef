// An automaton that was costly to learn, kept for later statements about its game. They check it again.
#pragma once

#include "verify/engines/automata/moves.hpp"

namespace nimprove::automata {

struct Finding {
  const lang::Expr* game;
  std::vector<std::optional<Number>> fixed;  ///< The values of the parameters.
  Region region;
  Numeration numeration;
  Automaton values;
};

}  // namespace nimprove::automata
