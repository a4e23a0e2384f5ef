// Checks the instances of a box one by one, on several threads. What it finds does not depend on their number.
#pragma once

#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/engines/exact/compiled.hpp"
#include "verify/engines/exact/failure.hpp"
#include "verify/engines/exact/values.hpp"
#include "verify/sweep/options.hpp"
#include "verify/sweep/space.hpp"

namespace nimprove::sweep {

using store::Extent;

/// Evaluates terms at one instance after another, for one thread of a sweep. It tries compiled code first, and the
/// exact evaluator where that gives no answer.
class InstanceEvaluator {
 public:
  /// `terms` are compiled, and can then be asked for by their positions. They must outlive the evaluator.
  InstanceEvaluator(const Space& space, std::span<const Expr* const> terms, const Limits& limits)
      : space_(space),
        terms_(terms),
        compiled_(space.theory().tree, with_constraints(terms, space), limits),
        evaluator_(space.theory().tree, limits) {}

  /// Moves to a candidate, which must stay as it is while it is asked about, and says whether it meets the constraints.
  /// Throws like `Space::admits`.
  bool admit(const Instance& instance) {
    instance_ = &instance;
    started_ = false;
    compiled_.start(instance);
    if (const auto holds = compiled_.all_hold(terms_.size(), terms_.size() + space_.constraints().size()))
      return *holds;
    started_ = true;
    return space_.admits(evaluator_, instance);
  }

  [[nodiscard]] const Instance& instance() const { return *instance_; }

  /// A term's value if the compiled code finds it; for a formula, 0 or 1.
  std::optional<std::int64_t> quick_value(std::size_t term) { return compiled_.value(term); }

  /// Whether the first `count` terms, which are formulas, are true.
  bool all_hold(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto quick = quick_value(i);
      if (quick ? *quick == 0 : !evaluator().formula(*terms_[i])) return false;
    }
    return true;
  }

  /// Started on the instance.
  exact::Evaluator& evaluator() {
    if (!std::exchange(started_, true)) evaluator_.start(*instance_);
    return evaluator_;
  }

  [[nodiscard]] bool has_used_evaluator() const { return started_; }

  /// Frees what the evaluator holds for this instance alone.
  void rest() {
    evaluator_.start({});
    started_ = false;
  }

 private:
  static std::vector<const Expr*> with_constraints(std::span<const Expr* const> terms, const Space& space) {
    std::vector<const Expr*> all(terms.begin(), terms.end());
    all.insert(all.end(), space.constraints().begin(), space.constraints().end());
    return all;
  }

  const Space& space_;
  std::span<const Expr* const> terms_;
  exact::Compiled compiled_;  // The terms, and then the constraints.
  exact::Evaluator evaluator_;
  const Instance* instance_ = nullptr;
  bool started_ = false;
};

/// An instance at which a statement is false or undefined, as the exact evaluator or a checked word confirms.
struct Counterexample {
  Instance instance;
  exact::Failure failure;
  std::optional<exact::Undefined> error = std::nullopt;
  /// What is beyond the solver is confirmed by a checked word or by checked automata for its values.
  enum class Confirmer { evaluator, word, automata };
  Confirmer confirmed_by = Confirmer::evaluator;

  /// For a counterexample with an error. `subject` is what was being evaluated.
  [[nodiscard]] InputError as_input_error(const lang::Theory& theory, std::string_view subject) const;
};

/// How much of a range was gone through, instance by instance.
struct Counts {
  std::optional<std::uint64_t> instances = std::nullopt;
  std::optional<std::uint64_t> relevant = std::nullopt;  ///< Those that meet the left sides of its `implies`.
  std::optional<store::Shard> shard = std::nullopt;      ///< If only one share of the range was swept.
  std::vector<store::Shard> missing = {};                ///< Shares that a store lacks, in whole or in part.
  std::vector<std::string> gaps = {};  ///< Parts of the range that no store was asked for, as `--range` takes them.
};

/// With neither a counterexample nor a doubt, the statement is true on all of the box that was searched.
struct SearchResult {
  std::optional<Counterexample> counterexample;
  /// Why some of the box stays undecided; with a counterexample, some of what precedes it.
  std::optional<StopReason> doubt;
  Counts counts = {};
  bool witnessed = false;  ///< Some instance is relevant.
};

/// For extents that have been looked at up to their first counterexample, which is `counterexample`, or in full.
SearchResult search_result_of(const lang::Theory& theory, const store::Tally& tally,
                              std::optional<Counterexample> counterexample);

/// A row of a table. A cell that a limit kept from being computed is empty.
using Record = std::vector<std::optional<exact::Value>>;

/// What is done at each instance.
struct InstanceCheck {
  std::vector<const Expr*> terms;  ///< For the evaluator to compile.
  /// Gets an evaluator at an instance that meets the constraints, and may throw what its evaluator throws.
  std::function<std::optional<exact::Failure>(InstanceEvaluator&, std::vector<Record>& output)> check;
  /// Gets the output in order, up to the first counterexample. May be empty, and must be with several extents.
  std::function<void(std::span<const Record>)> on_output = {};
  /// Whether an instance meets the left sides of the statement's `implies`, if that can be told. It is asked first, and
  /// an instance that does not is passed without a check. May be empty.
  std::function<std::optional<bool>(InstanceEvaluator&)> is_relevant = {};
  /// If it is given, the instances at which a batch finds that it holds are passed without the two functions above.
  const Expr* statement = nullptr;
  /// Instances that those pass at less cost than a batch would have. May be empty.
  std::function<bool(const Instance&)> is_known = {};
};

/// Looks for the least failure of a statement.
InstanceCheck refutation_of(const Expr& statement);

struct SweepPlan {
  Limits limits;  ///< For each instance.
  unsigned jobs = 1;
  Clock::time_point deadline = Clock::time_point::max();
  std::uint64_t candidates = UINT64_MAX;
  std::uint64_t undecided = UINT64_MAX;  ///< The sweep ends with the last of so many undecided instances.
  std::vector<Extent> extents = {{}};    ///< In order.
  store::Shard shard = {};
  /// Told of each finished stretch, in no certain order, one call at a time. May be empty.
  std::function<void(const store::FinishedPart&)> on_stretch = {};
};

/// Finds the first counterexample in the plan's part of the box. An undecided instance is named, and the sweep goes on.
SearchResult examine_box(const Space& space, const Box& box, const SweepPlan& plan, const InstanceCheck& check);

/// Visits the instances of the range in order, unless that would mean solving games.
void preview_instances(const lang::Theory& theory, const Options& options,
                       const std::function<void(const Instance&)>& visitor);

/// The values of a theory's columns. Streams one record for each instance, in order: the parameters, then the columns.
/// Returns why some values or rows are missing, if any are. Throws InputError at the first instance where a column is
/// undefined.
std::optional<std::string> tabulate(const lang::Theory& theory, const Options& options,
                                    const std::function<void(std::span<const Record>)>& sink);

}  // namespace nimprove::sweep
