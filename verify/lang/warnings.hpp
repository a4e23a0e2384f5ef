// Text that has a clear meaning in the language, but perhaps not the one that its author had in mind.
#pragma once

#include <string>
#include <vector>

#include "verify/lang/theory.hpp"

namespace nimprove::lang {

/// Each is a whole message, in the form of a compiler's.
std::vector<std::string> warnings_about(const Theory& theory);
/// For a game from the command line.
std::vector<std::string> warnings_about_moves(const Expr& game);

}  // namespace nimprove::lang
