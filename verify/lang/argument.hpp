// Expressions on the command line.
#pragma once

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

/// A number such as `10^9`, `4e7` or `1_000_000`. Throws InputError.
const Expr& read_number(Tree& tree, Source source);

/// A game whose moves are a set, or a list of numbers and sets between commas, semicolons or spaces. Throws InputError.
const Expr& read_game(Tree& tree, const Source& source, solver::Convention convention);

/// The same for a file, which may also hold a table with a column of moves, or a list as another program prints it.
const Expr& read_game_file(Tree& tree, const Source& source, solver::Convention convention);

struct GameFamily {
  const Expr* game;
  std::string parameter;  ///< In ASCII.
  std::string written;    ///< The same, as the user wrote it.
};

/// The same, where one name in the moves is a parameter. Throws InputError.
GameFamily read_family(Tree& tree, const Source& source, solver::Convention convention);

}  // namespace nimprove::lang
