// Looks for an instance that meets the assumptions and the left side of a statement's `implies`. Without one the
// statement is vacuous, and that is no pass.
#include "verify/decide/decision.hpp"

#include <fmt/format.h>

#include "verify/decide/obligation_search.hpp"
#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

bool meets(exact::Evaluator& evaluator, std::span<const Expr* const> premises) {
  return std::ranges::all_of(premises, [&](const Expr* premise) { return evaluator.formula(*premise); });
}

Witness by_sweep(const Goal& goal, const Box& box, std::span<const Expr* const> premises,
                 const sweep::SweepPlan& plan) {
  const auto check = [&](sweep::InstanceEvaluator& at, std::vector<sweep::Record>&) {
    return at.all_hold(premises.size()) ? std::optional(exact::Failure()) : std::nullopt;
  };
  const SearchResult searched = examine_box(goal.space, box, plan, {{premises.begin(), premises.end()}, check});
  if (!searched.counterexample) return {std::nullopt, searched.doubt};
  if (searched.counterexample->error)
    return {std::nullopt, StopReason(searched.counterexample->error->diagnostic().cause)};
  return {searched.counterexample->instance, std::nullopt};
}

Witness by_z3(const Goal& goal, std::span<const Expr* const> premises, const Limits& limits) {
  Budget budget(limits, Budget::unlimited);
  Witness witness{std::nullopt, StopReason("no instance that meets the assumptions could be found")};
  try {
    std::vector<arithmetic::Obligation> side_conditions;
    smt::ObligationSolver attempt(no_instance(premises, setting_for(goal, budget, std::nullopt, side_conditions)));
    exact::Evaluator evaluator(goal.theory().tree, goal.options.limits.at_most(1'000'000));
    const auto review = [&](const arithmetic::Model& model, bool genuine) -> smt::Review {
      if (!genuine) return {};
      const Instance instance = instance_in(attempt.obligation(), model);
      if (!goal.space.admits(evaluator, instance) || !meets(evaluator, premises)) {
        return {smt::Review::Kind::exclude, other_than(attempt.obligation(), instance)};
      }
      witness = {instance, std::nullopt};
      return {smt::Review::Kind::accept};
    };
    if (attempt.decide(budget, {}, review) == smt::Status::proved) return {};
    if (witness.doubt && limits.is_late()) witness.doubt->cause = Cause::timeout;
    return witness;
  } catch (const Interrupted&) {
    throw;
  } catch (const solver::LimitReached& limit) {
    return {std::nullopt, StopReason(fmt::format("{}: {}", witness.doubt->text, limit.what()), limit.reason().cause)};
  } catch (const std::runtime_error&) {  // No encoding, or a candidate that cannot be evaluated.
    return witness;
  }
}

}  // namespace

Witness find_witness(const Goal& goal) {
  const std::vector<const Expr*> premises = lang::premises(goal.formula());
  const Options& options = goal.options;
  constexpr std::uint64_t first_few = 2000;
  constexpr std::uint64_t most_undecided = 200;
  const sweep::SweepPlan quick{options.limits.at_most(100'000), 1, Clock::time_point::max(), first_few, most_undecided};
  const Box& box = *goal.space.box();
  Witness witness = by_sweep(goal, box, premises, quick);
  // In the order of the instances, a parameter without a bound keeps all before it at their first values.
  for (std::uint64_t width = 2; witness.doubt && !sweep::is_finite(box) && width <= most_undecided; width *= 4) {
    if (Witness near = by_sweep(goal, sweep::corner_of(box, width), premises, quick); near.instance) witness = near;
  }
  const auto end = std::min(goal.deadline, Clock::now() + std::chrono::duration_cast<Clock::duration>(options.timeout));
  if (witness.doubt && options.engine != Engine::exact) witness = by_z3(goal, premises, goal.options.limits.until(end));
  if (witness.doubt && options.shard) {
    witness.doubt = {"no instance of this shard meets the assumptions and the left side of 'implies'; see 'merge'",
                     Cause::effort};
  } else if (witness.doubt && sweep::is_finite(box)) {
    witness = by_sweep(goal, box, premises, {options.limits, options.jobs});
  }
  return witness;
}

}  // namespace nimprove::decide
