#include "verify/run/witness.hpp"

#include "verify/logic/obligations.hpp"
#include "verify/run/symbolic.hpp"

namespace nimprove::run {
namespace {

bool meets(exact::Evaluator& evaluator, std::span<const Expr* const> premises) {
  return std::ranges::all_of(premises, [&](const Expr* premise) { return evaluator.formula(*premise); });
}

Witness by_sweep(const Question& question, std::span<const Expr* const> premises, const SweepPlan& plan) {
  const auto check = [&](Probe& probe, std::vector<Record>&) {
    return probe.all_hold(premises.size()) ? std::optional(exact::Failure()) : std::nullopt;
  };
  const Finding finding =
      sweep(question.space, *question.space.box(), plan, {{premises.begin(), premises.end()}, check});
  if (!finding.flaw) return {std::nullopt, finding.doubt};
  if (finding.flaw->error) return {std::nullopt, finding.flaw->error->what()};
  return {finding.flaw->instance, std::nullopt};
}

Witness by_z3(const Question& question, std::span<const Expr* const> premises, const smt::Allowance& allowance) {
  Witness witness{std::nullopt, "no instance that meets the assumptions could be found"};
  try {
    std::vector<logic::Obligation> side_conditions;
    smt::Attempt attempt(no_instance(premises, setting_for(question, allowance, std::nullopt, side_conditions)));
    exact::Evaluator evaluator(question.theory().tree, question.options.budget.at_most(1'000'000));
    const auto review = [&](const logic::Model& model, bool genuine) -> smt::Review {
      if (!genuine) return {};
      const Instance instance = instance_in(attempt.obligation(), model);
      if (!question.space.admits(evaluator, instance) || !meets(evaluator, premises)) {
        return {smt::Review::Kind::exclude, other_than(attempt.obligation(), instance)};
      }
      witness = {instance, std::nullopt};
      return {smt::Review::Kind::accept};
    };
    return attempt.decide(allowance, {}, review) == smt::Outcome::proved ? Witness() : witness;
  } catch (const solver::Interrupted&) {
    throw;
  } catch (const std::runtime_error&) {  // No encoding, or a candidate that cannot be evaluated.
    return witness;
  }
}

}  // namespace

Witness find_witness(const Question& question, std::span<const Expr* const> premises, const smt::Allowance& allowance) {
  if (!question.space.box()) return {};
  const Options& options = question.options;
  constexpr std::uint64_t first_few = 2000;
  Witness witness = by_sweep(
      question, premises, {options.budget.at_most(100'000), 1, smt::Clock::now() + std::chrono::seconds(1), first_few});
  if (witness.doubt && options.engine != Engine::exact) witness = by_z3(question, premises, allowance);
  if (witness.doubt && options.shard) {
    witness.doubt = "no instance of this shard meets the assumptions and the left side of 'implies'; see 'merge'";
  } else if (witness.doubt && is_finite(*question.space.box())) {
    witness = by_sweep(question, premises, {options.budget, options.jobs});
  }
  return witness;
}

}  // namespace nimprove::run
