// Counts work against a limit. The exact evaluator counts heaps and values of variables, the checker for words its
// steps, and Z3 ticks. Work is counted and not timed, so it ends at the same point on every machine.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "solver/limits.hpp"

namespace nimprove {

/// For one thread.
class Budget {
 public:
  explicit Budget(Limits limits) : limits_(std::move(limits)) {}
  /// With this many steps in the place of those that the limits have for one instance.
  Budget(Limits limits, std::uint64_t steps) : limits_(std::move(limits)) { limits_.max_steps = steps; }

  /// Throws solver::LimitReached past the steps or the deadline, and Interrupted after a request to stop.
  void spend(std::uint64_t steps = 1) {
    used_ += steps;
    if (used_ > next_check_) check();
  }
  /// For work that ends by itself when it sees `is_spent`.
  void charge(std::uint64_t steps) { used_ += steps; }
  [[nodiscard]] bool is_spent() const { return left() == 0 || limits_.stop.stop_requested() || limits_.is_late(); }

  [[nodiscard]] std::uint64_t used() const { return used_; }
  [[nodiscard]] std::uint64_t left() const { return limits_.max_steps - std::min(used_, limits_.max_steps); }
  void reset() { used_ = next_check_ = 0; }
  /// A lower `max_steps` is seen after a `reset`.
  Limits& limits() { return limits_; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

  static constexpr std::uint64_t unlimited = INT64_MAX;

 private:
  void check() {
    limits_.require_time();
    if (used_ > limits_.max_steps) {
      throw solver::LimitReached(
          "one instance takes more than " + std::to_string(limits_.max_steps) + " steps; see --max-steps",
          Cause::effort);
    }
    next_check_ = std::min(used_ + 1024, limits_.max_steps);
  }

  Limits limits_;
  std::uint64_t used_ = 0;
  std::uint64_t next_check_ = 0;
};

}  // namespace nimprove
