// Expressions on the command line.
#pragma once

#include "verify/lang/tree.hpp"

#include <span>

namespace nimprove::lang {

/// A number such as `10^9`, `4e7` or `1_000_000`. Throws InputError.
const Expr& read_number(Tree& tree, Source source);

/// A number, or the coordinates of a position, with or without their brackets. With `variable`, they may use that name
/// for the tree's next variable. Throws InputError.
std::vector<const Expr*> read_position(Tree& tree, Source source, const std::string& variable = {});

/// What the flags of a command add to a game.
struct GameFlags {
  solver::Convention convention = solver::Convention::normal;
  std::string seed = {};  ///< Letters such as PPN, or a word as a file has it.
};

/// A game as a file has it, or one whose moves are a list of numbers and sets between commas, semicolons or spaces.
/// Throws InputError.
const Expr& read_game(Tree& tree, const Source& source, const GameFlags& flags);

/// False if the text begins like another kind of game than a set of moves, or names a file.
bool may_be_family(const Source& source);

struct GameFamily {
  struct Name {
    std::string ascii;
    Span written;
  };
  const Expr* game;
  std::vector<Name> parameters;  ///< In the order in which they first occur.
  std::vector<const Expr*> assumptions;
  std::vector<Span> written_assumptions;
};

/// The same, where the names in the moves are parameters. The assumptions are formulas about those, as a file has them.
/// Throws InputError.
GameFamily read_family(Tree& tree, const Source& source, const GameFlags& flags, std::span<const Source> assumptions);

}  // namespace nimprove::lang
