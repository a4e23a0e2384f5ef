// Confirms failures at heaps that the solver cannot reach, with no trust in whoever proposed them.
#pragma once

#include "verify/engines/exact/failure.hpp"

namespace nimprove::exact {

/// The statement at one point, with each nim-value taken from `established`: statements known to hold at this instance,
/// which must leave that heap only one value. Throws Undecided if they do not.
std::optional<Failure> failure_given(const lang::Tree& tree, const Limits& limits, const lang::Instance& instance,
                                     const Expr& statement, std::span<const Number> point,
                                     std::span<const Expr* const> established);

/// Whether the values that the statement allows at a heap, the last number of `point`, and at its options break the mex
/// rule. If so the statement is false at this heap or below; the least such heap is the first at which it is false.
std::optional<Failure> failed_mex_step(const lang::Tree& tree, const Limits& limits, const lang::Instance& instance,
                                       const Expr& statement, const Expr& game, std::span<const Number> point);

}  // namespace nimprove::exact
