// An evaluation can end without a value in two ways: the expression is undefined, or a limit leaves it undecided. This
// file has those exceptions, and the counter that enforces the limit on steps.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "solver/limits.hpp"
#include "verify/lang/number.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::exact {

using lang::Number;

/// The value exists, but we cannot compute it. The message says why.
using Undecided = solver::LimitReached;

/// The user's expression has no value here: a division by zero, say.
class Undefined : public std::runtime_error {
 public:
  Undefined(const lang::Span& where, const std::string& cause, bool only_too_large = false)
      : std::runtime_error(cause), span(where), too_large(only_too_large) {}

  /// As an error for the user. The span's source must still exist.
  [[nodiscard]] lang::InputError located() const { return {span, what()}; }

  lang::Span span;
  bool too_large;  ///< It has a value, past the limit on numbers.
};

/// Runs `work`, and turns an undefined value into an InputError while the text that it points into still exists.
template <class Work>
auto with_located_errors(const Work& work) {
  try {
    return work();
  } catch (const Undefined& error) {
    throw error.located();
  }
}

/// What one instance may spend. A step is one heap or one value of a variable looked at.
struct Budget {
  solver::Limits limits;
  std::uint64_t steps = 2'000'000'000;

  /// The same, with no more than `most` steps and a like number of heaps.
  [[nodiscard]] Budget at_most(std::uint64_t most) const {
    Budget less = *this;
    less.steps = std::min(steps, most);
    less.limits.max_heap = std::min(limits.max_heap, 4 * most);
    less.limits.max_effort = std::min(limits.max_effort, 100 * most);
    less.limits.memory = std::min(limits.memory, 64 * most);
    return less;
  }
};

class StepCounter {
 public:
  explicit StepCounter(Budget budget) : budget_(std::move(budget)) {}

  void reset() { used_ = next_check_ = 0; }
  /// Throws Undecided past the budget or the deadline, and solver::Interrupted after a request to stop.
  void spend(std::uint64_t steps = 1) {
    used_ += steps;
    if (used_ > next_check_) check();
  }
  [[nodiscard]] std::uint64_t used() const { return used_; }
  [[nodiscard]] bool affords(const Number& steps) const { return steps + used_ <= budget_.steps; }
  solver::Limits& limits() { return budget_.limits; }

 private:
  void check() {
    budget_.limits.require_time();
    if (used_ > budget_.steps) {
      throw Undecided("one instance takes more than " + std::to_string(budget_.steps) + " steps; see --max-steps");
    }
    next_check_ = std::min(used_ + 1024, budget_.steps);
  }

  Budget budget_;
  std::uint64_t used_ = 0;
  std::uint64_t next_check_ = 0;
};

}  // namespace nimprove::exact
