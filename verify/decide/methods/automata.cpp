// Decides a statement about digits, or about a game whose values an automaton has. Parameters with few values are
// enumerated, and the others are read by the automata like any variable.
//
// It goes on past its usual effort only while the guesses for a game seem to settle.
#include <fmt/format.h>

#include "verify/decide/method.hpp"
#include "verify/decide/replay.hpp"
#include "verify/engines/automata/learn/prover.hpp"
#include "verify/engines/automata/learn/survey.hpp"

namespace nimprove::decide {
namespace {

using Fixed = std::vector<std::optional<Number>>;

/// Every choice of values for the parameters that have few.
std::vector<Fixed> choices_in(const Box& box) {
  constexpr int most_choices = 256;
  std::vector<Fixed> choices{{}};
  for (const Range& side : box) {
    const bool has_few = side.high && (*side.high - side.low + 1) * choices.size() <= most_choices;
    std::vector<Fixed> longer;
    for (const Fixed& start : choices) {
      for (Number value = side.low; value <= (has_few ? *side.high : side.low); value += 1)
        longer.emplace_back(start).push_back(has_few ? std::optional(value) : std::nullopt);
    }
    choices = std::move(longer);
  }
  return choices;
}

class Automata final : public Method {
 public:
  explicit Automata(const Goal& goal) : goal_(goal), choices_(choices_in(*goal.space.box())) {}

  Step step(const Share& share) override {
    // By the fifth round the other methods have had their usual effort, and a guess that settles is the best hope.
    const auto earlier = prover_ ? prover_->progress() : std::nullopt;
    const Ticks ticks = share.round >= 4 && earlier && earlier->is_promising ? 16 * share.ticks : share.ticks;
    budget_ = {goal_.options.limits.until(share.deadline), static_cast<std::uint64_t>(ticks)};
    const auto role = goal_.scope == Scope::all ? Stopped::Role::further : Stopped::Role::aside;
    try {
      for (; next_ < choices_.size(); ++next_) decide_at(choices_[next_]);
      return least_ ? refutation(*least_) : Step{Pass{AutomataProof{std::move(proofs_)}, is_witnessed_}};
    } catch (const arithmetic::OutsideFragment& error) {
      return {Stopped{{error.what()}, Stopped::Role::aside}};
    } catch (const automata::Clash& error) {
      return {Stopped{{error.what()}, role}};
    } catch (const automata::Declined& error) {
      return {Stopped{{error.what()}, Stopped::Role::aside}};
    } catch (const exact::Undefined& error) {
      return {Stopped{{error.diagnostic().cause}, Stopped::Role::aside}};
    } catch (const solver::LimitReached& limit) {
      const auto progress = prover_ ? prover_->progress() : std::nullopt;
      const StopReason reason = limit.reason();
      const bool may_go_on = (progress && progress->is_promising) ||
                             share.ticks_so_far() < goal_.options.scaled((progress ? 3 : 15) * second_of_ticks);
      if (reason.cause == Cause::effort && may_go_on && prover_) return {WantsMore{}};
      if (reason.cause == Cause::effort)
        return {Stopped{{progress ? progress->text : "its automata grow too large", Cause::effort}, role}};
      return {Stopped{{progress ? progress->text + "; " + reason.text : reason.text, reason.cause}, role}};
    }
  }

  /// The least failure at the instance answers every such question: it comes no later than the box, or the box has
  /// none.
  std::optional<SearchResult> search_points(const Box& box, Clock::time_point deadline) override {
    const std::size_t parameters = goal_.theory().parameters.size();
    Instance instance;
    std::vector<Number> last;
    for (const Range& side : box) (instance.size() < parameters ? instance : last).push_back(side.high.value());
    if (!at_instance_.contains(instance)) at_instance_[instance] = least_failure_at(instance, deadline);
    const std::optional<Counterexample>& least = at_instance_[instance];
    if (!least) return std::nullopt;
    std::vector<Number> start = least->failure.point();
    start.resize(std::min(start.size(), last.size()));
    return SearchResult{start <= last ? least : std::nullopt, std::nullopt};
  }

