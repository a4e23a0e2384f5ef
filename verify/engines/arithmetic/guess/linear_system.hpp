// Linear equations over the rationals, solved as they come by Gauss-Jordan elimination.
#pragma once

#include <vector>

#include "verify/base/number.hpp"

namespace nimprove::arithmetic {

class LinearSystem {
 public:
  using Row = std::vector<Number>;

  explicit LinearSystem(std::size_t unknowns) : solution_(unknowns) {}

  /// The row has a coefficient for each unknown, and then the right side. Returns whether a solution is left.
  bool add(Row row);
  [[nodiscard]] bool is_met(const Row& row) const;
  /// It prefers the earlier unknowns: one that is not needed is 0.
  [[nodiscard]] const Row& solution() const { return solution_; }
  /// The least common denominator of the solution.
  [[nodiscard]] Number scale() const;

 private:
  std::vector<std::pair<std::size_t, Row>> rows_;  // Each has 1 at its pivot, where the others have 0.
  Row solution_;
};

}  // namespace nimprove::arithmetic
