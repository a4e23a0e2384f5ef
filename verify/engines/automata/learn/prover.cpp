// Each numeration learns from boxes that grow by one digit at a time. One with small guesses gets more of the effort. A
// guess is checked once two boxes in a row give it, or at once where a box costs more than a check.
#include "verify/engines/automata/learn/prover.hpp"

#include <fmt/format.h>

#include "verify/engines/automata/learn/sampler.hpp"
#include "verify/engines/automata/learn/survey.hpp"
#include "verify/engines/exact/no_value.hpp"

namespace nimprove::automata {

Prover::Prover(Task task, Budget& budget)
    : task_(std::move(task)),
      budget_(budget),
      lowering_(std::make_shared<Lowering>(task_.parameters, Lowering::Vocabulary::digits)) {
  for (std::size_t i = 0; i < task_.parameters.size(); ++i) {
    if (task_.parameters[i].set != nullptr) throw Declined("a set parameter has no automaton");
    if (const std::optional<Number>& value = task_.fixed[i]) lowering_->parameters[i] = lowering_->pool.number(*value);
  }
}

Answer Prover::decide(const Expr& statement) {
  std::optional<Answer> answer;
  const auto attempt = [&](Checker& checker) {
    return (answer = checker.answer(task_.constraints, statement)).has_value();
  };
  arithmetic::within_limits(statement, [&] {
    if (!wishes_ && start(lowering_->lower(statement), attempt)) return;
    if (!wishes_) wish_for_what_is_asked(nullptr);
    run(attempt);
  });
  return std::move(*answer);
}

void Prover::describe(const Expr& written, solver::ValueKind kind) {
  const std::pair<const Game*, induction::Lowered> lowered = lowering_->lower_game(written);
  const auto is_defined = [&](Checker& checker) {
    return checker.meets(lowered.second.needs, checker.algebra().everything());
  };
  arithmetic::within_limits(written, [&] {
    if (!wishes_) {
      start(lowered.second, is_defined);
      wish_for_what_is_asked(lowered.first);
      Region region(lowered.first->position.size() + 1);
      if (kind == solver::ValueKind::outcome) region.back() = 0;
      wish(*lowered.first, region);
    }
    run(is_defined);
  });
}

Proof Prover::proof() const {
  const Checker& checker = trials_.front().checker;
  return {lowering_, checker.algebra().numeration(), checker.descriptions()};
}

/// Makes an attempt without any description, in the first numeration in which that is not declined.
bool Prover::start(const induction::Lowered& lowered, const Attempt& attempt) {
  formulas_ = {lowered.formula};
  for (const induction::Need& need : lowered.needs) {
    const Terms own = need.index() == 0 ? Terms{std::get<Term>(need)} : parts_of(*std::get<const Game*>(need));
    formulas_.insert(formulas_.end(), own.begin(), own.end());
  }
  trials_.clear();
  for (const Numeration system : numerations_for(formulas_)) trials_.emplace_back(*lowering_, system, budget_);
  for (;;) {
    try {
      return attempt(trials_.front().checker);
    } catch (const Declined&) {
      drop(trials_.begin(), std::current_exception());
    }
  }
}

/// The rules of a game may ask about an earlier one, so that comes first.
void Prover::wish_for_what_is_asked(const Game* except) {
  // This is brief, since the rules are compiled already, and it must not be left half done.
  const Restored unhurried(budget_.limits().max_steps, Budget::unlimited);
  wishes_.emplace();
  for (const Game& game : lowering_->games) {
    for (const Region& region : &game == except ? std::vector<Region>() : regions_for(game, formulas_))
      wish(game, region);
  }
}

/// A bound that some move passes is left out.
void Prover::wish(const Game& game, Region region) {
  const Restored unhurried(budget_.limits().max_steps, Budget::unlimited);
  const Moves& moves = trials_.front().checker.moves_of(game);
  if (std::ranges::any_of(game.rules, [](const induction::Rule& rule) { return rule.parts.size() > 1; }))
    region.back().reset();
  const Region asked = region;
  for (std::size_t dropped = 1; !moves.is_closed(region); ++dropped) {
    region = asked;
    for (std::size_t axis = 0; axis + 1 < region.size(); ++axis) {
      if ((dropped >> axis) % 2 == 1) region[axis].reset();
    }
  }
  const auto is_same = [&](const Wish& other) { return other.game == &game && other.region == region; };
  if (std::ranges::none_of(*wishes_, is_same)) wishes_->push_back({&game, region});
}

/// Until one numeration has every description, and `finish` succeeds there.
void Prover::run(const Attempt& finish) {
  for (;;) {
    const auto trial = std::ranges::min_element(trials_, {}, [&](const Trial& each) {
      // One that has found an automaton is likely to find the others.
      const double states = each.sizes.empty() ? 1 : static_cast<double>(each.sizes.back());
      return static_cast<double>(each.spent) * (states + 100) / (each.checker.descriptions().empty() ? 1 : 16);
    });
    trials_.splice(trials_.begin(), trials_, trial);
    const std::uint64_t before = budget_.used();
    try {
      if (trial->checker.descriptions().size() < wishes_->size()) {
        advance(*trial);
        trial->spent += budget_.used() - before;
        continue;
      }
      if (finish(trial->checker)) return;
      throw Declined("it asks for values that the automata of its games do not have");
    } catch (const Declined&) {
      drop(trial, std::current_exception());
    } catch (const exact::Undefined& error) {
      throw Declined(error.diagnostic().cause);
    } catch (const solver::LimitReached& limit) {
      trial->spent += budget_.used() - before;
      const Cause cause = limit.reason().cause;
      if (cause == Cause::effort || cause == Cause::timeout || trials_.size() == 1) throw;
      drop(trial, std::current_exception());
    }
  }
}

void Prover::drop(std::list<Trial>::iterator trial, std::exception_ptr reason) {
  if (!first_reason_) first_reason_ = std::move(reason);
  trials_.erase(trial);
  if (trials_.empty()) std::rethrow_exception(first_reason_);
}

/// Empty if it is given up. A large guess that lacks a few far positions can blow up where the right one would not, so
/// its check may cost only as much as the samples have.
std::optional<bool> Prover::check(Trial& trial) {
  constexpr std::size_t large = 1000;
  const auto& [game, region] = wishes_->at(trial.checker.descriptions().size());
  const std::uint64_t allowed = std::max<std::uint64_t>(trial.spent_on_samples, 2 * second_of_ticks);
  if (trial.guess->size() < large || trial.sampler == nullptr || allowed >= budget_.left())
    return trial.checker.take(*game, region, *trial.guess);
  const Restored hurried(budget_.limits().max_steps, budget_.used() + allowed);
  try {
    return trial.checker.take(*game, region, *trial.guess);
  } catch (const solver::LimitReached& limit) {
    if (limit.reason().cause != Cause::effort) throw;
    return std::nullopt;
  }
}

void Prover::advance(Trial& trial) {
  const Game* game = wishes_->at(trial.checker.descriptions().size()).game;
  const Region& region = wishes_->at(trial.checker.descriptions().size()).region;
  const Numeration system = trial.checker.algebra().numeration();
  const std::uint64_t before = budget_.used();
  if (trial.wants_check) {
    const std::optional<bool> answer = check(trial);
    const bool is_right = answer.value_or(false);
    trial.wants_check = false;
    trial.rejected = answer && !is_right ? trial.guess : std::nullopt;
    trial.postponed = answer ? std::nullopt : trial.guess;
    trial.cost_of_check = is_right ? std::nullopt : std::optional(budget_.used() - before);
    if (!is_right) return;
    if (task_.findings != nullptr && trial.spent_on_samples > second_of_ticks / 4)
      task_.findings->push_back({game->written, task_.fixed, region, system, *trial.guess});
    trial.sampler.reset();
    trial.spent_on_earlier = trial.spent;
    trial.spent_on_samples = 0;
    trial.digits = 1;
    trial.sizes.clear();
    trial.guess.reset();
    return;
  }
  if (task_.findings != nullptr && trial.sampler == nullptr && !trial.guess) {
    const auto known = std::ranges::find_if(*task_.findings, [&](const Finding& each) {
      return each.game == game->written && each.fixed == task_.fixed && each.region == region &&
             each.numeration == system;
    });
    trial.wants_check = known != task_.findings->end();
    if (trial.wants_check) return void(trial.guess = known->values);
  }
  constexpr Ticks to_start = 200;
  budget_.spend(to_start);
  lang::Instance instance;
  for (const std::optional<Number>& value : task_.fixed) instance.push_back(value.value_or(0));
  if (trial.sampler == nullptr)
    trial.sampler = std::make_shared<Sampler>(task_.tree, instance, *game, region, trial.checker.algebra());
  std::optional<Automaton> guess = trial.sampler->guess(trial.digits + 1);
  ++trial.digits;
  trial.spent_on_samples += budget_.used() - before;
  if (guess) trial.sizes.push_back(guess->size() - 1);
  const bool is_cheaper =
      trial.cost_of_check && *trial.cost_of_check < trial.spent_on_samples / (trial.postponed ? 16 : 4);
  const bool is_due = trial.postponed ? guess != trial.postponed : guess == trial.guess;
  trial.wants_check = guess && (is_due || is_cheaper) && guess != trial.rejected;
  trial.guess = std::move(guess);
}

Prover::Progress Prover::progress_of(const Trial& trial) const {
  const std::vector<std::size_t>& sizes = trial.sizes;
  const Numeration& system = trial.checker.algebra().numeration();
  const std::size_t span = system == Numeration::zeckendorf() ? 3 : 2;  // So many digits are a factor of 4 or more.
  return {fmt::format("no automaton was found for '{}'; in the numeration '{}', its positions below {} gave {}",
                      wishes_->at(trial.checker.descriptions().size()).game->written->span.brief(), system.name(),
                      system.weight(trial.digits).str(),
                      sizes.empty() ? "no guess" : fmt::format("a guess with {} states", sizes.back())),
          trial.spent < 2 * trial.spent_on_earlier ||
              (sizes.size() > 2 * span && 2 * sizes.back() < 3 * sizes[sizes.size() - 1 - span])};
}

std::optional<Prover::Progress> Prover::progress() const {
  std::optional<Progress> best;
  std::size_t fewest = 0;
  for (const Trial& trial : trials_) {
    if (!wishes_ || trial.checker.descriptions().size() == wishes_->size()) return std::nullopt;
    // The one with the smallest last guess has come nearest.
    const std::size_t states = trial.sizes.empty() ? SIZE_MAX : trial.sizes.back();
    Progress own = progress_of(trial);
    if (best && std::pair(!own.is_promising, states) >= std::pair(!best->is_promising, fewest)) continue;
    best = std::move(own);
    fewest = states;
  }
  return best;
}

}  // namespace nimprove::automata
