// From one statement to its verdict: which engine goes first, what follows if it fails, and the least counterexample.
#pragma once

#include "verify/run/question.hpp"
#include "verify/words/rule.hpp"

namespace nimprove::run {

struct Decision {
  Result result;
  /// If Z3 alone decided the statement to be true, all that it proved.
  std::vector<logic::Obligation> proof;
};

/// Throws InputError if the least flawed instance is one where the statement is undefined.
Decision decide(const Question& question, Scope scope);

/// For a statement that the rule for words has been put to: the exact evaluator takes the instances below its bound.
/// Empty if the two do not decide it.
std::optional<Decision> decide_below(const Question& question, Scope scope, const words::Showing& showing);

}  // namespace nimprove::run
