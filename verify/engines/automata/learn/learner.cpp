// Trakhtenbrot and Barzdin's method. The signature of a word lists, for each r, the set of its continuations by r
// letters. Words are taken in order, and each joins the first state that has its signature as far as that goes.
#include "verify/engines/automata/learn/learner.hpp"

namespace nimprove::automata {

std::optional<Automaton> learn(const Diagram& diagram, Node box, std::size_t length, const Algebra& algebra) {
  Automaton table = algebra.nothing(diagram.tracks());
  Nodes of_start(length + 1, box);
  if (of_start.back() == 0) return table;
  for (std::size_t r = length; r-- > 0;) of_start[r] = diagram.child(of_start[r + 1], 0);
  std::vector<Nodes> signatures;
  std::unordered_map<Nodes, State, HashOfNodes> first_with;
  const auto add_state = [&](Nodes signature) {
    signatures.push_back(signature);
    while (!signature.empty() && first_with.try_emplace(signature, signatures.size() - 1).second) signature.pop_back();
  };
  add_state(Nodes(length + 1));
  add_state(of_start);
  for (std::size_t state = 1; state < signatures.size(); ++state) {
    if (signatures[state].size() < 2) return std::nullopt;
    algebra.budget().spend(1 + table.letters / 4);
    algebra.budget().limits().require_memory(signatures.size(), 100 * length + 8 * table.letters, "an automaton");
    table.accepts.push_back(signatures[state][0] != 0);
    for (std::size_t letter = 0; letter < table.letters; ++letter) {
      Nodes next;
      for (const Node node : std::span(signatures[state]).subspan(1)) next.push_back(diagram.child(node, letter));
      if (!first_with.contains(next)) add_state(next);
      table.next.push_back(first_with.at(next));
    }
  }
  return algebra.from_table(table);
}

}  // namespace nimprove::automata
