// Takes the hypotheses that lead to a goal, and turns the goal into an obligation or has it proved as a side condition.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

/// Takes the first `count` constraints as hypotheses, leaving out any that has no encoding. A constraint that is
/// undefined excludes nothing; the result says that none is.
Formula constrain(Context& c, std::size_t count);
/// Takes the step's hypothesis or binds its variable. Returns the condition that the step is defined, which a
/// hypothesis does not presume.
Formula take(Context& c, const Step& step);

/// The obligation to prove `goal` from all that is known so far.
Obligation conclude(Context c, std::string title, const Formula& goal);
/// Has the solver prove that obligation.
Proof proves(const Context& c, std::string title, const Formula& goal);
/// That `goal` holds once `heap` is so large that each comparison of it with the parameters is settled.
Formula eventually(const Context& c, const Poly& heap, const Formula& goal);

}  // namespace nimprove::arithmetic
