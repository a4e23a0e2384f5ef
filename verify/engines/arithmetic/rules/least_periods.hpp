// The least period and preperiod of a game whose values an earlier statement gives.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// For `period`, `preperiod`, `outcome_period` and `outcome_preperiod`.
Poly least_period(Context& c, const Expr& e);

}  // namespace nimprove::arithmetic
