// A subtraction game with one set of moves, finite or not; and how to make a game of any other kind.
#pragma once

#include "solver/tables/value_table.hpp"
#include "verify/engines/exact/games/solved_game.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::exact {

class SubtractionGame final : public SolvedGame {
 public:
  /// `moves` are positive integers in increasing order, and there is at least one.
  SubtractionGame(std::vector<Number> moves, solver::Convention convention, solver::Seed seed, Budget& budget)
      : SolvedGame(convention, std::move(seed), budget), moves_(std::move(moves)) {}
  /// For a set of positive integers that is not known to be finite.
  SubtractionGame(SetPtr endless_moves, solver::Convention convention, solver::Seed seed, Budget& budget)
      : SolvedGame(convention, std::move(seed), budget), endless_moves_(std::move(endless_moves)) {}

  [[nodiscard]] SetPtr move_set() const override;
  [[nodiscard]] std::span<const Number> finite_moves() const override { return moves_; }
  void for_each_option(const Number& heap, const HeapsVisitor& visitor) override;

  Number value(ValueKind value_kind, const Number& heap) override {
    const auto index = heap.natural();
    return index && *index < known(value_kind).length ? look_up(value_kind, *index) : distant_value(value_kind, heap);
  }
  Number remoteness(const Number& heap) override;

  [[nodiscard]] std::optional<std::string> obstacle_to_period() const override;
  std::optional<Periodicity> shortcut_to(ValueKind value_kind, const Number& heap) override;

  void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) override {
    solver::stream_values(rules_below(end), value_kind, from, end, limits(), sink);
  }
  void stream_cold(Heap end, const solver::BitSink& sink) override {
    solver::stream_cold(rules_below(end), end, limits(), sink);
  }
  solver::Peak highest_value(Heap from, Heap end) override {
    return solver::highest_value(rules_below(end), from, end, limits());
  }
  void stream_remoteness(Heap end, const solver::RemotenessSink& sink) override {
    solver::remoteness_values(rules_below(end), end, limits(), sink);
  }

 private:
  struct Known {
    Heap length = 0;  // Of the table.
    std::optional<Periodicity> cycle;
    Heap searched = 0;                   // No period is to be found within this many heaps,
    std::optional<StopReason> obstacle;  // for this reason.
  };

  Periodicity find_cycle(ValueKind value_kind, const Limits& limits) override;
  Known& known(ValueKind value_kind) { return known_[value_kind == ValueKind::nim ? 0 : 1]; }
  [[nodiscard]] NimValue look_up(ValueKind value_kind, Heap heap) const {
    return value_kind == ValueKind::nim ? values_[heap] : ~cold_[heap / 64] >> heap % 64 & 1;
  }
  NimValue distant_value(ValueKind value_kind, const Number& heap);
  Heap room_for(const Number& heap, Heap held, std::size_t item_bits);
  /// A finite game with the same values on the heaps below `end`.
  solver::Game rules_below(Heap end);
  /// Of an endless set, the members up to `longest`, and one more that stands for the longer ones.
  std::vector<Heap> endless_moves_up_to(Heap longest);

  std::vector<Number> moves_;
  SetPtr endless_moves_;
  std::vector<Heap> listed_;  // The endless moves up to `listed_to_`.
  Heap listed_to_ = 0;
  std::array<Known, 2> known_;
  std::vector<NimValue> values_;
  std::vector<std::uint64_t> cold_;
  std::vector<Heap> remoteness_;
};

/// For a set of positive integers that is not known to be finite. If it holds all but a few, the game has a saltus.
GamePtr endless_game(const SetPtr& moves, solver::Convention convention, solver::Seed seed, Budget& budget);

/// For any set of positive integers. Null if it is empty.
GamePtr subtraction_game(const SetPtr& members, solver::Convention convention, solver::Seed seed, Budget& budget);

/// A game on one heap, in normal play, whose moves take a few tokens and may split the rest in two.
struct TakeAndBreak {
  solver::Octal code;
  solver::Parts parts = solver::Parts::any;
  bool takes_any =
      false;  ///< A move may also take any number of tokens. The code is then 4.0, and this is Lasker's Nim.
};

/// `plain` is the same game, solved from its rules.
GamePtr splitting_game(const TakeAndBreak& rules, GamePtr plain, Budget& budget);

class Evaluator;
/// For an `Op::rules`, whose free variables are bound in the evaluator.
GamePtr ruled_game(Evaluator& evaluator, const lang::Expr& game);

}  // namespace nimprove::exact
