// An obligation as a standard SMT-LIB 2 script, which any solver for linear integer arithmetic can check.
#pragma once

#include <string>

#include "verify/engines/arithmetic/obligation.hpp"

namespace nimprove::exports {

/// The commands, with comments. The answer is `unsat` if the obligation is proved.
std::string to_smtlib(const arithmetic::Obligation& obligation);

}  // namespace nimprove::exports
