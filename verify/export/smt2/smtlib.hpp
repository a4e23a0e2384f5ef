// One obligation as a script in SMT-LIB.
#pragma once

#include "verify/engines/arithmetic/obligation.hpp"

namespace nimprove::exports {

/// The commands, with comments. The answer is `unsat` if the obligation is proved.
std::string to_smtlib(const arithmetic::Obligation& obligation);

}  // namespace nimprove::exports
