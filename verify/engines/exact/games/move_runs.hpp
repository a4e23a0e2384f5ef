// Sets of moves as intervals, for games in which a heap has too many moves to take them one by one.
#pragma once

#include "solver/tables/option_tally.hpp"
#include "verify/engines/exact/games/solved_game.hpp"

namespace nimprove::exact {

/// Replaces `runs` by the members of a set from 1 to `longest`.
void list_runs(const Set& moves, solver::Heap longest, Budget& budget, std::vector<solver::MoveRun>& runs);

/// As `SolvedGame::for_each_option`, for these moves. A run that ends at `heap_ceiling` has no end.
void visit_options(const SolvedGame& game, std::span<const solver::MoveRun> runs, const Number& heap,
                   const HeapsVisitor& visitor);

}  // namespace nimprove::exact
