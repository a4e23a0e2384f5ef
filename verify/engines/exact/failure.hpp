// Where and why a statement fails at one instance.
#pragma once

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::exact {

struct Assignment {
  std::string name;
  Number value;
  friend bool operator==(const Assignment&, const Assignment&) = default;
};

/// The name, with as many primes as set it apart from those of the point.
std::string fresh_name(std::string name, const std::vector<Assignment>& at);

struct Failure {
  std::vector<Assignment> at;  ///< The outer variables, in order.
  bool least = true;
  std::vector<std::string> details;  ///< Lines such as "g(x + a) = 2".

  /// The values of `at`.
  [[nodiscard]] std::vector<Number> point() const;
};

/// The least failure of a statement at the evaluator's instance, or none if it holds there. If a limit is in the way,
/// it gives a failure that is not marked as least, or throws Undecided, which names the box in which there is none.
std::optional<Failure> least_failure(Evaluator& evaluator, const Expr& statement);

/// Looks only at one point, which gives the outer variables their values in order. A statement that needs fewer
/// ignores the rest. Whether the point is the least is left to the caller.
std::optional<Failure> failure_at(Evaluator& evaluator, const Expr& statement, std::span<const Number> point);

}  // namespace nimprove::exact
