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
  SolvedGame(std::vector<Number> moves, solver::Convention convention, Meter& meter)
      : moves_(std::move(moves)), convention_(convention), meter_(meter) {}

  [[nodiscard]] const std::vector<Number>& moves() const { return moves_; }
  [[nodiscard]] solver::Convention convention() const { return convention_; }
  /// The rules as the solver takes them. Throws Undecided if a move is too large for it.
  const solver::Game& rules();

  /// For a natural number of any size.
  solver::NimValue value(solver::Reading reading, const Number& heap) {
    const std::vector<solver::NimValue>& table = known(reading).table;
    const auto index = heap.natural();
    return index && *index < table.size() ? table[*index] : distant_value(reading, heap);
  }
  Number remoteness(const Number& heap);
  /// The least preperiod and period.
  Rhythm rhythm(solver::Reading reading);

 private:
  struct Known {
    std::vector<solver::NimValue> table;
    std::optional<solver::Periodicity> periodicity;
    solver::Heap searched = 0;  // No period is to be found within this many heaps.
  };

  Known& known(solver::Reading reading) { return known_.at(reading == solver::Reading::nim ? 0 : 1); }
  solver::NimValue distant_value(solver::Reading reading, const Number& heap);
  void seek_period(solver::Reading reading, const solver::Limits& limits);
  solver::Heap room_for(const Number& heap, std::size_t held, std::size_t item_size);
  [[nodiscard]] solver::Game rules_up_to(solver::Heap last) const;

  std::vector<Number> moves_;
  solver::Convention convention_;
  Meter& meter_;
  std::optional<solver::Game> rules_;
  std::array<Known, 2> known_;
  std::vector<solver::Heap> remoteness_;
};

}  // namespace nimprove::exact
