#include "verify/decide/cases/case_prover.hpp"

#include <algorithm>

#include "verify/engines/words/evaluation/case_evaluator.hpp"
#include "verify/engines/words/restriction.hpp"

namespace nimprove::decide {
namespace {

/// A step multiplies polynomials, so it costs far more where the parameters have many terms.
std::uint64_t weight_of_a_step(const words::Case& instances) {
  constexpr std::uint64_t few = 16;
  std::uint64_t terms = 0;
  for (const words::Polynomial& parameter : instances.parameters()) terms += parameter.terms().size();
  return terms <= few ? 1 : terms * terms / few;
}

using lang::Expr;
using words::Case;
using words::GivesUp;
using words::Variable;

// Steps of the exact evaluator at one instance: before its word is tried, and if that fails.
constexpr std::uint64_t quick_steps = 2'000'000;
constexpr std::uint64_t thorough_steps = 100'000'000;

words::Pattern on_part(const words::Pattern& word, const Case& part) {
  const auto here = [&](const words::Polynomial& p) { return p.with(part.origin()); };
  return {word.head.with(here), word.tail.with(here)};
}

StopReason disagreement() {
  return {"internal error: a word and the exact evaluator disagree; please report this file"};
}

}  // namespace

class CaseProver::Attempt {
 public:
  Attempt(CaseProver& prover, OpenCase open, const Limits& limits, std::uint64_t steps)
      : prover_(prover), open_(std::move(open)), limits_(limits), budget_(limits, steps / weight_) {}

  CaseStep finish() {
    if (open_.is_false) {
      confirm_failure();
    } else if (open_.instances.is_point()) {
      decide_single(open_.instances);
    } else if (!enumerate()) {
      if (open_.word) open_.word = on_part(*open_.word, open_.instances);
      open_.instances.make_whole();
      decide_whole();
    }
    constexpr Ticks for_any_case = 200;
    step_.ticks += for_any_case + static_cast<Ticks>(budget_.used() / 2 * weight_);
    return std::move(step_);
  }

 private:
  enum class Found { outside, true_there, false_there, undecided };

  /// Asks the exact evaluator, and keeps a counterexample.
  Found evaluate_at(const lang::Instance& instance, std::uint64_t steps) {
    exact::Evaluator evaluator(prover_.space_.theory().tree, limits_.at_most(steps));
    try {
      const auto holds = [&](const Expr* premise) { return evaluator.formula(*premise); };
      if (!prover_.space_.admits(evaluator, instance) || !std::ranges::all_of(lang::premises(prover_.formula_), holds))
        return Found::outside;
      step_.is_witnessed = true;
      std::optional<exact::Failure> failure = exact::least_failure(evaluator, lang::conclusion(prover_.formula_));
      if (!failure) return Found::true_there;
      step_.counterexample = {instance, std::move(*failure)};
    } catch (const exact::Undefined& error) {
      step_.counterexample = {instance, {}, error};
    } catch (const exact::Undecided& limit) {
      limit_ = limit.reason();
      step_.ticks += static_cast<Ticks>(steps / 100);
      return Found::undecided;
    }
    return Found::false_there;
  }

  Found decide_single(const Case& point) {
    const lang::Instance instance = point.least_instance();
    Found found = evaluate_at(instance, quick_steps);
    if (found == Found::undecided) found = check_word_at(point);
    if (found == Found::undecided) found = evaluate_at(instance, thorough_steps);
    if (found == Found::undecided) step_.obstacle = limit_;
    step_.is_single = found == Found::true_there;
    if (step_.is_single && prover_.watcher_.on_single) prover_.watcher_.on_single(instance);
    return found;
  }

