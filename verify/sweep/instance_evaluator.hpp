// Evaluates terms at one instance after another, for one thread of a sweep. It tries compiled code first, and the exact
// evaluator where that gives no answer.
#pragma once

#include "verify/engines/exact/compiled.hpp"
#include "verify/engines/exact/values.hpp"
#include "verify/sweep/space.hpp"

namespace nimprove::sweep {

class InstanceEvaluator {
 public:
  /// `terms` are compiled, and can then be asked for by their positions. They must outlive the evaluator.
  InstanceEvaluator(const Space& space, std::span<const Expr* const> terms, const Limits& limits);

  /// Moves to a candidate, which must stay as it is while it is asked about, and says whether it meets the constraints.
  /// Throws like `Space::admits`.
  bool admit(const Instance& instance);
  [[nodiscard]] const Instance& instance() const { return *instance_; }

  /// A term's value if the compiled code finds it; for a formula, 0 or 1.
  std::optional<std::int64_t> quick_value(std::size_t term) { return compiled_.value(term); }
  /// Whether the first `count` terms, which are formulas, are true.
  bool all_hold(std::size_t count);
  /// Started on the instance.
  exact::Evaluator& evaluator();
  [[nodiscard]] bool has_used_evaluator() const { return started_; }
  /// Frees what the evaluator holds for this instance alone.
  void rest();

 private:
  const Space& space_;
  std::span<const Expr* const> terms_;
  exact::Compiled compiled_;  // The terms, and then the constraints.
  exact::Evaluator evaluator_;
  const Instance* instance_ = nullptr;
  bool started_ = false;
};

}  // namespace nimprove::sweep
