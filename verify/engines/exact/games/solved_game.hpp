// One game of one instance, of any kind. It asks the solver for as little as each question needs, and remembers the
// answers. Heaps and values are numbers of any size here.
#pragma once

#include "solver/solve.hpp"
#include "verify/engines/exact/set.hpp"

namespace nimprove::exact {

/// The moves that split a heap.
struct Splits {
  std::vector<Number> totals;  ///< Each is the sum of the two parts, in decreasing order.
  bool unequal_parts = false;
};

/// Gets the heaps `lowest..highest`.
using HeapsVisitor = std::function<void(const Number& lowest, const Number& highest)>;

class PositionGame;

class SolvedGame {
 public:
  SolvedGame(solver::Convention convention, solver::Seed seed, Budget& budget)
      : convention_(convention), seed_(std::move(seed)), budget_(budget) {}
  virtual ~SolvedGame() = default;

  /// Null unless the game is solved from its rules. With several coordinates, all questions about values go there.
  virtual PositionGame* positions() { return nullptr; }

  // The rules.
  [[nodiscard]] solver::Convention convention() const { return convention_; }
  [[nodiscard]] solver::Boundary boundary() const { return boundary_of(convention_); }
  [[nodiscard]] const solver::Seed& seed() const { return seed_; }
  /// The amounts that a move may take. Null unless that is all a move can do, and they are the same for every heap.
  [[nodiscard]] virtual SetPtr move_set() const { return nullptr; }
  /// The same in increasing order, if they are finitely many; otherwise empty.
  [[nodiscard]] virtual std::span<const Number> finite_moves() const { return {}; }
  /// The options of a heap that are one heap, from the highest down. Taking all, or a move into the sink, leaves 0.
  virtual void for_each_option(const Number& heap, const HeapsVisitor& visitor) = 0;
  [[nodiscard]] virtual Splits splits_of(const Number& /*heap*/) const { return {}; }

  // One heap.
  /// For a natural number.
  virtual Number value(ValueKind value_kind, const Number& heap) = 0;
  /// The nim-value of a negative heap, if it is in the seed or the sink.
  [[nodiscard]] std::optional<NimValue> value_below_zero(const Number& heap) const;
  virtual Number remoteness(const Number& heap) = 0;

  // Periods. Each is certain, and the least.
  /// Why no computation can make a period certain, if that is so.
  [[nodiscard]] virtual std::optional<std::string> obstacle_to_period() const { return std::nullopt; }
  /// Throws Undecided if none is found.
  Periodicity cycle(ValueKind value_kind) { return cycle_under(value_kind, limits()); }
  /// Empty unless a search of about so many heaps of a finite game finds it, or one that is as quick.
  std::optional<Periodicity> cycle_within(ValueKind value_kind, Heap heaps);
  /// Empty if computing all heaps up to `heap` is the cheaper way there, or the only one.
  virtual std::optional<Periodicity> shortcut_to(ValueKind value_kind, const Number& heap) = 0;
  /// Like `cycle`, but it also throws Undecided if there is a saltus.
  Periodicity periodicity(ValueKind value_kind);

  // Runs of heaps, as `solver/solve.hpp` has them. Each throws Undecided if the solver cannot get that far.
  virtual void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) = 0;
  virtual void stream_cold(Heap end, const solver::BitSink& sink);
  virtual solver::Peak highest_value(Heap from, Heap end);
  virtual void stream_remoteness(Heap end, const solver::RemotenessSink& sink) = 0;

  [[nodiscard]] const Limits& limits() const { return budget_.limits(); }

 protected:
  virtual Periodicity find_cycle(ValueKind value_kind, const Limits& limits) = 0;
  [[nodiscard]] Budget& budget() const { return budget_; }
  /// Throws Undecided if the heap is past the limit on those that may be computed.
  [[nodiscard]] Heap within_reach(const Number& heap) const;

 private:
  Periodicity cycle_under(ValueKind value_kind, const Limits& limits);

  solver::Convention convention_;
  solver::Seed seed_;
  Budget& budget_;
};

/// A sequence that is computed one term at a time.
class PointwiseGame : public SolvedGame {
 public:
  PointwiseGame(solver::Convention convention, Budget& budget) : SolvedGame(convention, {}, budget) {}

  std::optional<Periodicity> shortcut_to(ValueKind /*value_kind*/, const Number& /*heap*/) override {
    return std::nullopt;
  }
  void stream_values(ValueKind value_kind, Heap from, Heap end, const solver::ValueSink& sink) override;
  void stream_remoteness(Heap end, const solver::RemotenessSink& sink) override;

 protected:
  Periodicity find_cycle(ValueKind /*value_kind*/, const Limits& /*limits*/) override {
    throw Undecided(obstacle_to_period().value_or(""));
  }
};

using GamePtr = std::shared_ptr<SolvedGame>;

/// A number of heaps as the solver takes it. Throws Undecided if it is too large.
Heap heap_count(const Number& end);

}  // namespace nimprove::exact
