// Plays sums of games.
#include <numeric>
#include <set>

#include "verify/queries/queries.hpp"

namespace nimprove::queries {
namespace {

Number value_of(SolvedGame& game, const Number& heap) {
  return heap < 0 ? *game.value_below_zero(heap) : game.value(ValueKind::nim, heap);
}

/// With a saltus, each heap of the first period leads to at most one heap of a given value. In decreasing order.
std::vector<Number> heaps_with_value(SolvedGame& game, const Periodicity& cycle, const Number& wanted) {
  std::vector<Number> heaps;
  for (Number heap = -Number(game.seed().size()); heap < cycle.horizon(); heap += 1) {
    const Number turns = (wanted - value_of(game, heap)) / cycle.saltus;
    if (turns == 0 || (heap >= cycle.preperiod && turns > 0 && turns.is_integer()))
      heaps.push_back(heap + turns * cycle.period);
  }
  std::ranges::sort(heaps, std::greater());
  return heaps;
}

/// Of a vast heap it omits the splits whose smaller part is past the first period. If the wanted value is less than the
/// heap's own, some option is found all the same.
void add_splits(SolvedGame& game, const Number& heap, const std::optional<Periodicity>& cycle, const Number& wanted,
                std::size_t position, SumAnalysis& found) {
  constexpr int most_tried = 1 << 20;
  const exact::Splits splits = game.splits_of(heap);
  for (const Number& total : splits.totals) {
    const Number half = floor_div(splits.unequal_parts ? total - 1 : total, 2);
    const Number last = cycle && half > most_tried ? std::min(half, cycle->horizon()) : half;
    const std::size_t before = found.winning_moves.size();
    for (Number part = 1; part <= last; part += 1) {
      if (mod(part, 4096) == 0) game.limits().require_time();
      if (bit_xor(value_of(game, part), value_of(game, total - part)) == wanted)
        found.winning_moves.push_back({position, {{part}, {total - part}}});
    }
    // Without a saltus, moving a period from one part to the other keeps the value.
    if (last < half && (cycle->saltus != 0 || found.winning_moves.size() > before)) found.omits_splits = true;
  }
}

/// The option with the wanted value that is highest among the heaps below `end` and those of the seed.
std::optional<Number> low_option(SolvedGame& game, const Number& heap, const Number& end, const Number& wanted) {
  const exact::SetPtr moves = game.move_set();
  for (Number option = end - 1; moves && option >= -Number(game.seed().size()); option -= 1) {
    const bool is_sink = game.boundary().moves_pass_zero && option == 0;
    if (value_of(game, option) == wanted && (is_sink || moves->has(heap - option))) return option;
  }
  return std::nullopt;
}

/// For a vast heap in a game with infinitely many moves: the ten shortest that win, as far as they are soon found. If
/// the wanted value is less than the heap's own, it goes on until it has one.
void add_shortest_moves(SolvedGame& game, const Number& heap, const Periodicity& cycle, const Number& wanted,
                        std::size_t position, SumAnalysis& found) {
  constexpr std::size_t most_listed = 10;
  constexpr int most_tried = 1 << 12;
  // A value may be reached only by a move across nearly the whole heap.
  const std::optional<Number> far = low_option(game, heap, cycle.horizon(), wanted);
  const bool has_one = wanted < value_of(game, heap) && !far;
  std::size_t listed = 0;
  int tried = 0;
  const auto goes_on = [&] { return listed < most_listed && (tried < most_tried || (has_one && listed == 0)); };
  const auto try_option = [&](const Number& option) {
    if (++tried % most_tried == 0) game.limits().require_time();
    if (value_of(game, option) != wanted) return;
    found.winning_moves.push_back({position, {{option}}});
    ++listed;
  };
  if (const exact::SetPtr moves = game.move_set()) {
    for (auto move = moves->skip(1); goes_on() && move && *move <= heap; move = moves->skip(*move + 1)) {
      if (moves->contains(*move)) try_option(heap - *move);
    }
  } else {
    game.for_each_option(heap, [&](const Number& lowest, const Number& highest) {
      for (Number option = highest; goes_on() && option >= lowest; option -= 1) try_option(option);
    });
  }
  if (listed == 0 && far) found.winning_moves.push_back({position, {{*far}}});
  // The value of a P-position is no option's.
  found.omits_moves = found.omits_moves || ((!goes_on() || game.move_set()) && wanted != value_of(game, heap));
}

/// Adds the moves to the options with the wanted value, also where the heap has far too many to look at each.
void add_moves_to_value(SolvedGame& game, const Number& heap, const Number& wanted, std::size_t position,
                        SumAnalysis& found) {
  const std::optional<Periodicity> cycle = game.shortcut_to(ValueKind::nim, heap);
  const bool grows = cycle && cycle->saltus != 0;
  constexpr int vast = 1 << 26;
  if (cycle && !grows && heap > vast && (game.move_set() || game.positions() != nullptr))
    return add_shortest_moves(game, heap, *cycle, wanted, position, found);
  const std::vector<Number> candidates = grows ? heaps_with_value(game, *cycle, wanted) : std::vector<Number>();
  if (const exact::SetPtr moves = grows ? game.move_set() : nullptr) {
    for (const Number& option : candidates) {
      const bool is_sink = game.boundary().moves_pass_zero && option == 0 && heap > 0;
      if (is_sink || moves->has(heap - option)) found.winning_moves.push_back({position, {{option}}});
    }
    return;
  }
  game.for_each_option(heap, [&](const Number& lowest, const Number& highest) {
    for (const Number& option : candidates) {
      if (lowest <= option && option <= highest) found.winning_moves.push_back({position, {{option}}});
    }
    for (Number option = highest; !grows && option >= lowest; option -= 1) {
      if (value_of(game, option) == wanted) found.winning_moves.push_back({position, {{option}}});
    }
  });
  add_splits(game, heap, cycle, wanted, position, found);
}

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
              if (values[i] == wanted) analysis.winning_moves.push_back({position, {{names[i]}}});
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
              if (wanted < size) analysis.winning_moves.push_back({position, {{wanted}}});
            }};
  }
  if (!heap.game->finite_moves().empty()) return in_finite_game(*heap.game, heap.size);
  return {heap.game->value(ValueKind::nim, heap.size),
          [heap](const Number& wanted, std::size_t position, SumAnalysis& analysis) {
            add_moves_to_value(*heap.game, heap.size, wanted, position, analysis);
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

using Sum = std::vector<exact::Tuple>;

/// The options that pass a test, each once, with its smallest part first. Single positions come first, the highest of
/// them at the front.
std::vector<Sum> options_with(const RuledPosition& from,
                              const std::function<bool(std::span<const exact::Tuple>)>& test) {
  std::set<Sum> found;
  from.game->for_each_option(from.at, [&](std::span<const exact::Tuple> parts) {
    if (!test(parts)) return;
    Sum sum(parts.begin(), parts.end());
    std::ranges::sort(sum);
    found.insert(std::move(sum));
  });
  std::vector<Sum> options(found.begin(), found.end());
  std::ranges::stable_sort(options,
                           [](const Sum& a, const Sum& b) { return a.size() == 1 && (b.size() != 1 || a > b); });
  return options;
}

WinningMove move_to(const RuledPosition& from, std::size_t position, const Sum& sum) {
  WinningMove move{position, {}};
  for (const exact::Tuple& part : sum) move.parts.emplace_back(part.begin(), part.begin() + from.game->dimension());
  return move;
}

Valued valued(const RuledPosition& from) {
  return {from.game->value(exact::Measure::nim, from.at),
          [from](const Number& wanted, std::size_t position, SumAnalysis& analysis) {
            const auto has_value = [&](std::span<const exact::Tuple> parts) {
              solver::NimValue value = 0;
              for (const exact::Tuple& part : parts) value ^= from.game->value(exact::Measure::nim, part);
              return value == wanted;
            };
            for (const Sum& sum : options_with(from, has_value))
              analysis.winning_moves.push_back(move_to(from, position, sum));
          }};
}

Valued valued(const FarPosition& far) { return {far.value.value(), std::bind_front(&FarPosition::add_moves_to, far)}; }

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

Component component(const RuledPosition& /*position*/) { return {}; }
Component component(const FarPosition& /*position*/) { throw solver::too_many_misere_positions(); }

/// Where the components have no fixed number of positions, since they may split.
SumAnalysis search_sums(const std::vector<Position>& sum, const std::vector<Component>& components,
                        const Limits& limits) {
  using Part = exact::SumSearch::Part;
  const auto node = [](Heap number) { return exact::Tuple{static_cast<exact::Coordinate>(number)}; };
  const auto options = [&](const Part& part, const std::function<void(std::span<const exact::Tuple>)>& visitor) {
    if (const auto* ruled = std::get_if<RuledPosition>(&sum[part.game]))
      return ruled->game->for_each_option(part.position, visitor);
    components[part.game].graph.for_each_option(
        static_cast<Heap>(part.position[0]), [&](Heap option) { visitor(std::array<exact::Tuple, 1>{node(option)}); });
  };
  Budget budget(limits);
  exact::Effort effort(budget);
  exact::SumSearch search(options, effort);
  std::vector<Part> whole;
  for (const Position& position : sum) {
    const auto* ruled = std::get_if<RuledPosition>(&position);
    whole.push_back({whole.size(), ruled != nullptr ? ruled->at : node(components[whole.size()].graph.size() - 1)});
  }
  SumAnalysis analysis{search.value(whole), {}};
  for (std::size_t i = 0; i < sum.size(); ++i) {
    const auto wins = [&](std::span<const exact::Tuple> parts) {
      std::vector<Part> after = whole;
      after.erase(after.begin() + static_cast<std::ptrdiff_t>(i));
      for (const exact::Tuple& part : parts) after.push_back({i, part});
      return search.value(after) == 0;
    };
    if (const auto* ruled = std::get_if<RuledPosition>(&sum[i])) {
      for (const Sum& option : options_with(*ruled, wins)) analysis.winning_moves.push_back(move_to(*ruled, i, option));
      continue;
    }
    auto name = components[i].names.begin();
    options(whole[i], [&](std::span<const exact::Tuple> option) {
      if (wins(option)) analysis.winning_moves.push_back({i, {{*name}}});
      ++name;
    });
  }
  return analysis;
}

/// By the Sprague–Grundy theorem.
SumAnalysis play_normal(const std::vector<Position>& sum) {
  // A game computes its table once if its largest heap comes first.
  std::vector<std::size_t> order(sum.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
    const auto* heap = std::get_if<HeapPosition>(&sum[i]);
    return heap == nullptr ? Number(0) : heap->size;
  });
  std::vector<Valued> parts(sum.size());
  SumAnalysis analysis{0, {}};
  for (const std::size_t i : order) {
    parts[i] = std::visit([](const auto& each) { return valued(each); }, sum[i]);
    analysis.nim_value = bit_xor(*analysis.nim_value, parts[i].value);
  }
  for (std::size_t i = 0; i < parts.size() && analysis.nim_value != 0; ++i)
    parts[i].add_moves_to(bit_xor(*analysis.nim_value, parts[i].value), i, analysis);
  return analysis;
}

SumAnalysis play_misere(const std::vector<Position>& sum, const Limits& limits) {
  // A heap alone has the misère game's own value, which the period gives for any size.
  if (const auto* heap = std::get_if<HeapPosition>(&sum.front());
      sum.size() == 1 && heap != nullptr && heap->game != nullptr)
    return play_normal(sum);
  if (const auto* ruled = std::get_if<RuledPosition>(&sum.front());
      sum.size() == 1 && ruled != nullptr && !ruled->game->has_sums())
    return play_normal(sum);
  std::vector<Component> components;
  Number positions = 1;
  for (const Position& position : sum) {
    components.push_back(std::visit([](const auto& one) { return component(one); }, position));
    searchable((positions *= components.back().graph.size()) - 1);
  }
  if (std::ranges::any_of(sum, [](const Position& each) { return std::holds_alternative<RuledPosition>(each); }))
    return search_sums(sum, components, limits);
  std::vector<solver::PositionGraph> graphs;
  for (Component& each : components) graphs.push_back(std::move(each.graph));
  const solver::MisereResult result = solver::search_misere_sum(graphs, limits);
  SumAnalysis analysis{result.value, {}};
  for (const auto& [position, option] : result.winning_moves)
    analysis.winning_moves.push_back({position, {{components[position].names[option]}}});
  return analysis;
}

/// Throws exact::Undecided if its value is asked for, and the solver cannot reach it.
Position within_reach(SolvedGame& game, std::span<const Number> coordinates, Asked asked) {
  constexpr Heap near = Heap{1} << 26;
  exact::PositionGame* const ruled = game.positions();
  if (ruled == nullptr || ruled->only_takes()) {
    if (asked != Asked::options && coordinates[0] > near && game.finite_moves().empty()) value_of(game, coordinates[0]);
    return HeapPosition{&game, coordinates[0]};
  }
  const exact::Tuple at = exact::tuple_of(coordinates);
  if (!ruled->is_position(at)) throw ruled->no_position(at, ruled->test_of_positions());
  if (asked != Asked::options) ruled->value(exact::Measure::nim, at);
  return RuledPosition{ruled, at};
}

}  // namespace

Position position_in(const WrittenGame& written, std::span<const Number> coordinates, Asked asked) {
  require_dimension(*written.solved, "HEAP", coordinates.size());
  try {
    return within_reach(*written.solved, coordinates, asked);
  } catch (const exact::Undecided&) {
    if (asked == Asked::options || written.is_along_a_path) throw;
    std::optional<FarPosition> far = FarPosition::of(written, coordinates, ValueKind::nim);
    if (!far && asked == Asked::outcome) far = FarPosition::of(written, coordinates, ValueKind::outcome);
    if (!far) throw;
    return std::move(*far);
  }
}

SumAnalysis analyse_sum(const std::vector<Position>& sum, solver::Convention convention, const Limits& limits) {
  if (const auto* far = sum.size() == 1 ? std::get_if<FarPosition>(&sum.front()) : nullptr) {
    SumAnalysis analysis{far->value, {}};
    far->add_moves_to(0, 0, analysis);
    return analysis;
  }
  return has_nim_sums(convention) ? play_normal(sum) : play_misere(sum, limits);
}

}  // namespace nimprove::queries
