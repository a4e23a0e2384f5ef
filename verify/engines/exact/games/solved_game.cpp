// What every game does, and how a game with one set of moves asks the solver.
#include "verify/engines/exact/games/solved_game.hpp"

#include <fmt/format.h>

#include "verify/engines/exact/games/subtraction_game.hpp"

namespace nimprove::exact {

std::optional<NimValue> SolvedGame::value_below_zero(const Number& heap) const {
  if (boundary().moves_pass_zero) return 0;
  const auto place = (heap + seed_.size()).natural();
  return place ? std::optional(seed_.at(*place)) : std::nullopt;
}

Periodicity SolvedGame::cycle_under(ValueKind value_kind, const Limits& limits) {
  if (const auto obstacle = obstacle_to_period()) throw Undecided(*obstacle);
  return find_cycle(value_kind, limits);
}

std::optional<Periodicity> SolvedGame::cycle_within(ValueKind value_kind, Heap heaps) {
  Limits allowed = limits();
  allowed.max_heap = std::min(allowed.max_heap, heaps);
  allowed.max_effort = std::min(allowed.max_effort / 4, heaps) * 4;
  try {
    return cycle_under(value_kind, allowed);
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

Periodicity SolvedGame::periodicity(ValueKind value_kind) {
  Periodicity found = cycle(value_kind);
  if (found.saltus != 0) throw Undecided("the nim-values never repeat: they grow by a saltus");
  return found;
}

Heap SolvedGame::within_reach(const Number& heap) const {
  if (heap < limits().max_heap) return *heap.natural();
  throw Undecided(fmt::format("heap {} is beyond the {} heaps that may be computed; see --max-heap", heap.brief(),
                              limits().max_heap),
                  Cause::effort);
}

void SolvedGame::stream_cold(Heap end, const solver::BitSink& sink) {
  stream_values(ValueKind::outcome, 0, end, solver::packing_cold_heaps(sink));
}

solver::Peak SolvedGame::highest_value(Heap from, Heap end) {
  solver::Peak peak{0, from};
  stream_values(ValueKind::nim, from, end, solver::raising(peak, from));
  return peak;
}

void PointwiseGame::stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) {
  std::vector<NimValue> run;
  for (Heap heap = from; heap < end; sink(run)) {
    limits().checkpoint(heap);
    run.resize(std::min<Heap>(1024, end - heap));
    for (NimValue& each : run) {
      const Number own = value(value_kind, heap++);
      if (own > UINT32_MAX) throw Undecided("a nim-value here is above 2^32");
      each = static_cast<NimValue>(own.small());
    }
  }
}

void PointwiseGame::stream_remoteness(Heap end, const solver::RemotenessSink& sink) {
  for (Heap heap = 0; heap < end; ++heap) {
    if (heap % 1024 == 0) limits().checkpoint(heap);
    sink(std::array{*remoteness(heap).natural()});
  }
}

Heap heap_count(const Number& end) {
  if (end < solver::heap_ceiling - 1) return *end.natural();
  throw Undecided(fmt::format("{} heaps are more than can be computed", end.brief()));
}

GamePtr subtraction_game(const SetPtr& members, solver::Convention convention, solver::Seed seed, Budget& budget) {
  if (const auto end = members->bound(); end > 1 << 20) {
    budget.limits().require_memory(members->count_below(*end, budget).natural().value_or(UINT64_MAX), sizeof(Number),
                                   "the list of moves");
  }
  std::vector<Number> moves;
  const auto include = [&](const Number& move) {
    if (moves.size() == moves.capacity())
      budget.limits().require_memory(3 * moves.size(), sizeof(Number), "the list of moves");
    moves.push_back(move);
  };
  bool finite = false;
  try {
    finite = for_each_member(*members, budget, std::ref(include));
  } catch (const Undecided&) {
    if (members->bound() || !moves.empty() || !least_member(*members, budget)) throw;
  }
  if (!finite) return endless_game(members, convention, std::move(seed), budget);
  if (moves.empty()) return nullptr;
  return std::make_shared<SubtractionGame>(std::move(moves), convention, std::move(seed), budget);
}

SetPtr SubtractionGame::move_set() const {
  if (endless_moves_) return endless_moves_;
  std::vector<Range> ranges;
  for (const Number& move : moves_) ranges.push_back({move, move});
  return set_of_ranges(std::move(ranges));
}

void SubtractionGame::for_each_option(const Number& heap, const HeapsVisitor& visitor) {
  const Number lowest = -Number(seed().size());
  const auto take = [&](const Number& move) {
    const Number left = boundary().moves_pass_zero ? std::max(heap - move, lowest) : heap - move;
    if (lowest <= left && left < heap) visitor(left, left);
    return left > lowest;
  };
  if (!endless_moves_) return static_cast<void>(std::ranges::all_of(moves_, take));
  const solver::Game rules = rules_below(heap_count(heap));
  static_cast<void>(std::ranges::all_of(rules.moves(), take));
}

std::optional<std::string> SubtractionGame::obstacle_to_period() const {
  if (!endless_moves_) return std::nullopt;
  return "the game has infinitely many moves, so no window of values can certify a period";
}

std::vector<Heap> SubtractionGame::endless_moves_up_to(Heap longest) {
  if (longest > listed_to_) {
    // The solver keeps a copy or two of the list.
    const SetPtr more = intersected(set_of_ranges({{listed_to_ + 1, longest}}), endless_moves_);
    for_each_member(*more, budget(), [&](const Number& move) {
      if (listed_.size() == listed_.capacity())
        limits().require_memory(6 * listed_.size(), sizeof(Heap), "the list of moves");
      listed_.push_back(listed_to_ = *move.natural());
    });
    listed_to_ = longest;
  }
  std::vector<Heap> moves(listed_.begin(), std::ranges::upper_bound(listed_, longest));
  // A longer move matters only in the sink convention, and then only whether there is one.
  if (!boundary().moves_pass_zero ||
      least_member(*intersected(set_of_ranges({{longest + 1, std::nullopt}}), endless_moves_), budget())) {
    moves.push_back(longest + 1);
  }
  return moves;
}

solver::Game SubtractionGame::rules_below(Heap end) {
  limits().require_time();  // A short run of the solver does not look at the clock, and a statement may ask for many.
  const Heap longest = heap_count(Number(end) + seed().size());
  if (endless_moves_) {
    limits().require_memory(end / 8, 1, "a bit for each heap");
    return solver::Game(endless_moves_up_to(longest), convention(), seed());
  }
  std::vector<Heap> moves;
  moves.reserve(moves_.size());
  for (const Number& move : moves_) moves.push_back(std::min(move.natural().value_or(longest + 1), longest + 1));
  return solver::Game(std::move(moves), convention(), seed());
}

Periodicity SubtractionGame::find_cycle(ValueKind value_kind, const Limits& limits) {
  Known& mine = known(value_kind);
  if (mine.cycle) return *mine.cycle;
  if (moves_.back() >= solver::heap_ceiling) throw Undecided("a move is 2^62 or more, which is too large to solve");
  if (mine.searched > 0 && limits.max_heap <= mine.searched) throw Undecided(*mine.obstacle);
  limits.require_time();
  std::vector<Heap> moves;
  for (const Number& move : moves_) moves.push_back(*move.natural());
  try {
    const auto found = solver::periodicity(solver::Game(std::move(moves), convention(), seed()), value_kind, limits);
    return mine.cycle.emplace(Periodicity{found.preperiod, found.period});
  } catch (const Undecided& limit) {
    if (!limits.is_late()) mine.searched = limits.max_heap;
    mine.obstacle = limit.reason();
    throw;
  }
}

std::optional<Periodicity> SubtractionGame::shortcut_to(ValueKind value_kind, const Number& heap) {
  constexpr Heap near = 1 << 13;  // Below this, computing up to the heap is cheaper than seeking a period.
  if (heap <= near || endless_moves_) return known(value_kind).cycle;
  // Within reach, the search gets a fraction of what the long way would cost.
  return heap < limits().max_heap ? cycle_within(value_kind, *heap.natural() / 2) : cycle(value_kind);
}

/// The length to which a table of `held` items grows so as to hold `heap`. It doubles, so that a scan stays linear.
Heap SubtractionGame::room_for(const Number& heap, Heap held, std::size_t item_bits) {
  constexpr Heap least_length = 256;
  const Heap needed = within_reach(heap) + 1;
  limits().require_memory(needed / 8 + 1, item_bits, "the table of the game's values");
  return std::max(needed, std::min(std::max(2 * held, least_length), limits().memory / item_bits * 4));
}

NimValue SubtractionGame::distant_value(ValueKind value_kind, const Number& heap) {
  Number index = heap;
  if (const auto cycle = shortcut_to(value_kind, heap)) index -= cycle->turns_to(heap) * cycle->period;
  Heap& length = known(value_kind).length;
  if (index < length) return look_up(value_kind, *index.natural());
  const Heap longer = room_for(index, length, value_kind == ValueKind::nim ? 8 * sizeof(NimValue) : 1);
  const auto fill = [&](auto& table, Heap items) {
    length = 0;
    table = {};
    table.reserve(items);
    return [&table](auto run) { table.insert(table.end(), run.begin(), run.end()); };
  };
  if (value_kind == ValueKind::nim) {
    stream_values(value_kind, 0, longer, fill(values_, longer));
  } else {
    stream_cold(longer, fill(cold_, longer / 64 + 1));
  }
  length = longer;
  return look_up(value_kind, *index.natural());
}

Number SubtractionGame::remoteness(const Number& heap) {
  if (heap >= remoteness_.size()) {
    const Heap length = room_for(heap, remoteness_.size(), 8 * sizeof(Heap));
    remoteness_ = {};
    remoteness_.reserve(length);
    stream_remoteness(
        length, [&](std::span<const Heap> run) { remoteness_.insert(remoteness_.end(), run.begin(), run.end()); });
  }
  return remoteness_[*heap.natural()];
}

}  // namespace nimprove::exact
