// A proof in words, for `--explain`. No proof depends on it.
#pragma once

#include "verify/engines/induction/proof.hpp"

namespace nimprove::induction {

/// Headings, each with its items. Formulas stand between backticks.
std::vector<std::pair<std::string, std::vector<std::string>>> outline_of(const Proof& proof);

}  // namespace nimprove::induction
