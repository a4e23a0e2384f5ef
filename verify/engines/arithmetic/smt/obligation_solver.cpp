#include "verify/engines/arithmetic/smt/obligation_solver.hpp"

#include <bit>
#include <utility>

namespace nimprove::smt {
namespace {

/// True obligations in the fragment take a few dozen rounds, of which hardly any are guesses.
constexpr unsigned max_rounds = 300;
constexpr unsigned max_guesses = 30;
/// For one search for a genuine model near a spurious one.
constexpr Effort linearization_effort{400'000, std::chrono::seconds(1)};

/// Z3's search can go astray. After a second or two it starts again, with another seed and its other arithmetic solver,
/// and every second time with twice the effort.
Effort effort_after(unsigned restarts) {
  const unsigned scale = 1U << std::min(restarts / 2, 8U);
  return {12'000'000 * scale, std::chrono::seconds(restarts % 2 == 0 ? 4 : 1) * scale};
}

}  // namespace

Status ObligationSolver::decide(const Allowance& allowance, const logic::Formula& restriction,
                                const Reviewer& reviewer) {
  refusal_.reset();
  if (obligation_->goal.is(true)) return Status::proved;
  std::optional<Session> session;
  std::size_t asserted = 0;
  unsigned restarts = 0;
  bool has_given_up = false;
  const unsigned last_guess = refiner_.guesses() + max_guesses;
  for (unsigned round = 1; round <= max_rounds && refiner_.guesses() <= last_guess; ++round) {
    if (!session) {
      session.emplace(Allowance{allowance.deadline, allowance.stop, allowance.seed + restarts, allowance.memory},
                      restarts % 2 == 0 ? Arithmetic::simplex : Arithmetic::cutting);
      session->add(restriction & !obligation_->goal);
      asserted = 0;
    }
    const std::vector<logic::Fact>& facts = obligation_->problem.facts();
    for (; asserted < facts.size(); ++asserted) session->add(facts[asserted].formula);
    const Answer answer = session->check(effort_after(restarts));
    if (answer == Answer::unsat) return Status::proved;
    if (answer != Answer::sat) {
      // Where Z3 gives up of its own accord, its other arithmetic solver gets one try.
      if (answer == Answer::gave_up && std::exchange(has_given_up, true)) refusal_ = session->reason();
      if (allowance.spent() || refusal_) break;
      session.reset();
      ++restarts;
      continue;
    }

    logic::Model model = session->model();
    bool genuine = !refiner_.refine(model);
    // Now and then, look for a genuine model with the same parameters, where the problem really is linear.
    const bool look = round >= 4 && (std::has_single_bit(round) || round % 16 == 0);
    if (!genuine && look && session->check(linearization_effort, model.linearization()) == Answer::sat) {
      model = session->model();
      genuine = !refiner_.refine(model);
    }
    const Review review = reviewer ? reviewer(model, genuine) : Review();
    if (review.kind == Review::Kind::accept) return Status::accepted;
    if (review.kind == Review::Kind::exclude) {
      assume(review.exclusion, "this instance does not meet the assumptions");
    } else if (genuine) {
      return Status::model;
    }
  }
  return Status::gave_up;
}

logic::Proof prove(logic::Obligation obligation, const Allowance& allowance) {
  ObligationSolver attempt(std::move(obligation));
  return attempt.decide(allowance) == Status::proved ? std::make_shared<const logic::Obligation>(attempt.obligation())
                                                     : nullptr;
}

}  // namespace nimprove::smt
