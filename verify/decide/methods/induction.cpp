// Strong induction from the rules of any game, with the earlier theorems as lemmas. It never refutes.
//
// Each round starts afresh, with other choices. In the first it has only the theorems that are decided already. Later,
// it has the others decided for it.
#include "verify/decide/method.hpp"
#include "verify/engines/induction/search/prover.hpp"

namespace nimprove::decide {
namespace {

/// Whether it speaks of the whole sequence of a game that has parameters.
bool is_left_to_words(const Goal& goal) {
  return has_part(
      goal.formula(), [](const Expr& e) { return is_about_whole_sequence(e) && e.uses_parameters; }, &Expr::uses_game);
}

class Induction final : public Method {
 public:
  explicit Induction(const Goal& goal) : goal_(goal) {}

  Step step(const Share& share) override {
    if (share.round == 0 && is_left_to_words(goal_)) return {WantsMore{}};
    induction::Task task{goal_.theory(), goal_.space.constraints(), goal_.formula(), {}, goal_.scope == Scope::all};
    for (const std::size_t position : goal_.lemmas(attempts_ > 0))
      task.lemmas.push_back({goal_.theory().statements[position].formula, position});
    Budget budget(goal_.options.limits.until(share.deadline), static_cast<std::uint64_t>(share.ticks));
    const auto role = goal_.scope == Scope::all ? Stopped::Role::further : Stopped::Role::aside;
    try {
      return {Pass{InductionProof(prove(task, budget, attempts_++))}};
    } catch (const arithmetic::OutsideFragment& error) {
      return {Stopped{{error.what()}, Stopped::Role::aside}};
    } catch (const solver::LimitReached& limit) {
      return {Stopped{limit.reason(), role}};
    } catch (const induction::Unproved& error) {
      if (budget.limits().stop.stop_requested()) throw Interrupted();
      if (budget.limits().is_late()) return {Stopped{out_of_time(), role}};
      // A search that has run out of steps has spent little, and another would end in the same way.
      const bool was_short_of_effort = budget.used() > budget.limits().max_steps / 5;
      const bool has_ticks_left = (spent_ += share.ticks) < goal_.options.scaled(10 * second_of_ticks);
      if (attempts_ == 1 || (was_short_of_effort && has_ticks_left)) return {WantsMore{}};
      return {Stopped{{error.what(), was_short_of_effort ? Cause::effort : Cause::fragment}, role}};
    }
  }

 private:
  const Goal& goal_;
  unsigned attempts_ = 0;
  Ticks spent_ = 0;
};

}  // namespace

InductionProof::InductionProof(induction::Proof proof)
    : steps(std::make_shared<const induction::Proof>(std::move(proof))) {
  for (const induction::Claim& claim : steps->claims) of_claims.obligations.push_back(claim.obligation);
}

std::unique_ptr<Method> induction_method(const Goal& goal) { return std::make_unique<Induction>(goal); }

}  // namespace nimprove::decide
