// The rules of a game as a relation between a position and its options, which is the same for every kind of game.
#pragma once

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

/// The parts of an `Op::rules`.
struct Rules {
  explicit Rules(const Expr& game);

  std::vector<const Expr*> coordinates;  ///< The binder of each, which has its name and its variable.
  const Expr* is_position;               ///< A formula in the coordinates.
  /// Loops and tests that end in an `Op::option`. One that has a negative coordinate, or a part that is no position,
  /// does not count.
  const Expr* options;
  solver::Convention convention;
};

/// The game as an `Op::rules`. A game with a seed has none, since its heaps go on below 0; nor has an `if`.
const Expr* as_rules(Tree& tree, const Expr& game);

}  // namespace nimprove::lang
