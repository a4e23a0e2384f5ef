// The automaton of a game as text. Its states are numbered from 0, the start, and the dead state is left out.
#pragma once

#include "verify/discover/one_game.hpp"

namespace nimprove::print {

/// All the letters that lead from one state to another.
struct Arrow {
  std::size_t from;
  std::size_t to;
  std::vector<std::string> letters;  ///< Each has a digit for every track, such as "01".
};
std::vector<Arrow> arrows_of(const discover::GameAutomaton& found);

inline std::size_t states_of(const discover::GameAutomaton& found) { return found.automaton.size() - 1; }

/// "The cold positions of wythoff".
std::string subject_of(const discover::GameDiscovery& discovery);

/// A line for each state.
std::string arrows_text(const discover::GameAutomaton& found);

inline constexpr std::size_t most_drawn_states = 24;
/// A drawing has the states in a row, this far apart.
inline constexpr double state_spacing = 84;
/// How far the middle of an arrow is below the row. One that goes on is above it, and one that goes back is below.
double depth_of(const Arrow& arrow);

/// For people.
std::string automaton_text(const discover::GameDiscovery& discovery);
/// For Walnut's "Automata Library".
std::string automaton_walnut(const discover::GameAutomaton& found);
/// For Graphviz.
std::string automaton_dot(const discover::GameAutomaton& found);

}  // namespace nimprove::print
