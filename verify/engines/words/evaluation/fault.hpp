// Where and why a statement fails at one instance, for when the exact evaluator cannot reach that instance.
#pragma once

#include "verify/engines/words/evaluation/case_evaluator.hpp"

namespace nimprove::words {

struct Fault {
  std::vector<std::pair<std::string, Number>> at;  ///< The outer variables, in order.
  std::vector<std::string> details;                ///< Lines such as "period = 12".
};

/// The least failure, in the exact evaluator's order. The evaluator is one for the case, which is a point.
std::optional<Fault> least_fault(CaseEvaluator& evaluator, const Case& point, const Expr& statement);

}  // namespace nimprove::words
