// From one statement to its verdict: which engine goes first, what follows if it fails, and the least counterexample.
#pragma once

#include "verify/run/question.hpp"

namespace nimprove::run {

struct Decision {
  Result result;
  /// If Z3 alone decided the statement to be true, all that it proved.
  std::vector<logic::Obligation> proof;
};

/// Throws InputError if the least flawed instance is one where the statement is undefined.
Decision decide(const Question& question, Scope scope);

}  // namespace nimprove::run
