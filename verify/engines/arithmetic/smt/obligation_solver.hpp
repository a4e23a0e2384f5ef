// Decides one obligation, by asking Z3 and adding the lemmas that each spurious model breaks.
#pragma once

#include <functional>
#include <memory>

#include "verify/engines/arithmetic/smt/session.hpp"

namespace nimprove::smt {

/// What the caller makes of a model.
struct Review {
  enum class Kind {
    refine,   ///< Go on. If the model is genuine, the attempt ends with `Status::model`.
    accept,   ///< It leads to what was sought; stop.
    exclude,  ///< Go on, with `exclusion` as a further hypothesis.
  };
  Kind kind = Kind::refine;
  arithmetic::Formula exclusion = {};
};

/// Sees every model, and whether its products and gcds are right.
using Reviewer = std::function<Review(const arithmetic::Model&, bool genuine)>;

enum class Status {
  proved,
  accepted,  ///< By the reviewer.
  model,     ///< The obligation is false, though the reviewer had no use for the model.
  gave_up,   ///< The budget is spent, or the refinement did not end, or Z3 has a reason of its own.
};

/// Keeps its lemmas, so that a second question about the same obligation is cheaper than the first.
class ObligationSolver {
 public:
  explicit ObligationSolver(arithmetic::Obligation obligation)
      : obligation_(std::make_unique<arithmetic::Obligation>(std::move(obligation))), refiner_(*obligation_) {}

  /// Adds a hypothesis for good.
  void assume(const arithmetic::Formula& formula, std::string note) {
    obligation_->problem.add(arithmetic::Fact::Kind::hypothesis, formula, std::move(note));
  }

  /// `restriction` is a further hypothesis for this call alone. Throws solver::LimitReached for want of memory.
  Status decide(Budget& budget, const arithmetic::Formula& restriction = {}, const Reviewer& reviewer = {});

  /// Z3's own words, if they are why the last call gave up.
  [[nodiscard]] const std::optional<std::string>& refusal() const { return refusal_; }

  /// With all lemmas added so far.
  [[nodiscard]] const arithmetic::Obligation& obligation() const { return *obligation_; }

 private:
  std::unique_ptr<arithmetic::Obligation> obligation_;
  arithmetic::Refiner refiner_;
  std::optional<std::string> refusal_;
  unsigned restarts_ = 0;
  bool was_cut_short_ = false;  // The next call then does not repeat the same searches.
};

/// The obligation with the lemmas that proved it, or null.
arithmetic::Proof prove(arithmetic::Obligation obligation, Budget& budget);

}  // namespace nimprove::smt