  /// For an instance that is beyond the solver. Its variables stay, so that the steps are those for all large values,
  /// and each condition is then compared with 0 at the instance itself.
  Found check_word_at(Case point) {
    point.make_whole();
    try {
      words::Conditions conditions(&point, budget_);
      words::CaseEvaluator evaluator(point.parameters(), conditions, prover_.finder_.source(point, budget_));
      const auto holds = [&](const Expr* hypothesis) { return evaluator.formula(*hypothesis); };
      const bool is_relevant = std::ranges::all_of(prover_.space_.constraints(), holds) &&
                               std::ranges::all_of(lang::premises(prover_.formula_), holds);
      const auto fault = is_relevant ? least_fault(evaluator, point, prover_.formula_) : std::nullopt;
      const auto is_ensured = [&](const words::Polynomial& condition) { return point.ensures(condition); };
      if (!std::ranges::all_of(conditions.collected(), is_ensured)) return Found::undecided;
      if (!fault) return is_relevant ? Found::true_there : Found::outside;
      step_.counterexample = {
          point.least_instance(), {{}, true, fault->details}, std::nullopt, Counterexample::Confirmer::word};
      for (const auto& [name, value] : fault->at) step_.counterexample->failure.at.push_back({name, value});
      return Found::false_there;
    } catch (const words::NeedsDivision& division) {
      try {
        return check_word_at(point.by_division(division).front());
      } catch (const GivesUp&) {
        return Found::undecided;
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error&) {  // It gives up, or a limit is reached.
      return Found::undecided;
    }
  }

  void confirm_failure() {
    const Found found = decide_single(open_.instances.corner());
    if (found == Found::false_there || found == Found::undecided) return;
    if (found == Found::outside && !open_.is_strict) {
      return try_strictly();
    }
    step_.obstacle = disagreement();
  }

  void go_on_with(std::vector<Case> parts) {
    for (Case& part : parts) {
      OpenCase& next = step_.open.emplace_back(open_);
      next.instances = std::move(part);
      next.is_false = false;
    }
  }

  void try_strictly() { step_.open.emplace_back(OpenCase{open_.instances, true}).word = open_.word; }

  /// Halves a variable that has at most this many values.
  bool halve(const Number& most) {
    for (const Variable v : open_.instances.variables()) {
      const auto [low, high] = open_.instances.bounds(v);
      if (!high || high == low || *high - low >= most) continue;
      Case upper = open_.instances;
      Case lower = upper.cut_off_below(v, floor_div(low + *high, 2) + 1);
      go_on_with({std::move(lower), std::move(upper)});
      return true;
    }
    return false;
  }

  bool enumerate() {
    constexpr int largest_fixed = 1000;
    // The last variable to vary is enumerated only where that is quicker than finding a word.
    constexpr int handful = 16;
    const auto varies = [&](Variable v) { return !open_.instances.bounds(v).is_point(); };
    if (halve(std::ranges::count_if(open_.instances.variables(), varies) > 1 ? 2 * few_values : handful)) return true;
    for (const Variable v : open_.instances.variables()) {
      const Range& bounds = open_.instances.bounds(v);
      if (bounds.is_point() && bounds.low <= largest_fixed) open_.instances.fix(v);
    }
    return false;
  }

  void decide_whole() {
    bool has_skipped = !open_.is_strict;
    try {
      try {
        Hypotheses::Settled settled = prover_.hypotheses_.settle(open_.instances, open_.is_strict, budget_);
        has_skipped = settled.has_skipped;
        settled.parts ? split_into(std::move(*settled.parts)) : evaluate_whole(settled.rest);
      } catch (const words::NeedsDivision& division) {
        divide(division);
      }
    } catch (const GivesUp& reason) {
      give_up({reason.what()}, has_skipped);
    } catch (const NumberTooLarge& reason) {
      give_up({reason.what()}, has_skipped);
    } catch (const solver::LimitReached& reason) {
      step_.was_costly = true;
      const StopReason no_steps("no pattern was found and checked within the limit on steps", Cause::effort);
      give_up(reason.reason().cause == Cause::effort ? no_steps : reason.reason(), has_skipped);
    }
  }

  void split_into(std::vector<Case> parts) {
    constexpr int most_splits = 40;
    if (!parts.empty() && ++open_.splits > most_splits) throw GivesUp("its cases split without end");
    go_on_with(std::move(parts));
  }

  void divide(const words::NeedsDivision& division) {
    if (prover_.watcher_.on_division) prover_.watcher_.on_division(open_.instances, division);
    if (!division.divisor.is_constant()) step_.division.emplace(open_.instances, division);
    std::vector<Case> parts = open_.instances.by_division(division);
    // A division may begin by halving a bounded variable, or by setting apart a divisor of 0.
    const auto is_divided = [](const Case& part) {
      return std::ranges::any_of(part.origin(), [](const words::Polynomial& p) { return p.terms().size() > 1; });
    };
    if (std::ranges::any_of(parts, is_divided) &&
        (division.divisor.is_constant() ? ++open_.divisions_by_numbers > 5 : ++open_.divisions_by_variables > 3))
      throw GivesUp("it needs ever finer remainders");
    go_on_with(std::move(parts));
  }

  void evaluate_whole(std::span<const Expr* const> hypotheses) {
    const Case& whole = open_.instances;
    words::Conditions conditions(&whole, budget_);
    decltype(ProvedCase::words) checked;
    const auto source = [&](const words::Rules& rules, const std::function<bool(words::Pattern)>& accept) {
      const auto record = [&](words::Pattern word) {
        return accept(word) && (checked.emplace_back(rules.kind, std::move(word)), true);
      };
      open_.word ? void(record(*open_.word)) : prover_.finder_.source(whole, budget_)(rules, record);
    };
    words::CaseEvaluator evaluator(whole.parameters(), conditions, source);
    const auto holds = [&](const Expr* formula) { return evaluator.formula(*formula); };
    const bool is_true = !std::ranges::all_of(hypotheses, holds) || holds(&lang::conclusion(prover_.formula_));
    auto [inside, outside] = words::restrict(whole, conditions.collected());
    split_into(std::move(outside));
    for (Case& part : inside) {
      if (!is_true) {
        step_.open.push_back(open_);
        step_.open.back().instances = std::move(part);
        step_.open.back().is_false = true;
        continue;
      }
      if (evaluate_at(part.least_instance(), quick_steps) == Found::false_there) {
        step_.obstacle = disagreement();
        return;
      }
      if (prover_.watcher_.on_proved) prover_.watcher_.on_proved(part, evaluator);
      ProvedCase& proved = step_.proved.emplace_back(ProvedCase{part, checked});
      for (auto& [kind, word] : proved.words) word = on_part(word, part);
      proved.instances.make_whole();
    }
  }

  void give_up(const StopReason& reason, bool has_skipped) {
    constexpr int most_enumerated = 10'000;
    step_.open.clear();
    step_.proved.clear();
    if (!limits_.is_late()) {
      if (evaluate_at(open_.instances.least_instance(), quick_steps) == Found::false_there) return;
      if (has_skipped) return try_strictly();
      if (halve(most_enumerated)) return;
    }
    step_.obstacle = reason;
  }

  CaseProver& prover_;
  OpenCase open_;
  const Limits& limits_;
  std::uint64_t weight_ = weight_of_a_step(open_.instances);
  Budget budget_;
  CaseStep step_;
  std::optional<StopReason> limit_;  // That last left the exact evaluator undecided.
};

CaseProver::CaseProver(const sweep::Space& space, std::size_t statement, CaseWatcher watcher)
    : space_(space),
      formula_(*space.theory().statements[statement].formula),
      hypotheses_(space, formula_),
      finder_(space.theory(), statement),
      watcher_(std::move(watcher)) {}

CaseStep CaseProver::advance(const OpenCase& open, const Limits& limits, std::uint64_t steps) {
  return Attempt(*this, open, limits, steps).finish();
}

}  // namespace nimprove::decide
