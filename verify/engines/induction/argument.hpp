// The attempt to prove one claim. Whoever searches can only take the steps of proof.hpp and ask Z3 about their facts,
// so no search can make it prove what is false.
#pragma once

#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/engines/induction/encoder.hpp"
#include "verify/engines/induction/proof.hpp"

namespace nimprove::induction {

/// Its members may throw arithmetic::TooComplex and solver::LimitReached.
class Argument {
 public:
  /// Its first steps are the givens, and then the denial of the claim.
  Argument(Term claim, std::span<const Given> givens, const Terms& parameters, Budget& budget);
  Argument(const Argument&) = delete;
  Argument& operator=(const Argument&) = delete;

  // Each gives the place of its step, which is that of an earlier one if that has the same fact.
  std::size_t take(const step::Instance& instance);
  std::size_t take(step::Witness witness);
  std::size_t take(const step::Least& least);
  std::size_t take(const step::Congruence& congruence);
  std::size_t take(const Law& law) { return add({law, formula_of(law)}); }

  /// Whether the facts and `wish` have a model. If the facts alone have none, the claim is proved.
  smt::Answer check(Ticks most, const arithmetic::Formula& wish = {});
  /// After an answer of `sat`.
  [[nodiscard]] const arithmetic::Model& model() const { return session_->model(); }
  /// Adds lemmas about products and gcds that the model breaks. Returns false if it breaks none.
  bool refine(const arithmetic::Model& model);
  /// Goes on with another seed and Z3's other solver.
  void restart();

  [[nodiscard]] bool is_proved() const { return is_proved_; }
  /// Of a proved claim.
  Claim conclude(Claim::Role role);

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const Terms& parameters() const { return parameters_; }
  [[nodiscard]] const arithmetic::Problem& problem() const { return obligation_.problem; }
  Encoder& encoder() { return encoder_; }
  Budget& budget() { return budget_; }

 private:
  std::size_t add(Step step);
  std::vector<std::size_t> needed_steps();

  Term claim_;
  Terms parameters_;
  Budget& budget_;
  arithmetic::Obligation obligation_;  // Its problem has the definitions and the lemmas, but not the steps' facts.
  Encoder encoder_{obligation_.problem, parameters_};
  std::vector<Step> steps_;
  std::vector<arithmetic::Formula> facts_;
  std::map<Term, std::size_t> places_;
  std::optional<arithmetic::Refiner> refiner_;
  std::optional<smt::Session> session_;
  std::size_t told_steps_ = 0;  // The session has so many.
  std::size_t told_definitions_ = 0;
  unsigned restarts_ = 0;
  bool is_proved_ = false;
};

}  // namespace nimprove::induction
