// Looks for a short formula that has the same automaton as a game's values or cold positions.
#pragma once

#include "verify/discover/one_game.hpp"

namespace nimprove::discover {

/// The formula need agree only within the domain. It may name a few exceptions.
std::optional<std::string> closed_form(const GameAutomaton& found, const automata::Automaton& domain,
                                       solver::ValueKind kind, const Limits& limits);

}  // namespace nimprove::discover
