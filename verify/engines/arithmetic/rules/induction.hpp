// The obligation for one part of a statement. A claim about all heaps is proved by strong induction on the heap.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// The obligation that the part is defined and true, for a context that has taken its steps. For `classes`,
/// `one_class` picks the class to prove, and one past the last stands for "no other value occurs".
Obligation obligation_for(Context c, const Part& part, std::optional<std::size_t> one_class);

}  // namespace nimprove::arithmetic
