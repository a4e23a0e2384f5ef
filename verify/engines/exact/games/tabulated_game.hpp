// A game whose values the solver keeps in a table. Heaps beyond the table get theirs from its period, if it has one.
#pragma once

#include "solver/tables/value_table.hpp"
#include "verify/engines/exact/games/solved_game.hpp"

namespace nimprove::exact {

class TabulatedGame : public SolvedGame {
 public:
  TabulatedGame(std::unique_ptr<solver::ValueTable> table, solver::Convention convention, solver::Seed seed,
                Budget& budget)
      : SolvedGame(convention, std::move(seed), budget), table_(std::move(table)) {}

  Number value(solver::ValueKind value_kind, const Number& heap) final;
  std::optional<Cycle> shortcut_to(solver::ValueKind value_kind, const Number& heap) final;
  void stream_values(solver::ValueKind value_kind, solver::Heap from, solver::Heap end,
                     const solver::ValueSink& sink) final;
  void stream_cold(solver::Heap end, const solver::BitSink& sink) final;
  solver::Peak highest_value(solver::Heap from, solver::Heap end) final;

 private:
  Cycle find_cycle(solver::ValueKind value_kind, const Limits& limits) final;
  /// Afterwards the table has the heap, or a period.
  void reach(const Number& heap);

  std::unique_ptr<solver::ValueTable> table_;
  std::optional<solver::Periodicity> of_outcomes_;
};

}  // namespace nimprove::exact
