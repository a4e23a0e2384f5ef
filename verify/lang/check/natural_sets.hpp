// Sets hold natural numbers, but their writers may think of integers. No member may vanish unseen.
//
// So a member that may be negative, such as the `a - 5` of {a - 5, 3}, stands under an `Op::nonnegative`, and is an
// error wherever it is negative. That guard is left out where the text asks for natural numbers only, as in
// `x in {a - 5, 3}` or `P & (x - 2..x + 2)`, since there the set of integers gives the same answer.
//
// The name N is the other place where a paper's sets differ from ours: here it is the N-positions.
#pragma once

#include "verify/lang/check/derived.hpp"

namespace nimprove::lang {

/// A member of a set, or the term of a set's rule, under its guard.
const Expr* guarded(Tree& tree, const Expr* member, const Span& span);
/// The same for the start of an interval, which is rounded up.
const Expr* guarded_start(Tree& tree, const Expr* start, const Span& span);

/// The set without the guards that are written in it, so that its negative members are dropped. A guard stays inside
/// a definition, and on a member such as -1 that is there only to be negative.
const Expr* natural_part(Tree& tree, const Expr* set);

/// The same for a game's moves, without any of the guards that the error about a move below 1 replaces.
const Expr* as_moves(Tree& tree, const Expr* set);

/// A set with several variables is a search that stops at its first success, and so may pass a guard by. This is the
/// same set with a test, made once, that meets them all.
const Expr& with_sign_check(Tree& tree, const Expr& set);

/// Whether this is P or N of a game that has heaps below 0: a sink or a seed.
bool has_negative_heaps(const Expr& set);

/// A copy of `e` that is marked as taking the members of a set as integers.
const Expr& of_integers(Tree& tree, Expr e);

/// The formula `x in set`. If both may be negative, a list or an interval is compared with `x` as integers, and P and N
/// have the heaps of a sink or a seed.
const Expr* membership(Tree& tree, const Span& span, const Expr* x, const Expr* set);

/// Whether the variable is a heap in the body, as `y` is in `exists y in x - 2..x: y in P`, and so is not negative.
bool is_used_as_heap(const Expr& body, std::uint32_t variable);

/// Throws InputError if a line counts on negative numbers where there are none: in a set such as {-1, 1}, or in a
/// premise such as `a >= -2` about a parameter or a variable. Also for the premise `a in N` about a parameter.
void reject_lost_integers(const Expr& line);
/// The same for an assumption, which is a premise as a whole.
void reject_misleading_premise(const Expr& premise);

/// Throws InputError if the set is made from a plain `N`, in a place where papers write that for ℕ.
void reject_n_for_naturals(const Expr& set);

}  // namespace nimprove::lang
