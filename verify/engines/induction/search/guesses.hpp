// Guesses lemmas about a game on one heap that has no parameter, from its first values.
#pragma once

#include "verify/engines/induction/deduction.hpp"

namespace nimprove::induction {

/// The nim-values of the first heaps. There are none if the solver cannot compute them soon.
std::vector<std::uint64_t> first_values(const lang::Tree& tree, const Expr& game, Budget& budget);

/// A short preperiod and period that fit the values, or only their outcomes.
std::optional<Table> guess_table(std::vector<std::uint64_t> values, solver::ValueKind kind, std::size_t longest = 200);

/// A line above the values that they keep coming near, such as `2 * g(heap) <= heap - 1` from the heap 1 on. Null if
/// there is none.
Term guess_bound(const std::vector<std::uint64_t>& values, const Game& game, Term heap);

}  // namespace nimprove::induction
