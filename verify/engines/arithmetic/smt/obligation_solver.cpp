#include "verify/engines/arithmetic/smt/obligation_solver.hpp"

#include <bit>
#include <utility>

namespace nimprove::smt {
namespace {

/// True obligations in the fragment take a few dozen rounds, of which hardly any are guesses.
constexpr unsigned max_rounds = 300;
constexpr unsigned max_guesses = 30;
/// For one search for a genuine model near a spurious one.
constexpr Ticks linearization_ticks = 20'000;

/// Z3's search can go astray. So it starts again now and then, with another seed and its other arithmetic solver, and
/// every second time with twice the effort.
Ticks ticks_after(unsigned restarts) {
  return Ticks{restarts % 2 == 0 ? 600'000 : 1'000'000} << std::min(restarts / 2, 8U);
}

}  // namespace

Status ObligationSolver::decide(Budget& budget, const arithmetic::Formula& restriction, const Reviewer& reviewer) {
  refusal_.reset();
  if (!std::exchange(was_cut_short_, false)) restarts_ = 0;
  if (obligation_->goal.is(true)) return Status::proved;
  std::optional<Session> session;
  std::size_t asserted = 0;
  bool has_given_up = false;
  const unsigned last_guess = refiner_.guesses() + max_guesses;
  for (unsigned round = 1; round <= max_rounds && refiner_.guesses() <= last_guess; ++round) {
    if (!session) {
      session.emplace(budget, restarts_);
      session->add(restriction & !obligation_->goal);
      asserted = 0;
    }
    const std::vector<arithmetic::Fact>& facts = obligation_->problem.facts();
    for (; asserted < facts.size(); ++asserted) session->add(facts[asserted].formula);
    const Answer answer = session->check(ticks_after(restarts_));
    if (answer == Answer::unsat) return Status::proved;
    if (answer != Answer::sat) {
      // Where Z3 gives up of its own accord, its other arithmetic solver gets one try.
      if (answer == Answer::gave_up && std::exchange(has_given_up, true)) refusal_ = session->reason();
      ++restarts_;
      if (budget.is_spent() || refusal_) break;
      session.reset();
      continue;
    }

    arithmetic::Model model = session->model();
    bool genuine = !refiner_.refine(model);
    // Now and then, look for a genuine model with the same parameters, where the problem really is linear.
    const bool look = round >= 4 && (std::has_single_bit(round) || round % 16 == 0);
    if (!genuine && look &&
        session->check(linearization_ticks * (restarts_ % 2 == 0 ? 1 : 20), model.linearization()) == Answer::sat) {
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
  was_cut_short_ = budget.is_spent();
  return Status::gave_up;
}

arithmetic::Proof prove(arithmetic::Obligation obligation, Budget& budget) {
  ObligationSolver attempt(std::move(obligation));
  return attempt.decide(budget) == Status::proved ? std::make_shared<const arithmetic::Obligation>(attempt.obligation())
                                                  : nullptr;
}

}  // namespace nimprove::smt
