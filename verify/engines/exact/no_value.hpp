// An evaluation can end without a value in two ways: the expression is undefined, or a limit leaves it undecided.
#pragma once

#include "verify/base/budget.hpp"
#include "verify/base/number.hpp"
#include "verify/base/source.hpp"

namespace nimprove::exact {

/// The value exists, but we cannot compute it. The message says why.
using Undecided = solver::LimitReached;

/// The user's expression has no value here: a division by zero, say.
class Undefined : public InputError {
 public:
  Undefined(const Span& where, std::string_view why, bool only_too_large = false)
      : InputError(where, why), span(where), too_large(only_too_large) {}

  Span span;
  bool too_large;  ///< It has a value, past the limit on numbers.
};

/// Lowers the limits of a budget while it lives. The count of steps starts again at both ends.
class Ration {
 public:
  struct Caps {
    std::uint64_t steps = UINT64_MAX;
    solver::Heap heaps = UINT64_MAX;
    std::uint64_t effort = UINT64_MAX;
    friend bool operator==(const Caps&, const Caps&) = default;
  };

  Ration(Budget& budget, const Caps& most) : budget_(budget), before_(caps()) {
    set({std::min(before_.steps, most.steps), std::min(before_.heaps, most.heaps),
         std::min(before_.effort, most.effort)});
  }
  Ration(const Ration&) = delete;
  Ration& operator=(const Ration&) = delete;
  ~Ration() { set(before_); }

  [[nodiscard]] bool lowers_a_limit() const { return caps() != before_; }

 private:
  [[nodiscard]] Caps caps() const {
    return {budget_.limits().max_steps, budget_.limits().max_heap, budget_.limits().max_effort};
  }
  void set(const Caps& caps) {
    budget_.limits().max_steps = caps.steps;
    budget_.limits().max_heap = caps.heaps;
    budget_.limits().max_effort = caps.effort;
    budget_.reset();
  }

  Budget& budget_;
  Caps before_;
};

}  // namespace nimprove::exact
