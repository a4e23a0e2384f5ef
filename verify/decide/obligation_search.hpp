// Puts the obligations of a statement to Z3, for a whole box at once. A model that Z3 finds is replayed by the exact
// evaluator before it counts as a counterexample.
#pragma once

#include <deque>

#include "verify/decide/replay.hpp"
#include "verify/engines/arithmetic/obligations.hpp"
#include "verify/engines/arithmetic/smt/obligation_solver.hpp"

namespace nimprove::decide {

/// The setting of a goal; with `fixed`, of that one instance. Side conditions that Z3 proves go to `proved`.
logic::Setting setting_for(const Goal& goal, const smt::Allowance& allowance, const std::optional<Instance>& fixed,
                           std::vector<logic::Obligation>& proved);

/// What the earlier statements say about nim-values. A setting starts without it.
std::vector<logic::Part> established_descriptions(const Goal& goal);

/// The instance that a model proposes.
Instance instance_in(const logic::Obligation& obligation, const logic::Model& model);
/// That the parameters are not this instance.
logic::Formula other_than(const logic::Obligation& obligation, const Instance& instance);

class ObligationSearch {
 public:
  /// Encodes the statement, for all instances or for the `fixed` one. For `lemmas`, see the setting.
  ObligationSearch(const Goal& goal, const smt::Allowance& allowance,
                   const std::optional<Instance>& fixed = std::nullopt,
                   std::optional<std::vector<logic::Lemma>> lemmas = std::nullopt);

  /// Finds some counterexample in the box, not always the least. Sides past the parameters bound the statement's
  /// variables.
  SearchResult search(const Box& box, const smt::Allowance& allowance, unsigned jobs);

  /// After a search of the whole space that found nothing: all that Z3 proved, side conditions first.
  [[nodiscard]] std::vector<logic::Obligation> proof() const;

 private:
  struct Task {
    smt::ObligationSolver attempt;
    bool proved = false;  // On the whole space.
  };
  SearchResult search_one(Task& task, const Box& box, const smt::Allowance& allowance);

  const Goal& goal_;
  std::vector<logic::Obligation> side_conditions_;
  std::deque<Task> tasks_;
  std::optional<std::string> obstacle_;  // Why there is no encoding.
};

}  // namespace nimprove::decide
