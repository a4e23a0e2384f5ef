// Games in which all but finitely many amounts may be taken. Their values grow by a saltus in each period.
#pragma once

#include <memory>

#include "solver/tables/option_tally.hpp"
#include "solver/tables/value_table.hpp"

namespace nimprove::solver {

/// The moves are in increasing order, and do not overlap. The last run ends at `heap_ceiling`.
std::unique_ptr<ValueTable> all_but_table(std::vector<MoveRun> moves, Convention convention, Seed seed);

/// Lasker's Nim. Its periodicity is known from the start.
std::unique_ptr<ValueTable> lasker_table();

}  // namespace nimprove::solver
