// Puts the obligations of a statement to Z3, for a whole box at once. A model that Z3 finds is replayed by the exact
// evaluator before it counts as a counterexample.
//
// Threads take the obligations in order. What any has learnt about one past the end of a search is forgotten, so the
// result does not depend on their number or their speed.
#pragma once

#include <deque>

#include "verify/decide/replay.hpp"
#include "verify/engines/arithmetic/obligations.hpp"
#include "verify/engines/arithmetic/smt/obligation_solver.hpp"

namespace nimprove::decide {

/// The setting of a goal; with `fixed`, of that one instance. Side conditions that Z3 proves go to `proved`.
arithmetic::Setting setting_for(const Goal& goal, Budget& budget, const std::optional<Instance>& fixed,
                                std::vector<arithmetic::Obligation>& proved);

/// What the earlier statements say about nim-values. A setting starts without it.
std::vector<arithmetic::Part> established_descriptions(const Goal& goal);

/// The instance that a model proposes.
Instance instance_in(const arithmetic::Obligation& obligation, const arithmetic::Model& model);
/// That the parameters are not this instance.
arithmetic::Formula other_than(const arithmetic::Obligation& obligation, const Instance& instance);

class ObligationSearch {
 public:
  /// For all instances, or for the `fixed` one.
  explicit ObligationSearch(const Goal& goal, std::optional<Instance> fixed = std::nullopt)
      : goal_(goal), fixed_(std::move(fixed)) {}

  /// Finds some counterexample in the box, not always the least. Sides past the parameters bound the statement's
  /// variables. The encoding and each obligation get the ticks, and the search ends at the first that needs more.
  SearchResult search(const Box& box, Ticks ticks, const Limits& limits, unsigned jobs);
  /// Whether the last search ended so.
  [[nodiscard]] bool wants_more() const { return wants_more_; }

  /// After a search of the whole space that found nothing: all that Z3 proved, side conditions first.
  [[nodiscard]] std::vector<arithmetic::Obligation> proof() const;

 private:
  struct Task {
    arithmetic::Obligation original;
    std::optional<smt::ObligationSolver> attempt = std::nullopt;  // With the lemmas that it has learnt.
    std::optional<SearchResult> on_whole_space = std::nullopt;    // Once more ticks would not change it.

    [[nodiscard]] bool is_proved() const { return on_whole_space && !on_whole_space->doubt; }
  };
  struct Finding {
    SearchResult result;
    bool wants_more = false;

    [[nodiscard]] bool ends_search() const { return wants_more || result.counterexample; }
  };
  /// Returns why there is no encoding, if there is none.
  std::optional<StopReason> encode(Budget& budget);
  SearchResult search_one(Task& task, const Box& box, Budget& budget);
  Finding find(Task& task, const Box& box, Budget budget);

  const Goal& goal_;
  std::optional<Instance> fixed_;
  std::vector<arithmetic::Obligation> side_conditions_;
  std::deque<Task> tasks_;
  std::size_t first_task_ = 0;  // A search begins after the obligation that held up the last.
  std::optional<StopReason> obstacle_;
  bool wants_more_ = false;
};

}  // namespace nimprove::decide
