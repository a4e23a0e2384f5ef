// Looks for a failure among the first values of all outer variables together. It can refute a statement, and never
// prove one.
//
// `forall x, y: x ⊕ y = x + y` fails at (1, 1). But a search in order never gets there, since it cannot show that all
// is well at x = 0.
#pragma once

#include "verify/engines/exact/failure.hpp"

namespace nimprove::exact {

/// The points at which each variable is below its end. A variable without an end has all its values.
class Covered {
 public:
  /// Lowers the variable's end to this one.
  void bound(const std::string& name, const std::optional<Number>& end);
  void intersect(const Covered& other);
  [[nodiscard]] bool has_every_point() const;
  /// "x <= 32" and "every y", in the order of the variables.
  [[nodiscard]] std::vector<std::string> phrases() const;

 private:
  std::vector<std::pair<std::string, std::optional<Number>>> ends_;
};

struct BoxSearch {
  std::optional<Failure> failure;  ///< It is marked as least only if every point before it has been found true.
  std::optional<Covered> covered;  ///< Only if every point of the box has been found true.
  std::uint64_t steps = 0;
};

/// Whether a counterexample to the statement may have a variable.
bool has_outer_variable(const Expr& statement);

/// Gives each outer variable the first `width` candidates of its domain, and stops after about so many steps. A point
/// that is costly, undecided or undefined is passed over. It restarts the evaluator's count of steps.
BoxSearch search_box(Evaluator& evaluator, const Expr& statement, std::uint64_t width, std::uint64_t steps);

}  // namespace nimprove::exact
