// The sweep of a statement's range, in shards and across runs: what the store has is not done again.
#pragma once

#include "verify/run/question.hpp"
#include "verify/run/sweep.hpp"
#include "verify/store/database.hpp"

namespace nimprove::run {

class Ledger {
 public:
  /// The options may have no store and no shard; then this is one plain sweep.
  explicit Ledger(const Question& question);

  /// Whether Z3 has been of no use before, so that it need not be tried again.
  [[nodiscard]] bool is_past_z3() const;
  void note_decided_by_z3();

  /// Notes in `result` which shard this is about, or which are missing.
  Finding sweep_range(Result& result);

 private:
  [[nodiscard]] std::uint32_t best_division(const std::optional<Instance>& end) const;
  void finish(store::Shard shard, const std::optional<Instance>& end);
  [[nodiscard]] Finding confirmed(const store::Tally& tally) const;

  const Question& question_;
  const Options& options_;
  store::SweepRow row_;
  store::Divisions work_;
  std::optional<Flaw> found_;  // In this run.
};

}  // namespace nimprove::run
