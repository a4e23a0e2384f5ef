// Turns any counterexample into the least one: by the parameters in their declared order, and then by the statement's
// outer variables.
#pragma once

#include "verify/decide/scheduler.hpp"

namespace nimprove::decide {

/// Its failure is marked as least only if all that precedes it has been decided.
Counterexample least_counterexample(const Goal& goal, Scheduler& methods, Refutation found);

}  // namespace nimprove::decide
