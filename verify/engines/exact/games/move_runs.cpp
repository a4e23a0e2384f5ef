#include "verify/engines/exact/games/move_runs.hpp"

namespace nimprove::exact {

void list_runs(const Set& moves, solver::Heap longest, Budget& budget, std::vector<solver::MoveRun>& runs) {
  runs.clear();
  for (std::optional<Number> next = moves.skip(1); next && *next <= longest; next = moves.skip(*next + 1)) {
    budget.spend();
    if (!moves.contains(*next)) continue;
    const solver::Heap first = *next->natural();
    next = moves.end_of_run(*next, longest);
    if (runs.empty() || runs.back().last + 1 != first) runs.push_back({first, first});
    runs.back().last = *next->natural();
  }
}

void visit_options(const SolvedGame& game, std::span<const solver::MoveRun> runs, const Number& heap,
                   const HeapsVisitor& visitor) {
  const Number lowest = -Number(game.seed().size());
  for (const auto& [first, last] : runs) {
    if (heap - first < lowest) {
      if (game.boundary().moves_pass_zero && heap > 0) visitor(0, 0);
      return;
    }
    const bool reaches_bottom = last == solver::heap_ceiling || heap - last <= lowest;
    visitor(reaches_bottom ? lowest : heap - last, heap - first);
    if (reaches_bottom) return;
  }
}

}  // namespace nimprove::exact
