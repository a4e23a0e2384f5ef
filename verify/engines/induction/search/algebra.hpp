// Solves for variables, in terms.
#pragma once

#include <optional>

#include "verify/engines/induction/term.hpp"

namespace nimprove::induction {

/// Terms without variables, for some variables.
using Binding = std::map<Term, Term>;

/// The same number, with like summands gathered: `x - (x - s)` is `s`.
Term tidied(Term number);
/// Binds a variable so that the pattern is the target, if it is linear in just one that is unbound. The division that
/// this may take is rounded. Returns whether it has bound one.
bool solve_for(Term pattern, Term target, Binding& binding);
/// The same for the arguments of a symbol.
void solve_arguments(Term trigger, Term point, Binding& binding);
/// Binds variables so that the pattern has the form of a term without variables. Returns false if that fails.
bool match_form(Term pattern, Term target, Binding& binding);
/// Empty unless all are bound.
std::optional<Terms> values_of(const Terms& variables, const Binding& binding);

}  // namespace nimprove::induction
