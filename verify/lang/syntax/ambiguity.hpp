// Texts that the grammar reads in one way, and that a reader may take in another. Each is refused, with both readings.
//
// The grammar sees only tokens, but a reader also goes by the layout. So `a >= 1 b >= 1` is `a >= 1 * b >= 1` to the
// one and two conditions to the other, and `a+b mod m` is `a + (b mod m)` or `(a + b) mod m`. Brackets, or an operator
// that is written out, always settle the matter. All these functions throw InputError.
#pragma once

#include <span>

#include "verify/lang/check/operators.hpp"
#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

/// For a chain or a congruence, before its parts are checked: two conditions are a likelier cause than any fault in
/// their product.
void reject_unclear_relations(const Syntax& chain);

/// The rest of it, with what its parts have been found to be.
void reject_unclear_chain(const Syntax& chain, std::span<const Operand> operands);

/// For the numbers of a list or the arguments of `gcd`, where a comma may be missing.
void reject_unclear_members(std::span<const Syntax> members);

/// For the members of a list, or the value of a `range`: `1–5` may be an interval.
void reject_dashes_for_dots(std::span<const Syntax> members);

/// In `exists k: A implies B`, the quantifier is often meant for A alone.
void reject_unclear_quantifier(const Syntax& binding);

/// A comma between conditions is an `and` that binds loosest of all, which `A or B, C` does not show.
void reject_loose_comma(const Syntax& before, const Syntax& after);

/// `1 <= a, b <= 5` is two conditions, or two bounds on both names.
void reject_shared_bounds(const Syntax& before, const Syntax& after);

/// `1.000` is one or a thousand.
void reject_point_for_thousands(const Syntax& number);

}  // namespace nimprove::lang
