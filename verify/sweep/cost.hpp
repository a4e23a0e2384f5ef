// Estimates what a sweep would cost, from a few of its instances. The estimate is the same on every machine.
#pragma once

#include "verify/sweep/sweep.hpp"

namespace nimprove::sweep {

/// The box is finite. Throws Interrupted.
Ticks estimated_ticks(const Space& space, const Box& box, const InstanceCheck& check, const Limits& limits);

}  // namespace nimprove::sweep
