// An evaluation can end without a value in two ways: the expression is undefined, or a limit leaves it undecided.
#pragma once

#include "verify/base/budget.hpp"
#include "verify/base/number.hpp"
#include "verify/base/restored.hpp"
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
  };

  Ration(Budget& budget, const Caps& most) : budget_(budget), most_(most) { budget_.reset(); }
  ~Ration() { budget_.reset(); }

  [[nodiscard]] bool lowers_a_limit() const { return lowers_; }

 private:
  Budget& budget_;
  Caps most_;
  Limits& limits_ = budget_.limits();
  bool lowers_ = most_.steps < limits_.max_steps || most_.heaps < limits_.max_heap || most_.effort < limits_.max_effort;
  Restored<std::uint64_t> steps_{limits_.max_steps, std::min(limits_.max_steps, most_.steps)};
  Restored<solver::Heap> heaps_{limits_.max_heap, std::min(limits_.max_heap, most_.heaps)};
  Restored<std::uint64_t> effort_{limits_.max_effort, std::min(limits_.max_effort, most_.effort)};
};

}  // namespace nimprove::exact
