// The GAME of a command, which may be @FILE. Such a file holds a game in the language, or else moves in any of the
// forms of published terms.
#pragma once

#include "verify/lang/argument.hpp"

namespace nimprove::terms {

/// Throws InputError.
const lang::Expr& read_game_file(lang::Tree& tree, const Source& source, const lang::GameFlags& flags);

/// A text that starts with "@" names a file. Throws InputError.
const lang::Expr& read_game_argument(lang::Tree& tree, const std::string& text, const lang::GameFlags& flags);

}  // namespace nimprove::terms
