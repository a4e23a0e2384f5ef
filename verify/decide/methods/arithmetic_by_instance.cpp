// Gives Z3 one instance at a time. With fixed parameters more terms have an encoding, and nothing is nonlinear. The
// exact evaluator is far quicker at this, so the method is only for a user who asks for Z3 alone.
#include "verify/decide/method.hpp"
#include "verify/decide/obligation_search.hpp"
#include "verify/sweep/progress_estimate.hpp"

namespace nimprove::decide {
namespace {

class ArithmeticByInstance final : public Method {
 public:
  explicit ArithmeticByInstance(const Goal& goal) : goal_(goal) {}

  /// It comes last, since it is slow and cannot be paused.
  Step step(const Share& share) override {
    constexpr unsigned first_round = 2;
    if (!share.is_alone && share.round < first_round && Clock::now() < share.deadline) return {WantsMore{}};
    std::optional<SearchResult> found = search_instances(*goal_.space.box(), share.deadline);
    if (!found) return {Stopped{{"there are too many instances"}, Stopped::Role::unsuited}};
    // Z3 may decide on a smaller box what it could not at one instance.
    if (found->counterexample && found->doubt)
      return {Refutation{std::move(*found->counterexample), Refutation::Rank::any}};
    found->witnessed = false;  // So that one is sought, at which the exact evaluator gives a second opinion.
    return step_of(std::move(*found), InstanceProofs{});
  }

  std::optional<SearchResult> search_instances(const Box& box, Clock::time_point deadline) override {
    if (goal_.scope == Scope::all && !sweep::is_small(box)) return std::nullopt;
    sweep::SweepPlan plan{goal_.options.limits, smt::threads_within(goal_.options.limits, goal_.options.jobs),
                          deadline};
    plan.undecided = hopeless_instances;
    const sweep::ProgressEstimate progress(goal_.space, box, plan, goal_.options, goal_.statement().name);
    return examine_box(goal_.space, box, plan,
                       {premises_,
                        [&](sweep::InstanceEvaluator& at, std::vector<sweep::Record>&) { return check(at, deadline); },
                        {},
                        [this](sweep::InstanceEvaluator& at) { return is_relevant(at); }});
  }

 private:
  std::optional<exact::Failure> check(sweep::InstanceEvaluator& at, Clock::time_point deadline) const {
    const Limits own = at.evaluator().budget().limits().until(deadline);
    const SearchResult found =
        ObligationSearch(goal_, at.instance()).search(sweep::box_at(at.instance()), INT64_MAX, own, 1);
    if (found.doubt) throw exact::Undecided(*found.doubt);
    if (!found.counterexample) return std::nullopt;
    if (found.counterexample->error) throw exact::Undefined(*found.counterexample->error);
    return found.counterexample->failure;
  }

  std::optional<bool> is_relevant(sweep::InstanceEvaluator& at) const {
    if (std::ranges::any_of(premises_, &Expr::uses_game)) return std::nullopt;  // The game may be out of reach.
    try {
      return at.all_hold(premises_.size());
    } catch (const exact::Undecided&) {
      return std::nullopt;
    }
  }

  const Goal& goal_;
  std::vector<const Expr*> premises_ = lang::premises(goal_.formula());
};

}  // namespace

std::unique_ptr<Method> arithmetic_by_instance_method(const Goal& goal) {
  goal.established();  // That must not be left to a worker thread.
  return std::make_unique<ArithmeticByInstance>(goal);
}

}  // namespace nimprove::decide
