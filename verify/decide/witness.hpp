// Looks for an instance that meets the assumptions and the left side of a statement's `implies`. Without one the
// statement is vacuous, and that is no pass.
#pragma once

#include "verify/decide/goal.hpp"
#include "verify/engines/arithmetic/smt/session.hpp"

namespace nimprove::decide {

struct Witness {
  std::optional<Instance> instance;  ///< Confirmed by the exact evaluator.
  std::optional<StopReason> doubt;   ///< With neither, there is no such instance.
};

Witness find_witness(const Goal& goal);

}  // namespace nimprove::decide
