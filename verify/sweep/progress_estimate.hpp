// Measures the rate of a sweep, and estimates the time that is left.
#pragma once

#include "verify/sweep/sweep.hpp"

namespace nimprove::sweep {

class ProgressEstimate {
 public:
  /// Watches the sweep of a finite box that `plan` describes, after `earlier` instances. It adds itself to the plan.
  ProgressEstimate(const Space& space, const Box& box, SweepPlan& plan, const Options& options,
                   std::string_view subject, std::uint64_t earlier = 0);
  ProgressEstimate(const ProgressEstimate&) = delete;
  ProgressEstimate& operator=(const ProgressEstimate&) = delete;

 private:
  struct Mark {
    Clock::time_point time;
    std::uint64_t instances;
    Number candidates_left;  ///< In the box.
  };
  void note(const store::FinishedPart& stretch);
  void sample();
  [[nodiscard]] Number candidates_from(const Instance& place) const;

  const Space& space_;
  const Box& box_;
  const SweepPlan& plan_;
  const Options& options_;
  std::string_view subject_;
  std::uint64_t instances_;
  std::deque<Mark> marks_;  // The rate is that since the first.
  bool is_sparse_ = false;  // Too few paths have met an instance.
  /// Instances ahead, each with the number that it stands for. They are drawn once the sweep proves to be long.
  std::optional<std::multimap<Instance, long double>> samples_;
};

}  // namespace nimprove::sweep
