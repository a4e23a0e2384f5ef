#include "verify/show/text/automaton_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace nimprove::print {
namespace {

using discover::GameAutomaton;

std::vector<unsigned> digits_in(const GameAutomaton& found, std::size_t letter) {
  Budget none({});
  return automata::Algebra(found.numeration, none).digits_in(letter, found.names.size());
}

bool accepts(const GameAutomaton& found, std::size_t state) { return found.automaton.accepts[state + 1]; }

}  // namespace

std::vector<Arrow> arrows_of(const GameAutomaton& found) {
  std::vector<Arrow> arrows;
  for (automata::State from = 1; from < found.automaton.size(); ++from) {
    std::map<automata::State, std::vector<std::string>> letters;
    for (std::size_t letter = 0; letter < found.automaton.letters; ++letter)
      letters[found.automaton.step(from, letter)].push_back(
          fmt::format("{:x}", fmt::join(digits_in(found, letter), "")));
    letters.erase(automata::dead);
    for (auto& [to, own] : letters) {
      std::ranges::sort(own);
      arrows.push_back({from - 1, to - 1, std::move(own)});
    }
  }
  return arrows;
}

std::string subject_of(const discover::GameDiscovery& discovery) {
  return fmt::format("The {} of {}", discovery.kind == solver::ValueKind::nim ? "nim-values" : "cold positions",
                     printable(discovery.game));
}

std::string automaton_text(const discover::GameDiscovery& discovery) {
  constexpr std::size_t most_shown = 60;
  const auto* found = std::get_if<GameAutomaton>(&discovery.found);
  if (found == nullptr)
    return fmt::format("{}: unknown\n  {}\n", subject_of(discovery),
                       printable(std::get<StopReason>(discovery.found).text));
  const std::size_t states = states_of(*found);
  std::string text = fmt::format("{}: proved\nnumeration   {}\nstates       {}\n", subject_of(discovery),
                                 found->numeration.name(), states);
  if (found->closed_form) text += fmt::format("closed form  {}\n", printable(*found->closed_form));
  if (states > most_shown) return text + "\n--format dot and --format walnut print the automaton.\n";
  text += fmt::format("\nIt reads the digits of {}, the highest first. It starts at 0, and accepts at each *.\n",
                      printable(fmt::to_string(fmt::join(found->names, ", "))));
  return text + arrows_text(*found);
}

std::string arrows_text(const GameAutomaton& found) {
  std::string text;
  const std::vector<Arrow> arrows = arrows_of(found);
  for (std::size_t state = 0; state < states_of(found); ++state) {
    text += fmt::format("{:>2}{}", state, accepts(found, state) ? '*' : ' ');
    for (const Arrow& arrow : arrows) {
      if (arrow.from == state) text += fmt::format("  --{}--> {}", fmt::join(arrow.letters, ","), arrow.to);
    }
    text += '\n';
  }
  return text;
}

double depth_of(const Arrow& arrow) {
  const double span = state_spacing * (static_cast<double>(arrow.to) - static_cast<double>(arrow.from));
  return arrow.from == arrow.to ? -40 : arrow.to == arrow.from + 1 ? 0 : span > 0 ? -40 - span / 8 : -span / 4;
}

/// Walnut knows the bases and two of the other systems. The rest have the names that `ost ost3 [0] [3];` gives.
std::string automaton_walnut(const GameAutomaton& found) {
  const auto [a, is_ostrowski] = found.numeration;
  const std::string system = !is_ostrowski ? std::to_string(a)
                             : a == 1      ? "fib"
                             : a == 2      ? "pell"
                                           : fmt::format("ost{}", a);
  std::string text = fmt::format("{}\n", fmt::join(std::vector(found.names.size(), "msd_" + system), " "));
  if (found.automaton.is_empty()) return text + "\n0 0\n";
  for (automata::State from = 1; from < found.automaton.size(); ++from) {
    text += fmt::format("\n{} {}\n", from - 1, found.automaton.accepts[from] ? 1 : 0);
    for (std::size_t letter = 0; letter < found.automaton.letters; ++letter) {
      if (const automata::State to = found.automaton.step(from, letter); to != automata::dead)
        text += fmt::format("{} -> {}\n", fmt::join(digits_in(found, letter), " "), to - 1);
    }
  }
  return text;
}

std::string automaton_dot(const GameAutomaton& found) {
  std::string text = "digraph {\n  rankdir=LR\n  node [shape=circle]\n  start [shape=point]\n  start -> 0\n";
  for (std::size_t state = 0; state < states_of(found); ++state) {
    if (accepts(found, state)) text += fmt::format("  {} [shape=doublecircle]\n", state);
  }
  for (const Arrow& arrow : arrows_of(found))
    text += fmt::format("  {} -> {} [label=\"{}\"]\n", arrow.from, arrow.to, fmt::join(arrow.letters, ", "));
  return text + "}\n";
}

}  // namespace nimprove::print
