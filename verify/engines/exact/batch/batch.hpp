// Decides a statement at thousands of neighbouring instances at once, for one thread of a sweep.
#pragma once

#include <memory>

#include "solver/limits.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::exact {

/// It never refutes. Whatever it does not pass is left open, for the evaluator.
class Batch {
 public:
  enum class Outcome : std::uint8_t {
    excluded,    ///< A constraint is false.
    irrelevant,  ///< The constraints hold, and a left side of the statement's `implies` is false.
    holds,
    open,
  };

  /// Null unless the formulas have only integers, small sets, and the periods of games with up to six moves.
  static std::unique_ptr<Batch> of(std::span<const lang::Expr* const> constraints, const lang::Expr& statement,
                                   std::size_t parameters, const Limits& limits);
  Batch() = default;
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  virtual ~Batch() = default;

  /// Adds so many instances, from this one on, whose last parameter goes up by one.
  virtual void add(std::span<const Number> first, std::size_t count) = 0;
  /// For those that were added since the last call, in order. Throws only Interrupted.
  virtual std::span<const Outcome> decide() = 0;
};

}  // namespace nimprove::exact
