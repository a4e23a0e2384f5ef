// What sweeps of the same statement on other ranges have shown.
#pragma once

#include "verify/sweep/store/ranges.hpp"

namespace nimprove::store {

/// One sweep of the statement.
struct RangeWork {
  Ranges ranges;
  Divisions work;
};

/// Whether in some number of shards nothing is left to do, or nothing before a counterexample.
bool is_finished(const Divisions& work);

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
