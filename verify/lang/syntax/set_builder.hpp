// Reads {w(n) : n >= 0} as a set with a bound variable. The notation does not say which names are its variables: they
// are those on both sides of the colon that mean nothing yet, or else the one name before it, as in {x : F}.
#pragma once

#include <functional>

#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

/// The operator of `y in {f(i, j) for j in B}` in the result. Unlike "in", it does not excuse negative values.
inline constexpr std::string_view among_values = "among";

/// What follows the colon, split at its commas and at `and`.
std::vector<Syntax> conditions_of(const Syntax& builder);

/// The same set, written with `for` and `where`. Throws InputError where the variables are in doubt.
Syntax with_binders(const Syntax& builder, const std::function<bool(const std::string&)>& is_known);

}  // namespace nimprove::lang
