// Lists the options of a position by the rules of its game, and checks that they descend.
#pragma once

#include "verify/engines/exact/compiled.hpp"
#include "verify/engines/exact/rules/clauses.hpp"
#include "verify/engines/exact/rules/descent.hpp"

namespace nimprove::exact {

using solver::Coordinate;
using solver::Tuple;

/// `count` options in a row. The one at place k is the sum of the positions `first[i] + k * step[i]`.
struct OptionRun {
  std::span<const Tuple> first;
  std::span<const Tuple> step;
  Coordinate count;
};
using RunVisitor = std::function<void(const OptionRun&)>;

/// Counts the options that are looked at. Eight of them are a step of the budget.
class Effort {
 public:
  /// More work was asked for than a trial allows.
  struct Exhausted : std::exception {};

  explicit Effort(Budget& budget) : budget_(budget) {}

  /// Call it before the work, so that a hopeless amount is not begun.
  void spend(Heap options) {
    if (options > allowed) throw Exhausted();
    if (allowed != UINT64_MAX) allowed -= options;
    if ((pending_ += options) >= 1024) budget_.spend(std::exchange(pending_, 0) / 8);
  }
  [[nodiscard]] const Limits& limits() const { return budget_.limits(); }

  Heap allowed = UINT64_MAX;

 private:
  Budget& budget_;
  Heap pending_ = 0;
};

class OptionFinder {
 public:
  /// The game's free variables keep the values that they now have in the evaluator.
  OptionFinder(Evaluator& evaluator, const Expr& game, const AnalysedRules& rules, Effort& effort);
  ~OptionFinder();

  /// For natural coordinates.
  bool is_position(const Tuple& tuple) { return rules_.has_every_tuple() || passes_test(tuple); }
  /// An option may come more than once. The visitor must not call this finder. Throws Undefined for a faulty rule.
  void for_each_run(const Tuple& position, const RunVisitor& visitor);
  /// The same for some of the clauses.
  void for_each_run(const Tuple& position, std::span<const std::size_t> clauses, const RunVisitor& visitor);

 private:
  class Walk;
  bool passes_test(const Tuple& tuple);

  const AnalysedRules& rules_;
  std::vector<std::size_t> all_;
  std::unique_ptr<Walk> walk_;
};

}  // namespace nimprove::exact
