// What `discover` finds about a game without parameters: the automaton of its values or its cold positions.
#pragma once

#include "verify/engines/automata/automaton.hpp"
#include "verify/queries/queries.hpp"

namespace nimprove::discover {

struct GameAutomaton {
  automata::Numeration numeration;
  /// It reads the coordinates of a position, and then its value unless it is about cold positions.
  automata::Automaton automaton;
  std::vector<std::string> names;  ///< Of its tracks.
  /// A formula in those names, as a theorem file would have it, that is proved to give the same positions.
  std::optional<std::string> closed_form;
};

struct GameDiscovery {
  std::string game;
  solver::ValueKind kind;
  std::variant<GameAutomaton, StopReason> found;
};

/// It searches until the deadline of the limits, or until the guesses show no sign of settling. Throws Interrupted.
GameDiscovery discover_game(const queries::WrittenGame& game, solver::ValueKind kind, const Limits& limits);

}  // namespace nimprove::discover
