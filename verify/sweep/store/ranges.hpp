// Tells what a statement says apart from the ranges that it is checked on, so that sweeps of other ranges can count.
#pragma once

#include "verify/sweep/store/coverage.hpp"

namespace nimprove::store {

/// The values of one parameter, as runs in increasing order with gaps between them. Empty stands for all numbers.
using Values = std::vector<Interval<Number>>;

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

/// One sweep of the statement.
struct RangeWork {
  Ranges ranges;
  Divisions work;
};

/// Whether in some number of shards nothing is left to do, or nothing before a counterexample.
bool is_finished(const Divisions& work);

/// What sweeps of the same statement on other ranges have shown.
class EarlierWork {
 public:
  explicit EarlierWork(std::vector<RangeWork> sweeps);

  [[nodiscard]] bool is_empty() const { return sweeps_.empty(); }
  /// Whether the statement was found to be true at this instance, or the instance not to meet the assumptions.
  [[nodiscard]] bool shows_true(const Instance& instance) const;
  /// The parts of some ranges outside each of these sweeps that is finished, or has begun in shards. Each parameter
  /// must have values.
  [[nodiscard]] std::vector<Ranges> beyond(const Ranges& ranges) const;
  /// The first counterexample that was found within these ranges.
  [[nodiscard]] std::optional<Instance> first_counterexample(const Ranges& ranges) const;

  /// Adds to the work on `ranges` the stretches that carry over whole, with their counts. That is so where only the
  /// first parameter has gained values, since instances are in lexicographic order. Returns the shards that gained.
  std::vector<Shard> carry_over(const Ranges& ranges, Divisions& work) const;

 private:
  std::vector<RangeWork> sweeps_;  // The largest first.
};

}  // namespace nimprove::store
