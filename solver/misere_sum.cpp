// Misère sums. A position of the sum is a number in a mixed radix, with one digit for each component. Every move lowers
// it, so one pass upward computes all values. Cost: the number of positions times their options.
#include "solver/solve.hpp"

namespace nimprove::solver {

LimitReached too_many_misere_positions() {
  return LimitReached{
      "a misère sum is searched position by position, and this one is past the limit of 10^8 positions or 10^10 moves"};
}

MisereResult search_misere_sum(std::span<const PositionGraph> components, const Limits& limits) {
  std::vector<Heap> weights;
  Heap positions = 1;
  Heap most_options = 1;
  for (const PositionGraph& graph : components) {
    weights.push_back(positions);
    if (graph.size() > most_misere_positions / positions) throw too_many_misere_positions();
    positions *= graph.size();
    std::size_t widest = graph.moves.size();
    for (const std::vector<Heap>& options : graph.listed) widest = std::max(widest, options.size());
    most_options += widest;
  }
  if (most_options > 100 * most_misere_positions / positions) throw too_many_misere_positions();
  limits.require_memory(positions + 2 * most_options, sizeof(NimValue), "the search of a misère sum");

  std::vector<NimValue> values(positions);
  std::vector<Heap> seen_at(most_options + 1, positions);
  std::vector<Heap> digits(components.size());
  const auto value_after = [&](Heap position, std::size_t i, Heap option) {
    return values[position - (digits[i] - option) * weights[i]];
  };
  for (Heap position = 0;; ++position) {
    if (position % 1024 == 0) limits.checkpoint(position);
    bool ended = true;
    for (std::size_t i = 0; i < components.size(); ++i) {
      components[i].for_each_option(digits[i], [&](Heap option) {
        seen_at[value_after(position, i, option)] = position;
        ended = false;
      });
    }
    NimValue& value = values[position] = ended ? 1 : 0;
    while (seen_at[value] == position) ++value;
    if (position + 1 == positions) break;
    for (std::size_t i = 0; ++digits[i] == components[i].size(); ++i) digits[i] = 0;
  }

  MisereResult result{values.back(), {}};
  for (std::size_t i = 0; i < components.size(); ++i) {
    std::size_t place = 0;
    components[i].for_each_option(digits[i], [&](Heap option) {
      if (value_after(positions - 1, i, option) == 0) result.winning_moves.emplace_back(i, place);
      ++place;
    });
  }
  return result;
}

}  // namespace nimprove::solver
