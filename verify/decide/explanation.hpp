// The outline of a proof in a mathematician's words, made from its evidence; or what was tried in vain.
#pragma once

#include "verify/decide/result.hpp"

namespace nimprove::decide {

/// Lines of plain text. The items of a list are indented.
std::vector<std::string> explain(const lang::Theory& theory, const Result& result);

}  // namespace nimprove::decide
