// Expressions compiled once into code on machine integers, for sweeps through millions of instances.
#pragma once

#include <memory>
#include <optional>

#include "solver/limits.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::exact {

/// A short cut past the Evaluator, for one thread. It covers integers, formulas, sets of up to 64 members, and the
/// periods of games. It gives a value only where the Evaluator would give the same or hit a limit: at an overflow, a
/// fraction, an error or a long search, and for any other expression, it gives none.
class Compiled {
 public:
  Compiled(const lang::Tree& tree, std::span<const lang::Expr* const> expressions, const Limits& limits);
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;
  ~Compiled();

  void start(const lang::Instance& instance);
  /// Of the expression at this position; a formula gives 0 or 1. Throws only Interrupted.
  std::optional<std::int64_t> value(std::size_t expression);
  /// The values of the free variables, by their numbers, for the caller to set.
  std::span<std::int64_t> variables();
  /// For one of many values at one instance. Each may take as much work as a whole instance otherwise may.
  /// Returns whether it has given a value.
  bool compute_afresh(std::size_t expression, std::int64_t& value);
  /// Whether the formulas `first..end-1` are all true. Empty if one has no value before one is false.
  std::optional<bool> all_hold(std::size_t first, std::size_t end);

 private:
  class Machine;
  std::unique_ptr<Machine> machine_;
};

}  // namespace nimprove::exact