 private:
  [[nodiscard]] bool admits(const Instance& instance) const {
    exact::Evaluator evaluator(goal_.theory().tree, goal_.options.limits.at_most(replay_steps));
    return goal_.space.admits(evaluator, instance);
  }

  void decide_at(const Fixed& fixed) {
    Instance instance;
    for (const std::optional<Number>& value : fixed) instance.push_back(value.value_or(0));
    const bool is_one_instance = std::ranges::all_of(fixed, [](const auto& value) { return value.has_value(); });
    if ((least_ && least_->instance < instance) || (is_one_instance && !admits(instance))) return;
    if (!prover_)
      prover_.emplace(automata::Task{goal_.theory().tree, goal_.theory().parameters, fixed, goal_.space.constraints(),
                                     goal_.findings},
                      budget_);
    const automata::Answer answer = prover_->decide(goal_.formula());
    NIMPROVE_ASSERT(answer.refutation || !is_one_instance || !replay(goal_, instance, {}, Depth::glance).counterexample,
                    "the exact evaluator finds no fault in what the automata prove");
    is_witnessed_ = is_witnessed_ || (is_one_instance && answer.meets_premises);
    if (answer.refutation && (!least_ || answer.refutation->instance < least_->instance)) least_ = answer.refutation;
    proofs_.push_back(std::make_shared<const automata::Proof>(prover_->proof()));
    prover_.reset();
  }

  /// The exact evaluator confirms it where it can.
  [[nodiscard]] Step refutation(const automata::Refutation& least) const {
    try {
      if (!admits(least.instance))
        return {Stopped{{"it fails outside an assumption that has no automaton"}, Stopped::Role::aside}};
    } catch (const solver::LimitReached& limit) {
      return {Stopped{{"it fails at an instance where the assumptions cannot be evaluated", limit.reason().cause}}};
    }
    Counterexample found{least.instance, {{}, least.is_least, {}}};
    for (const auto& [name, value] : least.at) found.failure.at.push_back({fresh_name(name, found.failure.at), value});
    try {
      exact::Evaluator evaluator(goal_.theory().tree, goal_.options.limits.at_most(replay_steps), found.instance);
      const std::optional<exact::Failure> confirmed = failure_at(evaluator, goal_.formula(), found.failure.point());
      if (!confirmed || confirmed->point() != found.failure.point())
        return {Stopped{{"internal error: the automata and the exact evaluator disagree; please report this file"}}};
      found.failure.details = confirmed->details;
    } catch (const exact::Undecided&) {
      found.confirmed_by = Counterexample::Confirmer::automata;
      found.failure.details = {"(this is beyond the solver; the checked automata confirm it)"};
    }
    return {Refutation{std::move(found), Refutation::Rank::first}};
  }

  /// Empty unless the automata find it with a little effort.
  [[nodiscard]] std::optional<Counterexample> least_failure_at(const Instance& instance,
                                                               Clock::time_point deadline) const {
    Budget budget(goal_.options.limits.until(deadline), goal_.options.scaled(2 * second_of_ticks));
    try {
      automata::Prover prover({goal_.theory().tree, goal_.theory().parameters, Fixed(instance.begin(), instance.end()),
                               goal_.space.constraints(), goal_.findings},
                              budget);
      const std::optional<automata::Refutation> least = prover.decide(goal_.formula()).refutation;
      Step step = least && least->is_least ? refutation(*least) : Step{WantsMore{}};
      if (auto* found = std::get_if<Refutation>(&step.result)) return std::move(found->counterexample);
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it is declined, or past a limit.
    }
    return std::nullopt;
  }

  const Goal& goal_;
  std::vector<Fixed> choices_;
  std::size_t next_ = 0;
  Budget budget_{goal_.options.limits};
  std::optional<automata::Prover> prover_;  // For that choice.
  std::vector<std::shared_ptr<const automata::Proof>> proofs_;
  std::optional<automata::Refutation> least_;
  bool is_witnessed_ = false;
  std::map<Instance, std::optional<Counterexample>> at_instance_;
};

}  // namespace

std::unique_ptr<Method> automata_method(const Goal& goal) { return std::make_unique<Automata>(goal); }

}  // namespace nimprove::decide
