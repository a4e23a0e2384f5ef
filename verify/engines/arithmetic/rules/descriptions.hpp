// What statements that were established earlier say of the nim-values that a goal asks for.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// Takes them at each heap that has not had them yet.
void apply_descriptions(Context& c);

}  // namespace nimprove::arithmetic
