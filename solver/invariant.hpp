// Assertions for the code that verdicts rest on. They are checked in every build, since a broken invariant must end in
// an error and never in a wrong verdict.
#pragma once

#include <stdexcept>
#include <string>

namespace nimprove::solver {

[[noreturn]] inline void invariant_broken(const char* claim, const char* function) {
  throw std::logic_error(std::string("internal error in ") + function + ": expected that " + claim +
                         "; please report this input");
}

}  // namespace nimprove::solver

/// `claim` says in words what the condition means.
#define NIMPROVE_ASSERT(condition, claim) ((condition) ? void() : ::nimprove::solver::invariant_broken(claim, __func__))
