// Decides a statement on a whole box at once, with Z3.
#pragma once

#include <deque>

#include "verify/run/replay.hpp"
#include "verify/smt/attempt.hpp"

namespace nimprove::run {

/// The setting of a question; with `fixed`, of that one instance. Side conditions that Z3 proves go to `proved`.
logic::Setting setting_for(const Question& question, const smt::Allowance& allowance,
                           const std::optional<Instance>& fixed, std::vector<logic::Obligation>& proved);

/// The instance that a model proposes.
Instance instance_in(const logic::Obligation& obligation, const logic::Model& model);
/// That the parameters are not this instance.
logic::Formula other_than(const logic::Obligation& obligation, const Instance& instance);

class Symbolic {
 public:
  /// Encodes the statement, for all instances or for the `fixed` one.
  Symbolic(const Question& question, const smt::Allowance& allowance,
           const std::optional<Instance>& fixed = std::nullopt);

  /// Finds some flaw in the box, not always the least. Sides past the parameters bound the statement's variables.
  Finding search(const Box& box, const smt::Allowance& allowance, unsigned jobs);

  /// After a search of the whole space that found nothing: all that Z3 proved, side conditions first.
  [[nodiscard]] std::vector<logic::Obligation> proof() const;

 private:
  struct Task {
    smt::Attempt attempt;
    bool proved = false;  // On the whole space.
  };
  Finding search_one(Task& task, const Box& box, const smt::Allowance& allowance);

  const Question& question_;
  std::vector<logic::Obligation> side_conditions_;
  std::deque<Task> tasks_;
  std::optional<std::string> obstacle_;  // Why there is no encoding.
};

}  // namespace nimprove::run
