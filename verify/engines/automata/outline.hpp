// Automata in words, for people. No proof depends on it.
#pragma once

#include "verify/engines/automata/checker.hpp"

namespace nimprove::automata {

/// "the cold positions", or "the values up to 2 of the positions with x <= 4".
std::string subject_of(const Description& description);

/// The same set without its last track if that is always 0, as it is for cold positions.
Automaton shown(const Description& description, const Algebra& algebra);

}  // namespace nimprove::automata
