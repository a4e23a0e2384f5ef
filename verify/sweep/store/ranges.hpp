// Tells what a statement says apart from the ranges that it is checked on, so that sweeps of other ranges can count.
#pragma once

#include "verify/sweep/store/coverage.hpp"

namespace nimprove::store {

/// The numbers `first..last`.
struct Run {
  Number first;
  Number last;
  friend bool operator==(const Run&, const Run&) = default;
};

/// The values of one parameter, as runs in increasing order with gaps between them. Empty stands for all numbers.
using Values = std::vector<Run>;

/// The fixed ranges of a theory. A range that depends on a parameter or has over 1000 runs is not one of them: it
/// counts as an assumption. For a set parameter they are its binary numbers.
struct Ranges {
  std::vector<Values> values;  ///< By parameter.

  [[nodiscard]] bool has(const Instance& instance) const;
  [[nodiscard]] bool includes(const Ranges& other) const;
  /// The parameter in which they differ, if there is exactly one.
  [[nodiscard]] std::optional<std::size_t> only_difference(const Ranges& other) const;
  /// What is left of these ranges outside the others, in parts that do not overlap. Each parameter must have values.
  [[nodiscard]] std::vector<Ranges> outside(const Ranges& other) const;
  friend bool operator==(const Ranges&, const Ranges&) = default;
};

struct Meaning {
  /// If this is the same for two statements, they are true at the same instances within the ranges of both.
  std::string subject;
  Ranges ranges;
  friend bool operator==(const Meaning&, const Meaning&) = default;
};

Meaning meaning_of(const lang::Theory& theory, const lang::Statement& statement);

Values united(const Values& a, const Values& b);
/// Here an empty list stands for no numbers.
Values without(const Values& a, const Values& b);
/// "3..100 | 200..300".
std::string text_of(const Values& values);

}  // namespace nimprove::store
