// Expressions on the command line. They have no parameters.
#pragma once

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

/// A number such as `10^9`, `4e7` or `1_000_000`. Throws InputError.
const Expr& read_number(Tree& tree, Source source);

/// A game whose moves are a set, or a list of numbers and sets between commas, semicolons or spaces. Throws InputError.
const Expr& read_game(Tree& tree, const Source& source, solver::Convention convention);

}  // namespace nimprove::lang
