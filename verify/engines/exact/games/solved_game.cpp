#include "verify/engines/exact/games/solved_game.hpp"

#include <fmt/format.h>

namespace nimprove::exact {

std::optional<solver::NimValue> SolvedGame::value_below_zero(const Number& heap) const {
  if (boundary().moves_pass_zero) return 0;
  const auto place = (heap + seed_.size()).natural();
  return place ? std::optional(seed_.at(*place)) : std::nullopt;
}

Cycle SolvedGame::cycle_under(solver::ValueKind value_kind, const Limits& limits) {
  if (const auto obstacle = obstacle_to_period()) throw Undecided(*obstacle);
  return find_cycle(value_kind, limits);
}

std::optional<Cycle> SolvedGame::cycle_within(solver::ValueKind value_kind, solver::Heap heaps) {
  Limits allowed = limits();
  allowed.max_heap = std::min(allowed.max_heap, heaps);
  allowed.max_effort = std::min(allowed.max_effort / 4, heaps) * 4;
  try {
    return cycle_under(value_kind, allowed);
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

Periodicity SolvedGame::periodicity(solver::ValueKind value_kind) {
  const Cycle found = cycle(value_kind);
  if (found.saltus != 0) throw Undecided("the nim-values never repeat: they grow by a saltus");
  return {found.start, found.period};
}

solver::Heap SolvedGame::within_reach(const Number& heap) const {
  if (heap < limits().max_heap) return *heap.natural();
  throw Undecided(fmt::format("heap {} is beyond the {} heaps that may be computed; see --max-heap", heap.brief(),
                              limits().max_heap),
                  Cause::effort);
}

solver::Heap heap_count(const Number& end) {
  if (end < solver::heap_ceiling - 1) return *end.natural();
  throw Undecided(fmt::format("{} heaps are more than can be computed", end.brief()));
}

}  // namespace nimprove::exact
