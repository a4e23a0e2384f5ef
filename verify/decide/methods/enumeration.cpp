// Has the exact evaluator decide every instance: those of a range, or the few that the assumptions leave.
//
// A sweep is not paused. It waits for the round whose ticks cover its estimated cost, and then runs to its end.
#include "verify/decide/method.hpp"
#include "verify/sweep/cost.hpp"
#include "verify/sweep/progress_estimate.hpp"
#include "verify/sweep/resumable_sweep.hpp"

namespace nimprove::decide {
namespace {

class EnumerationMethod final : public Method {
 public:
  explicit EnumerationMethod(const Goal& goal) : goal_(goal) {}

  Step step(const Share& share) override {
    const Box& box = *goal_.space.box();
    if (goal_.scope == Scope::all && !sweep::is_small(box))
      return {Stopped{{"there are too many instances"}, Stopped::Role::unsuited}};
    if (!share.is_alone && Clock::now() < share.deadline) {
      if (!cost_)
        cost_ = estimated_ticks(goal_.space, box, sweep::refutation_of(goal_.formula()), goal_.options.limits);
      // A prover that has failed in its first rounds is less and less likely to spare the sweep.
      if (*cost_ >> std::min(share.round, 3U) > share.ticks && Clock::now() < share.deadline) return {WantsMore{}};
    }
    if (goal_.scope == Scope::range && goal_.options.divides_work())
      return step_of(sweep::ResumableSweep(goal_.space, goal_.statement(), goal_.options).sweep_range(), Enumeration{});
    return step_of(search(box, hopeless_instances, share.deadline), Enumeration{});
  }

  /// Past an undecided instance, no counterexample can be shown to be the least.
  std::optional<SearchResult> search_instances(const Box& box, Clock::time_point deadline) override {
    if (goal_.scope == Scope::all && !sweep::is_small(box)) return std::nullopt;
    return search(box, 1, deadline);
  }

 private:
  [[nodiscard]] SearchResult search(const Box& box, std::uint64_t most_undecided, Clock::time_point deadline) const {
    sweep::SweepPlan plan{goal_.options.limits, goal_.options.jobs};
    // A range is swept for as long as it takes, since the user has chosen its size.
    if (goal_.scope == Scope::all) {
      plan.deadline = deadline;
      plan.undecided = most_undecided;
    }
    const sweep::ProgressEstimate progress(goal_.space, box, plan, goal_.options, goal_.statement().name);
    return examine_box(goal_.space, box, plan, sweep::refutation_of(goal_.formula()));
  }

  const Goal& goal_;
  std::optional<Ticks> cost_;
};

}  // namespace

std::unique_ptr<Method> enumeration_method(const Goal& goal) { return std::make_unique<EnumerationMethod>(goal); }

}  // namespace nimprove::decide
