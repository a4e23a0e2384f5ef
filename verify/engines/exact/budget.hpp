// An evaluation can end without a value in two ways: the expression is undefined, or a limit leaves it undecided. This
// file has those exceptions, and the counter that enforces the limit on steps.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "solver/limits.hpp"
#include "verify/base/number.hpp"
#include "verify/base/source.hpp"

namespace nimprove::exact {

using lang::Number;
using solver::Cause;
using solver::StopReason;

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
  [[nodiscard]] std::uint64_t most_steps() const { return budget_.steps; }

 private:
  friend class Ration;

  void check() {
    budget_.limits.require_time();
    if (used_ > budget_.steps) {
      throw Undecided("one instance takes more than " + std::to_string(budget_.steps) + " steps; see --max-steps",
                      Cause::effort);
    }
    next_check_ = std::min(used_ + 1024, budget_.steps);
  }

  Budget budget_;
  std::uint64_t used_ = 0;
  std::uint64_t next_check_ = 0;
};

/// Lowers a counter's limits while it lives. The count of steps starts again at both ends.
class Ration {
 public:
  struct Caps {
    std::uint64_t steps = UINT64_MAX;
    solver::Heap heaps = UINT64_MAX;
    std::uint64_t effort = UINT64_MAX;
    friend bool operator==(const Caps&, const Caps&) = default;
  };

  Ration(StepCounter& counter, const Caps& most) : counter_(counter), before_(caps()) {
    set({std::min(before_.steps, most.steps), std::min(before_.heaps, most.heaps),
         std::min(before_.effort, most.effort)});
  }
  Ration(const Ration&) = delete;
  Ration& operator=(const Ration&) = delete;
  ~Ration() { set(before_); }

  [[nodiscard]] bool lowers_a_limit() const { return caps() != before_; }

 private:
  [[nodiscard]] Caps caps() const {
    return {counter_.budget_.steps, counter_.limits().max_heap, counter_.limits().max_effort};
  }
  void set(const Caps& caps) {
    counter_.budget_.steps = caps.steps;
    counter_.limits().max_heap = caps.heaps;
    counter_.limits().max_effort = caps.effort;
    counter_.reset();
  }

  StepCounter& counter_;
  Caps before_;
};

}  // namespace nimprove::exact
