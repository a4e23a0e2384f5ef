// Sweeps a statement's range in shards and across runs. Finished work is committed to a store, and is not done again,
// even for another range.
#pragma once

#include "verify/sweep/store/database.hpp"
#include "verify/sweep/store/ranges.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::sweep {

class ResumableSweep {
 public:
  /// The options may have no store and no shard; then this is one plain sweep.
  ResumableSweep(const Space& space, const lang::Statement& statement, const Options& options);

  /// Whether Z3 has been of no use before, so that it need not be tried again.
  [[nodiscard]] bool is_past_z3() const;
  void note_decided_by_z3();

  SearchResult sweep_range();

 private:
  [[nodiscard]] std::uint32_t best_division(const std::optional<Instance>& end) const;
  void finish(store::Shard shard, const std::optional<Instance>& end);
  [[nodiscard]] InstanceCheck check_of_new_instances() const;
  [[nodiscard]] std::optional<store::Tally> tally_from_other_ranges(const std::optional<Instance>& end);
  [[nodiscard]] std::vector<std::string> gaps_between_ranges() const;
  [[nodiscard]] SearchResult confirmed(const store::Tally& tally) const;

  const Space& space_;
  const lang::Statement& statement_;
  const Options& options_;
  store::SweepRow row_;
  store::Divisions work_;
  store::EarlierWork earlier_{{}};
  std::optional<Counterexample> found_;  // In this run.
};

}  // namespace nimprove::sweep
