// Draws instances of a family, the same in every run, and has the solver compute their first values.
#pragma once

#include "verify/engines/brackets/guesser.hpp"
#include "verify/engines/brackets/one_instance.hpp"
#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::brackets {

struct Sample {
  lang::Instance instance;
  std::vector<std::vector<Number>> moves;  ///< Of each game.
  std::vector<Values> values;
};

class Sampler {
 public:
  Sampler(const Family& family, solver::ValueKind kind, Budget& budget);

  /// The instance need not meet the conditions. Empty unless each game has a few moves there, of modest size.
  std::optional<Sample> play(const lang::Instance& instance);

  /// At most so many instances that meet the conditions, with parameters of all sizes up to a few hundred.
  std::vector<Sample> large(std::size_t most);
  /// All that meet them in a corner of the box. That is where the special cases are.
  std::vector<Sample> small();

  Budget& budget() { return budget_; }

 private:
  void add_if_admitted(const lang::Instance& instance, std::vector<Sample>& samples);

  const Family& family_;
  solver::ValueKind kind_;
  Budget& budget_;
  exact::Evaluator evaluator_;
};

}  // namespace nimprove::brackets
