// Guesses the automaton of a set from all its members in a box.
#pragma once

#include "verify/engines/automata/learn/diagram.hpp"

namespace nimprove::automata {

/// A small automaton that agrees with the sample, on the tracks 0, 1, 2, ... Empty if that is too short to tell where
/// some state leads.
std::optional<Automaton> learn(const Diagram& diagram, Node box, std::size_t length, const Algebra& algebra);

}  // namespace nimprove::automata
