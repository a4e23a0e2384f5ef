// Linear equations over the rationals, solved as they come by Gauss-Jordan elimination.
#pragma once

#include <algorithm>
#include <vector>

#include "verify/base/number.hpp"

namespace nimprove::arithmetic {

class LinearSystem {
 public:
  using Row = std::vector<Number>;

  explicit LinearSystem(std::size_t unknowns) : solution_(unknowns) {}

  /// The row has a coefficient for each unknown, and then the right side. Returns whether a solution is left.
  bool add(Row row) {
    const auto eliminate = [](Row& from, std::size_t pivot, const Row& by) {
      const Number factor = from[pivot];
      for (std::size_t i = 0; i < from.size() && factor != 0; ++i) from[i] -= factor * by[i];
    };
    for (const auto& [pivot, known] : rows_) eliminate(row, pivot, known);
    const auto pivot = static_cast<std::size_t>(
        std::ranges::find_if(row, [](const Number& entry) { return entry != 0; }) - row.begin());
    if (pivot >= solution_.size()) return pivot == row.size();
    const Number lead = row[pivot];
    for (Number& entry : row) entry = entry / lead;
    for (auto& [other, known] : rows_) eliminate(known, pivot, row);
    rows_.emplace_back(pivot, std::move(row));
    for (const auto& [own, known] : rows_) solution_[own] = known.back();
    return true;
  }

  [[nodiscard]] bool is_met(const Row& row) const {
    Number total = 0;
    for (const auto& [pivot, known] : rows_) total += row[pivot] * solution_[pivot];
    return total == row.back();
  }

  /// It prefers the earlier unknowns: one that is not needed is 0.
  [[nodiscard]] const Row& solution() const { return solution_; }
  /// The least common denominator of the solution.
  [[nodiscard]] Number scale() const {
    Number common = 1;
    for (const Number& value : solution_) common = lcm(common, value.denominator());
    return common;
  }

 private:
  std::vector<std::pair<std::size_t, Row>> rows_;  // Each has 1 at its pivot, where the others have 0.
  Row solution_;
};

}  // namespace nimprove::arithmetic
