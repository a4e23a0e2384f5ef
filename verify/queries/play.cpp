#include "verify/queries/play.hpp"

#include <set>

#include "solver/misere_sum.hpp"
#include "verify/queries/heap_ranges.hpp"

namespace nimprove::queries {
namespace {

using solver::Heap;
using solver::ValueKind;

/// A position's value, and its options that have a wanted one.
struct Valued {
  Number value;
  std::function<std::vector<Number>(const Number&)> options_with;
};

/// Whether any number of tokens may be taken. Then a heap is its own value, however large.
bool is_nim(const HeapPosition& heap) {
  if (heap.game == nullptr) return true;
  const exact::SetPtr& moves = heap.game->endless_moves();
  try {
    return moves && heap.game->boundary().is_plain() && moves->periodicity().horizon() <= 2 && moves->contains(1) &&
           moves->contains(2);
  } catch (const exact::Undecided&) {
    return false;
  }
}

/// In decreasing order.
std::vector<Number> options_of(const SolvedGame& game, const Number& heap) {
  std::vector<Number> options;
  const auto add = [&](const Number& move) {
    if (move > heap && !game.boundary().moves_pass_zero) return;
    if (const Number left = std::max(heap - move, Number(0)); left < heap && (options.empty() || left < options.back()))
      options.push_back(left);
  };
  if (game.endless_moves()) {
    for (const solver::Game rules = game.rules_below(heap); const Heap move : rules.moves()) add(move);
  } else {
    std::ranges::for_each(game.moves(), add);
  }
  return options;
}

Valued valued(const HeapPosition& heap) {
  if (is_nim(heap)) {
    return {heap.size, [size = heap.size](const Number& wanted) {
              return wanted < size ? std::vector{wanted} : std::vector<Number>();
            }};
  }
  // One pass from the lowest option up to the heap picks out the values that matter.
  const std::vector<Number> options = options_of(*heap.game, heap.size);
  std::vector<Number> wanted(options.rbegin(), options.rend());
  wanted.push_back(heap.size);
  std::vector<solver::NimValue> values;
  Number first = wanted.front();
  stream_values_between(*heap.game, ValueKind::nim, wanted.front(), heap.size,
                        [&](std::span<const solver::NimValue> run) {
                          while (values.size() < wanted.size() && wanted[values.size()] - first < run.size())
                            values.push_back(run[*(wanted[values.size()] - first).natural()]);
                          first += run.size();
                        });
  return {values.back(), [options, values](const Number& value) {
            std::vector<Number> found;
            for (std::size_t i = 0; i < options.size(); ++i) {
              if (values[options.size() - 1 - i] == value) found.push_back(options[i]);
            }
            return found;
          }};
}

Valued valued(const OptionSet& set) {
  if (set.nim_heap) return valued(HeapPosition{nullptr, *set.nim_heap});
  std::vector<Number> values;
  for (const OptionSet& option : set.options) values.push_back(valued(option).value);
  const std::set<Number> seen(values.begin(), values.end());
  Number mex = 0;
  while (seen.contains(mex)) mex += 1;
  return {mex, [values](const Number& value) {
            std::vector<Number> found;
            for (std::size_t i = 0; i < values.size(); ++i) {
              if (values[i] == value) found.emplace_back(i);
            }
            return found;
          }};
}

/// The positions that one component can reach, numbered so that options come first, and how each option of the last is
/// named.
struct Component {
  solver::PositionGraph graph;
  std::vector<Number> names;
};

Heap searchable(const Number& heap) {
  if (heap >= solver::most_misere_positions) throw solver::too_many_misere_positions();
  return *heap.natural();
}

Component component(const HeapPosition& heap) {
  const Heap size = searchable(heap.size);
  std::vector<Heap> moves;
  if (heap.game != nullptr) {
    for (const solver::Game rules = heap.game->rules_below(size); const Heap move : rules.moves())
      moves.push_back(move);
  }
  for (Heap move = 1; heap.game == nullptr && move <= size; ++move) moves.push_back(move);
  std::erase_if(moves, [&](Heap move) { return move > size; });
  Component made{{size + 1, moves, {}}, {}};
  for (const Heap move : moves) made.names.emplace_back(size - move);
  return made;
}

Heap largest_nim_heap(const OptionSet& set) {
  Heap largest = searchable(set.nim_heap.value_or(0));
  for (const OptionSet& option : set.options) largest = std::max(largest, largest_nim_heap(option));
  return largest;
}

/// The heaps of Nim are the graph's first nodes, and the sets follow.
Heap add_node(solver::PositionGraph& graph, const OptionSet& set) {
  if (set.nim_heap) return *set.nim_heap->natural();
  std::vector<Heap> options;
  for (const OptionSet& option : set.options) options.push_back(add_node(graph, option));
  graph.listed.push_back(std::move(options));
  return graph.size() - 1;
}

Component component(const OptionSet& set) {
  Component made = component(HeapPosition{nullptr, largest_nim_heap(set)});
  if (set.nim_heap) return made;
  add_node(made.graph, set);
  made.names.clear();
  for (std::size_t i = 0; i < set.options.size(); ++i) made.names.emplace_back(i);
  return made;
}

}  // namespace

SumAnalysis play_normal(const std::vector<Position>& sum) {
  std::vector<Valued> parts;
  SumAnalysis analysis;
  for (const Position& position : sum) {
    parts.push_back(std::visit([](const auto& each) { return valued(each); }, position));
    analysis.nim_value = bit_xor(analysis.nim_value, parts.back().value);
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const Number& to : parts[i].options_with(bit_xor(analysis.nim_value, parts[i].value)))
      analysis.winning_moves.push_back({i, to});
  }
  return analysis;
}

SumAnalysis play_misere(const std::vector<Position>& sum, const solver::Limits& limits) {
  // A heap alone has the misère game's own value, which the period gives for any size.
  if (const auto* heap = std::get_if<HeapPosition>(&sum.front());
      sum.size() == 1 && heap != nullptr && heap->game != nullptr)
    return play_normal(sum);
  std::vector<solver::PositionGraph> graphs;
  std::vector<std::vector<Number>> names;
  Number positions = 1;
  for (const Position& position : sum) {
    Component each = std::visit([](const auto& one) { return component(one); }, position);
    searchable((positions *= each.graph.size()) - 1);
    graphs.push_back(std::move(each.graph));
    names.push_back(std::move(each.names));
  }
  const solver::MisereResult result = solver::search_misere_sum(graphs, limits);
  SumAnalysis analysis{result.value, {}};
  for (const auto& [position, option] : result.winning_moves)
    analysis.winning_moves.push_back({position, names[position][option]});
  return analysis;
}

}  // namespace nimprove::queries
