#include "verify/exact/solved_game.hpp"

#include <fmt/format.h>

#include "solver/remoteness.hpp"
#include "solver/solve.hpp"

namespace nimprove::exact {

using solver::Heap;
using solver::NimValue;
using solver::ValueKind;

const std::vector<Number>& SolvedGame::moves() const {
  if (endless_moves_)
    throw Undecided("the game has infinitely many moves, so no window of values can certify a period");
  return moves_;
}

solver::Game SolvedGame::rules_up_to(Heap last) const {
  limits().require_time();  // A short run of the solver does not look at the clock, and a statement may ask for many.
  std::vector<Heap> moves;
  moves.reserve(moves_.size());
  for (const Number& move : moves_) moves.push_back(std::min(move.natural().value_or(last + 1), last + 1));
  if (!endless_moves_) return solver::Game(std::move(moves), convention_);
  // The solver keeps a copy or two of the list.
  for_each_member(*intersected(set_of_ranges({{1, last}}), endless_moves_), counter_, [&](const Number& move) {
    if (moves.size() == moves.capacity()) limits().require_memory(6 * moves.size(), sizeof(Heap), "the list of moves");
    moves.push_back(*move.natural());
  });
  // A longer move matters only in the sink convention, and then only whether there is one.
  if (!boundary().moves_pass_zero ||
      least_member(*intersected(set_of_ranges({{last + 1, std::nullopt}}), endless_moves_), counter_)) {
    moves.push_back(last + 1);
  }
  return solver::Game(std::move(moves), convention_);
}

solver::Game SolvedGame::rules_below(const Number& end) const {
  if (end >= solver::heap_ceiling - 1)
    throw Undecided(fmt::format("{} heaps are more than can be computed", end.brief()));
  if (endless_moves_) limits().require_memory(*end.natural() / 8, 1, "a bit for each heap");
  return rules_up_to(*end.natural());
}

void SolvedGame::seek_period(ValueKind value_kind, const solver::Limits& limits) {
  Known& mine = known(value_kind);
  if (mine.periodicity) return;
  if (moves().back() >= solver::heap_ceiling) throw Undecided("a move is 2^62 or more, which is too large to solve");
  if (limits.max_heap <= mine.searched) throw solver::no_period_found(mine.searched);
  try {
    mine.periodicity = solver::periodicity(rules_up_to(solver::heap_ceiling), value_kind, limits);
  } catch (const Undecided&) {
    if (!limits.is_late()) mine.searched = limits.max_heap;
    throw;
  }
}

Periodicity SolvedGame::periodicity(ValueKind value_kind) {
  seek_period(value_kind, limits());
  return {known(value_kind).periodicity->preperiod, known(value_kind).periodicity->period};
}

std::optional<Periodicity> SolvedGame::periodicity_within(ValueKind value_kind, Heap heaps) {
  solver::Limits allowed = limits();
  allowed.max_heap = std::min(allowed.max_heap, heaps);
  try {
    seek_period(value_kind, allowed);
  } catch (const Undecided&) {
    return std::nullopt;
  }
  return periodicity(value_kind);
}

std::optional<Periodicity> SolvedGame::shortcut_to(ValueKind value_kind, const Number& heap) {
  constexpr Heap near = 1 << 16;  // Below this, computing up to the heap is cheaper than seeking a period.
  if (heap > near && !endless_moves_) {
    // Within reach, the search gets a fraction of what the long way would cost.
    return heap < limits().max_heap ? periodicity_within(value_kind, *heap.natural() / 2) : periodicity(value_kind);
  }
  return known(value_kind).periodicity ? std::optional(periodicity(value_kind)) : std::nullopt;
}

/// The length to which a table of `held` items grows so as to hold `heap`. It doubles, so
/// that a scan stays linear.
Heap SolvedGame::room_for(const Number& heap, Heap held, std::size_t item_bits) {
  constexpr Heap least_length = 256;
  if (heap >= limits().max_heap) {
    throw Undecided(fmt::format("heap {} is beyond the {} heaps that may be computed; see --max-heap", heap.brief(),
                                limits().max_heap));
  }
  const Heap needed = *heap.natural() + 1;
  limits().require_memory(needed / 8 + 1, item_bits, "the table of the game's values");
  return std::max(needed, std::min(std::max(2 * held, least_length), limits().memory / item_bits * 4));
}

NimValue SolvedGame::distant_value(ValueKind value_kind, const Number& heap) {
  Number index = heap;
  if (const auto cycle = shortcut_to(value_kind, heap); cycle && heap >= cycle->start)
    index = cycle->start + mod(heap - cycle->start, cycle->period);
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
    solver::stream_values(rules_below(longer), value_kind, 0, longer, limits(), fill(values_, longer));
  } else {
    solver::stream_cold(rules_below(longer), longer, limits(), fill(cold_, longer / 64 + 1));
  }
  length = longer;
  return look_up(value_kind, *index.natural());
}

Number SolvedGame::remoteness(const Number& heap) {
  if (heap >= remoteness_.size()) {
    const Heap length = room_for(heap, remoteness_.size(), 8 * sizeof(Heap));
    remoteness_ = {};
    remoteness_.reserve(length);
    solver::remoteness_values(rules_below(length), length, limits(), [&](std::span<const Heap> run) {
      remoteness_.insert(remoteness_.end(), run.begin(), run.end());
    });
  }
  return remoteness_[*heap.natural()];
}

}  // namespace nimprove::exact
