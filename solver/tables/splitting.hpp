// Octal games and Grundy's game, in which a move may split a heap in two.
#pragma once

#include <memory>

#include "solver/tables/value_table.hpp"

namespace nimprove::solver {

/// What a split may leave. Grundy's game is the code 4.0 with unequal parts.
enum class Parts { any, unequal };

std::unique_ptr<ValueTable> splitting_table(const Octal& game, Parts parts);

}  // namespace nimprove::solver
