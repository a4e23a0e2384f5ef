#include "verify/engines/arithmetic/guess/linear_system.hpp"

#include <algorithm>

namespace nimprove::arithmetic {

bool LinearSystem::add(Row row) {
  const auto eliminate = [](Row& from, std::size_t pivot, const Row& by) {
    const Number factor = from[pivot];
    for (std::size_t i = 0; i < from.size() && factor != 0; ++i) from[i] -= factor * by[i];
  };
  for (const auto& [pivot, known] : rows_) eliminate(row, pivot, known);
  const auto pivot =
      static_cast<std::size_t>(std::ranges::find_if(row, [](const Number& entry) { return entry != 0; }) - row.begin());
  if (pivot >= solution_.size()) return pivot == row.size();
  const Number lead = row[pivot];
  for (Number& entry : row) entry = entry / lead;
  for (auto& [other, known] : rows_) eliminate(known, pivot, row);
  rows_.emplace_back(pivot, std::move(row));
  for (const auto& [own, known] : rows_) solution_[own] = known.back();
  return true;
}

bool LinearSystem::is_met(const Row& row) const {
  Number total = 0;
  for (const auto& [pivot, known] : rows_) total += row[pivot] * solution_[pivot];
  return total == row.back();
}

Number LinearSystem::scale() const {
  Number common = 1;
  for (const Number& value : solution_) common = lcm(common, value.denominator());
  return common;
}

}  // namespace nimprove::arithmetic
