// What `plot` draws for one game. It checks the request, and chooses what the user has left open.
#pragma once

#include "verify/engines/exact/games/solved_game.hpp"
#include "verify/show/picture/labels.hpp"

namespace nimprove::picture {

struct GamePlot {
  std::string of = "nim";  ///< Or "outcome" or "remoteness".
  Number from = 0;
  std::optional<Number> to = std::nullopt;     ///< By default, the preperiod and a few periods are shown.
  std::optional<Number> width = std::nullopt;  ///< Heaps in a row; at least 1.
  Labels labels = {};
};

/// `written` is the game as the user gave it. Throws InputError, exact::Undecided and Interrupted.
Svg game_plot(exact::SolvedGame& game, std::string_view written, const GamePlot& wanted);

}  // namespace nimprove::picture
