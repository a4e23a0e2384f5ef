// From one statement to its verdict: tries the methods in order, makes a counterexample least, and makes sure that a
// pass is not vacuous.
#pragma once

#include "verify/decide/result.hpp"
#include "verify/decide/scheduler.hpp"

namespace nimprove::decide {

/// Throws InputError if the least instance that fails is one where the statement is undefined.
Result decide_goal(const Goal& goal);

/// An instance that meets the assumptions and the left side of a statement's `implies`.
struct Witness {
  std::optional<Instance> instance;  ///< Confirmed by the exact evaluator.
  std::optional<StopReason> doubt;   ///< With neither, there is no such instance.
};

Witness find_witness(const Goal& goal);

/// Its failure is marked as least only if all that precedes it has been decided.
Counterexample least_counterexample(const Goal& goal, Scheduler& methods, Refutation found);

/// The nim-values around the heap that the failing part of the statement looks at, if they are cheap to compute.
void add_nearby_values(const Goal& goal, const Counterexample& counterexample, Result& result);

}  // namespace nimprove::decide
