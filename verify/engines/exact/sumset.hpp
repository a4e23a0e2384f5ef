// The set A + B of all sums of a member of A and a member of B.
#pragma once

#include "verify/engines/exact/set.hpp"

namespace nimprove::exact {

SetPtr sumset(SetPtr left, SetPtr right, Budget& budget);

}  // namespace nimprove::exact
