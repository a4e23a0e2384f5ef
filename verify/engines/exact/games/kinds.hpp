// Makes a game of each kind.
#pragma once

#include "verify/engines/exact/games/solved_game.hpp"

namespace nimprove::exact {

/// For a set of positive integers that is not known to be finite. If it holds all but a few, the game has a saltus.
GamePtr endless_game(const SetPtr& moves, solver::Convention convention, solver::Seed seed, Budget& budget);

/// `moves` gives a set of positive integers for each heap of 1 or more.
GamePtr heap_dependent_game(std::function<SetPtr(const Number& heap)> moves, solver::Convention convention,
                            Budget& budget);

GamePtr octal_game(const solver::Octal& code, Budget& budget);
GamePtr grundy_game(Budget& budget);
GamePtr lasker_game(Budget& budget);

}  // namespace nimprove::exact
