// The named sets of moves: squares, primes and the like. None holds 0.
#pragma once

#include "verify/engines/exact/set.hpp"

namespace nimprove::exact {

/// `name` is one of those that the language has built in.
SetPtr library_set(std::string_view name, Budget& budget);

}  // namespace nimprove::exact
