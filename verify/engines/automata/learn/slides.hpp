// The moves of a game with two long axes, as slides and single vectors between its layers.
//
// Each choice of the short coordinates and of a value is a *layer*. In Wythoff's game with a pass, the cold positions
// before the pass are one layer, and those after it another. The moves are read off the options of one position, and
// are taken to be the same everywhere outside a corner. If that is wrong, the check rejects what is learnt.
#pragma once

#include "verify/engines/exact/rules/position_game.hpp"

namespace nimprove::automata {

using exact::Coordinate;
/// A row, and a place in it.
using Vector = std::array<Coordinate, 2>;

/// The moves `first + k * step` into a layer, or with no step just `first`.
struct Attack {
  std::size_t target;
  Vector first;
  Vector step = {};
};

/// It has at most one position in a row, since it has a slide along the row. That slide is not listed.
struct Layer {
  exact::Tuple short_coordinates;
  solver::NimValue value;
  std::vector<Attack> attacks = {};
};

struct Slides {
  /// The corner is the positions with both long coordinates below this.
  static constexpr Coordinate corner = 48;
  /// The longest step of a slide, and the farthest that a single vector or the start of a slide may reach.
  static constexpr Coordinate reach = 12;

  std::size_t dimension;
  std::array<std::size_t, 2> axes;
  std::vector<Layer> layers = {};  ///< Within a row, each attacks only earlier ones.

  [[nodiscard]] exact::Tuple placed(exact::Tuple tuple, Vector at) const {
    tuple[axes[0]] = at[0];
    tuple[axes[1]] = at[1];
    return tuple;
  }
};

/// For the values up to `highest`. Empty if the box is small, or the game is not of this kind.
std::optional<Slides> slides_of(exact::PositionGame& game, const exact::Box& box, solver::NimValue highest);

}  // namespace nimprove::automata
