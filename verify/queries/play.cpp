#include "verify/queries/play.hpp"

#include <numeric>
#include <set>

#include "solver/misere_sum.hpp"
#include "verify/queries/heap_ranges.hpp"
#include "verify/queries/option_search.hpp"

namespace nimprove::queries {
namespace {

using solver::Heap;
using solver::ValueKind;

/// A position's value, and a way to add its options of a wanted value to the winning moves.
struct Valued {
  Number value;
  std::function<void(const Number& wanted, std::size_t position, SumAnalysis&)> add_moves_to;
};

/// For options that are few, and whose values are known.
Valued with_options(Number value, std::vector<Number> names, std::vector<Number> values) {
  return {std::move(value), [names = std::move(names), values = std::move(values)](
                                const Number& wanted, std::size_t position, SumAnalysis& analysis) {
            for (std::size_t i = 0; i < names.size(); ++i) {
              if (values[i] == wanted) analysis.winning_moves.push_back({position, names[i]});
            }
          }};
}

/// In decreasing order.
std::vector<Number> options_of(SolvedGame& game, const Number& heap) {
  std::vector<Number> options;
  game.for_each_option(heap, [&](const Number& lowest, const Number& highest) {
    for (Number option = highest; option >= lowest; option -= 1) options.push_back(option);
  });
  return options;
}

/// One pass from the lowest option up to the heap picks out the values that matter, and keeps no others.
Valued in_finite_game(SolvedGame& game, const Number& heap) {
  std::vector<Number> options = options_of(game, heap);
  std::vector<Number> wanted(options.rbegin(), options.rend());
  wanted.push_back(heap);
  std::vector<Number> values;
  while (wanted[values.size()] < 0) values.emplace_back(*game.value_below_zero(wanted[values.size()]));
  Number first = wanted[values.size()];
  stream_values_between(game, ValueKind::nim, wanted[values.size()], heap, [&](auto run, const Number& /*lift*/) {
    while (values.size() < wanted.size() && wanted[values.size()] - first < run.size())
      values.emplace_back(run[*(wanted[values.size()] - first).natural()]);
    first += run.size();
  });
  return with_options(values.back(), std::move(options), {values.rbegin() + 1, values.rend()});
}

Valued valued(const HeapPosition& heap) {
  if (heap.game == nullptr) {
    return {heap.size, [size = heap.size](const Number& wanted, std::size_t position, SumAnalysis& analysis) {
              if (wanted < size) analysis.winning_moves.push_back({position, wanted});
            }};
  }
  if (!heap.game->finite_moves().empty()) return in_finite_game(*heap.game, heap.size);
  return {heap.game->value(ValueKind::nim, heap.size),
          [heap](const Number& wanted, std::size_t position, SumAnalysis& analysis) {
            const OptionsFound found = options_with_value(*heap.game, heap.size, wanted);
            for (const Number& option : found.heaps) analysis.winning_moves.push_back({position, option});
            for (const auto& [smaller, larger] : found.splits)
              analysis.winning_moves.push_back({position, smaller, larger});
            analysis.omits_splits = analysis.omits_splits || found.omits_splits;
          }};
}

Valued valued(const OptionSet& set) {
  if (set.nim_heap) return valued(HeapPosition{nullptr, *set.nim_heap});
  std::vector<Number> values;
  for (const OptionSet& option : set.options) values.push_back(valued(option).value);
  const std::set<Number> seen(values.begin(), values.end());
  Number mex = 0;
  while (seen.contains(mex)) mex += 1;
  std::vector<Number> places;
  while (places.size() < values.size()) places.emplace_back(places.size());
  return with_options(mex, std::move(places), std::move(values));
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

/// Each heap has its options listed.
Component heap_dependent_component(SolvedGame& game, Heap size) {
  Component made{{}, options_of(game, size)};
  for (Heap heap = 1, listed = 0; heap <= size; ++heap) {
    std::vector<Heap>& options = made.graph.listed.emplace_back();
    for (const Number& option : options_of(game, heap)) options.push_back(*option.natural());
    game.limits().require_memory(searchable(listed += options.size() + 4), sizeof(Heap), "the search of a misère sum");
  }
  return made;
}

Component component(const HeapPosition& heap) {
  const Heap size = searchable(heap.size);
  if (heap.game != nullptr && !heap.game->move_set()) return heap_dependent_component(*heap.game, size);
  Component made{{size + 1, {}, {}}, heap.game != nullptr ? options_of(*heap.game, size) : std::vector<Number>()};
  for (Heap move = 1; heap.game == nullptr && move <= size; ++move) made.names.emplace_back(size - move);
  for (const Number& option : made.names) made.graph.moves.push_back(size - *option.natural());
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
  // A game computes its table once if its largest heap comes first.
  std::vector<std::size_t> order(sum.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    const auto* heap = std::get_if<HeapPosition>(&sum[i]);
    return heap == nullptr ? Number(0) : heap->size;
  });
  std::vector<Valued> parts(sum.size());
  SumAnalysis analysis;
  for (const std::size_t i : order) {
    parts[i] = std::visit([](const auto& each) { return valued(each); }, sum[i]);
    analysis.nim_value = bit_xor(analysis.nim_value, parts[i].value);
  }
  for (std::size_t i = 0; i < parts.size() && analysis.nim_value != 0; ++i)
    parts[i].add_moves_to(bit_xor(analysis.nim_value, parts[i].value), i, analysis);
  return analysis;
}

SumAnalysis play_misere(const std::vector<Position>& sum, const Limits& limits) {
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
