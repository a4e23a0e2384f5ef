// How fast a sweep goes, and how long it has yet to go.
#pragma once

#include "verify/run/options.hpp"
#include "verify/run/sweep.hpp"

namespace nimprove::run {

class Gauge {
 public:
  /// Watches the sweep of a finite box that `plan` describes, after `earlier` instances. It adds itself to the plan.
  Gauge(const Space& space, const Box& box, SweepPlan& plan, const Options& options, std::string_view subject,
        std::uint64_t earlier = 0);
  Gauge(const Gauge&) = delete;
  Gauge& operator=(const Gauge&) = delete;
  ~Gauge() = default;

 private:
  struct Mark {
    smt::Clock::time_point time;
    std::uint64_t instances;
  };
  void note(const store::Stretch& stretch);
  void sample();

  const Space& space_;
  const Box& box_;
  const SweepPlan& plan_;
  const Options& options_;
  std::string_view subject_;
  std::uint64_t instances_;
  std::deque<Mark> marks_;  // The rate is that since the first.
  /// Instances ahead, each with the number that it stands for. They are drawn once the sweep proves to be long.
  std::optional<std::multimap<Instance, long double>> samples_;
};

}  // namespace nimprove::run
