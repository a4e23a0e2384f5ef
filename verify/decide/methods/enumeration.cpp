// Has the exact evaluator decide every instance: those of a range, or the few that the assumptions leave.
#include "verify/decide/method.hpp"
#include "verify/sweep/progress_estimate.hpp"
#include "verify/sweep/resumable_sweep.hpp"

namespace nimprove::decide {
namespace {

class EnumerationMethod final : public Method {
 public:
  explicit EnumerationMethod(const Goal& goal) : goal_(goal), deadline_(goal.allowance().deadline) {}

  Outcome attempt(Turn /*turn*/) override {
    if (goal_.scope == Scope::range && goal_.options.divides_work())
      return outcome_of(sweep::ResumableSweep(goal_.space, goal_.statement(), goal_.options).sweep_range(),
                        Enumeration{});
    std::optional<SearchResult> found = search(*goal_.space.box(), hopeless_instances);
    if (!found) return {Declined{Declined::Kind::not_applicable, "the assumptions leave too many instances"}};
    return outcome_of(std::move(*found), Enumeration{});
  }

  /// Past an undecided instance, no counterexample can be shown to be the least.
  std::optional<SearchResult> search_instances(const Box& box) override { return search(box, 1); }

 private:
  [[nodiscard]] std::optional<SearchResult> search(const Box& box, std::uint64_t most_undecided) const {
    sweep::SweepPlan plan{goal_.options.budget, goal_.options.jobs};
    // A range is swept for as long as it takes, since the user has chosen its size.
    if (goal_.scope == Scope::all) {
      if (!sweep::is_small(box)) return std::nullopt;
      plan.deadline = deadline_;
      plan.undecided = most_undecided;
    }
    const sweep::ProgressEstimate progress(goal_.space, box, plan, goal_.options, goal_.statement().name);
    return examine_box(goal_.space, box, plan, sweep::refutation_of(goal_.formula()));
  }

  const Goal& goal_;
  Clock::time_point deadline_;
};

}  // namespace

std::unique_ptr<Method> enumeration_method(const Goal& goal) { return std::make_unique<EnumerationMethod>(goal); }

}  // namespace nimprove::decide
