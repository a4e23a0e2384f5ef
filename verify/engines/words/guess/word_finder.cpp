#include "verify/engines/words/guess/word_finder.hpp"

#include <algorithm>

namespace nimprove::guess {
namespace {

/// The word, if it is meant for this game at the generic point of the case.
std::optional<words::Pattern> meant_for(const words::Rules& rules, const TypedWord& typed, const words::Case& instances,
                                        Budget& budget) {
  if (typed.equation.kind != rules.kind) return std::nullopt;
  words::Conditions conditions(&instances, budget);
  words::CaseEvaluator evaluator(instances.parameters(), conditions);
  const auto may_hold = [&](const lang::Expr* premise) { return premise->uses_game || evaluator.formula(*premise); };
  if (!std::ranges::all_of(typed.premises, may_hold) || evaluator.rules(*typed.equation.game, rules.kind) != rules)
    return std::nullopt;
  words::Pattern pattern = evaluator.infinite_word(*typed.equation.word);
  const auto fails = [&](const words::Polynomial& condition) { return conditions.seems_negative(condition); };
  return std::ranges::any_of(conditions.collected(), fails) ? std::nullopt : std::optional(std::move(pattern));
}

}  // namespace

std::vector<TypedWord> typed_words(const lang::Theory& theory, std::size_t statement, std::size_t reach) {
  std::vector<TypedWord> found;
  for (std::size_t back = 0; back <= std::min(statement, reach); ++back) {
    const std::size_t i = statement - back;
    const lang::Statement& each = theory.statements[i];
    if (each.kind == lang::StatementKind::refuted && i != statement) continue;
    for (const lang::Expr* part : lang::conjuncts(lang::conclusion(*each.formula))) {
      if (const auto equation = words::word_equation_in(*part))
        found.push_back({lang::premises(*each.formula), *equation});
    }
  }
  return found;
}

words::WordSource WordFinder::source(const words::Case& instances, Budget& budget) {
  return [this, &instances, &budget](const words::Rules& rules, const std::function<bool(words::Pattern)>& accept) {
    std::call_once(has_typed_, [&] { typed_ = typed_words(theory_, statement_); });
    std::exception_ptr split;  // After it, a typed word might apply.
    for (const TypedWord& typed : typed_) {
      std::optional<words::Pattern> pattern;
      try {
        pattern = meant_for(rules, typed, instances, budget);
      } catch (const words::NeedsDivision&) {
        if (!split) split = std::current_exception();
      } catch (const words::GivesUp&) {  // NOLINT(bugprone-empty-catch): another statement may have the word.
      }
      if (pattern && accept(std::move(*pattern))) return;
    }
    if (split) std::rethrow_exception(split);
    accept(guessed(rules, budget));
  };
}

/// A guess counts its steps even if it is remembered, so that a case comes out the same whichever came before it. The
/// check then gets those steps back.
words::Pattern WordFinder::guessed(const words::Rules& rules, Budget& budget) {
  constexpr std::uint64_t worth_remembering = 20'000;
  std::unique_lock lock(mutex_);
  if (const auto known = remembered_.find(rules); known != remembered_.end()) {
    budget.spend(known->second.second);
    budget.limits().max_steps += known->second.second;
    return known->second.first;
  }
  lock.unlock();
  const std::uint64_t before = budget.used();
  words::Pattern pattern = play(rules, budget);
  const std::uint64_t steps = budget.used() - before;
  budget.limits().max_steps += steps;
  lock.lock();
  if (steps > worth_remembering) remembered_.emplace(rules, std::pair(pattern, steps));
  return pattern;
}

}  // namespace nimprove::guess
