// One game of one instance. It asks the solver for as little as each question needs, and remembers the answers.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/game.hpp"
#include "verify/exact/set.hpp"

namespace nimprove::exact {

class SolvedGame {
 public:
  /// `moves` are positive integers in increasing order, and there is at least one.
  SolvedGame(std::vector<Number> moves, solver::Convention convention, StepCounter& counter)
      : moves_(std::move(moves)), convention_(convention), counter_(counter) {}
  /// For a set of positive integers that is not known to be finite.
  SolvedGame(SetPtr endless_moves, solver::Convention convention, StepCounter& counter)
      : endless_moves_(std::move(endless_moves)), convention_(convention), counter_(counter) {}

  /// Null for a finite game.
  [[nodiscard]] const SetPtr& endless_moves() const { return endless_moves_; }
  /// Throws Undecided unless the game is finite.
  [[nodiscard]] const std::vector<Number>& moves() const;
  [[nodiscard]] solver::Convention convention() const { return convention_; }
  [[nodiscard]] solver::Boundary boundary() const { return boundary_of(convention_); }
  [[nodiscard]] const solver::Limits& limits() const { return counter_.limits(); }

  /// A finite game with the same values on the heaps below `end`. Throws Undecided if the solver cannot get that far.
  [[nodiscard]] solver::Game rules_below(const Number& end) const;

  /// For a natural number of any size.
  solver::NimValue value(solver::ValueKind value_kind, const Number& heap) {
    const auto index = heap.natural();
    return index && *index < known(value_kind).length ? look_up(value_kind, *index) : distant_value(value_kind, heap);
  }
  Number remoteness(const Number& heap);
  /// The least preperiod and period.
  Periodicity periodicity(solver::ValueKind value_kind);
  /// The same, if a search of so many heaps finds them.
  std::optional<Periodicity> periodicity_within(solver::ValueKind value_kind, solver::Heap heaps);
  /// The same, if that is the cheaper way to `heap`; empty if computing all heaps up to there is.
  std::optional<Periodicity> shortcut_to(solver::ValueKind value_kind, const Number& heap);

 private:
  struct Known {
    solver::Heap length = 0;  // Of the table.
    std::optional<solver::Periodicity> periodicity;
    solver::Heap searched = 0;  // No period is to be found within this many heaps.
  };

  Known& known(solver::ValueKind value_kind) { return known_[value_kind == solver::ValueKind::nim ? 0 : 1]; }
  [[nodiscard]] solver::NimValue look_up(solver::ValueKind value_kind, solver::Heap heap) const {
    return value_kind == solver::ValueKind::nim ? values_[heap] : ~cold_[heap / 64] >> heap % 64 & 1;
  }
  solver::NimValue distant_value(solver::ValueKind value_kind, const Number& heap);
  void seek_period(solver::ValueKind value_kind, const solver::Limits& limits);
  solver::Heap room_for(const Number& heap, solver::Heap held, std::size_t item_bits);
  [[nodiscard]] solver::Game rules_up_to(solver::Heap last) const;

  std::vector<Number> moves_;
  SetPtr endless_moves_;
  solver::Convention convention_;
  StepCounter& counter_;
  std::array<Known, 2> known_;
  std::vector<solver::NimValue> values_;
  std::vector<std::uint64_t> cold_;
  std::vector<solver::Heap> remoteness_;
};

}  // namespace nimprove::exact
