// Subtraction games whose moves depend on the heap. No theorem gives them a period.
#pragma once

#include <functional>
#include <memory>

#include "solver/remoteness.hpp"
#include "solver/tables/option_tally.hpp"
#include "solver/tables/value_table.hpp"

namespace nimprove::solver {

/// The moves of a heap of 1 or more, in increasing order and without overlaps. The list lasts until the next call.
using MovesAt = std::function<std::span<const MoveRun>(Heap heap)>;

/// It asks for the moves of no heap beyond those that it is asked for.
std::unique_ptr<ValueTable> heap_dependent_table(MovesAt moves, Convention convention);

/// Appends to `lengths` the remoteness of the further heaps below `end`.
void extend_remoteness(const MovesAt& moves, Convention convention, Heap end, const Limits& limits,
                       std::vector<Heap>& lengths);

}  // namespace nimprove::solver
