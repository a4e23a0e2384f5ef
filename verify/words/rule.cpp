#include "verify/words/rule.hpp"

#include <algorithm>
#include <list>

#include "solver/limits.hpp"
#include "verify/words/walk.hpp"

namespace nimprove::words {
namespace {

using lang::meaning;
using lang::Op;

class RayProver {
 public:
  /// `spellers` are the statements up to this one that give a word.
  RayProver(const lang::Theory& theory, std::size_t statement, std::span<const std::size_t> spellers,
            const Linear& parameter, Horizon& horizon)
      : theory_(theory),
        statement_(statement),
        spellers_(spellers),
        parameter_(parameter),
        horizon_(horizon),
        reading_(parameter, horizon) {}

  Ray prove() {
    const Expr& formula = *theory_.statements[statement_].formula;
    const auto holds = [&](const Expr* e) { return reading_.formula(*e); };
    reading_.on_period = [this](const Expr& e) { return period(e); };
    reading_.on_heaps = [this](const Expr& e) { show(e); };
    Ray ray;
    ray.is_met = std::ranges::all_of(theory_.assumptions, holds) && std::ranges::all_of(lang::premises(formula), holds);
    if (ray.is_met && !reading_.formula(lang::conclusion(formula))) throw Unshown("it is false for large values");
    ray.parameter = {parameter_.slope, parameter_.at(horizon_.from())};
    for (const Known& known : known_) ray.solved.push_back(known.solved);
    return ray;
  }

 private:
  struct Known {
    Spelling solved;
    Rules rules;
    Walk walk;
    std::optional<Rhythm> rhythm;
  };

  Known& learn(const Spelling& said) {
    const Rules rules = reading_.rules(*said.game);
    Walk walk(reading_.pattern(*said.word), horizon_);
    walk.show_mex_rule(rules);
    return known_.emplace_back(Known{said, rules, std::move(walk), std::nullopt});
  }

  /// The words that a statement gives for the game on this ray.
  std::vector<const Expr*> words_in(const Expr& statement, const Rules& game) {
    Horizon unused;
    Reading trial(parameter_, unused);
    std::vector<const Expr*> found;
    if (!std::ranges::all_of(lang::premises(statement), [&](const Expr* e) { return trial.formula(*e); })) return found;
    for (const Expr* part : lang::conjuncts(lang::conclusion(statement))) {
      const auto spelling = spelling_in(*part);
      if (spelling && trial.rules(*spelling->game) == game) found.push_back(spelling->word);
    }
    return found;
  }

  Known& solve(const Expr& game) {
    const Rules rules = reading_.rules(game);
    for (Known& known : known_) {
      if (known.rules == rules) return known;
    }
    std::optional<Uneven> finer;
    for (auto i = spellers_.rbegin(); i != spellers_.rend(); ++i) {
      try {
        const std::vector<const Expr*> candidates = words_in(*theory_.statements[*i].formula, rules);
        if (!candidates.empty()) return learn({&game, candidates.front()});
      } catch (const Uneven& uneven) {
        finer = finer.value_or(uneven);
      } catch (const Unshown&) {  // NOLINT(bugprone-empty-catch): another statement may have the word.
      }
    }
    if (finer) throw Uneven{*finer};
    throw Unshown("no statement up to this one gives the nim sequence as a word");
  }

  Linear period(const Expr& e) {
    Known& known = solve(e.arg(0));
    if (!known.rhythm) known.rhythm = known.walk.rhythm();
    return e.op == Op::period ? known.rhythm->period : known.rhythm->preperiod;
  }

  void show(const Expr& e) {
    if (const auto spelling = spelling_in(e)) {
      learn(*spelling);
      return;
    }
    const auto repetition = repetition_in(e);
    if (!repetition) throw unread(e);
    Linear shift;
    for (const Expr* term : repetition->shift) shift = shift + reading_.natural(*term);
    solve(*repetition->game).walk.show_repeats(reading_.natural(*repetition->from), shift);
  }

  const lang::Theory& theory_;
  std::size_t statement_;
  std::span<const std::size_t> spellers_;
  Linear parameter_;
  Horizon& horizon_;
  Reading reading_;
  std::list<Known> known_;
};

}  // namespace

std::optional<Spelling> spelling_in(const Expr& formula) {
  const Expr& e = meaning(formula);
  if (e.op != Op::word_equal) return std::nullopt;
  for (const std::size_t side : {0U, 1U}) {
    const Expr& sequence = meaning(e.arg(side));
    if (sequence.op == Op::sequence && !e.arg(1 - side).uses_game) return {{sequence.args[0], e.args[1 - side]}};
  }
  return std::nullopt;
}

std::optional<Repetition> repetition_in(const Expr& formula) {
  const Expr& e = meaning(formula);
  if (e.op != Op::forall || e.arg(0).op != Op::from || e.arg(1).op != Op::equal) return std::nullopt;
  const auto is_heap = [&](const Expr& term) { return term.op == Op::variable && term.index == e.index; };
  for (const std::size_t side : {0U, 1U}) {
    const Expr& later = e.arg(1).arg(side);
    const Expr& here = e.arg(1).arg(1 - side);
    if (later.op != Op::nim_value || here.op != Op::nim_value || later.args[0] != here.args[0]) return std::nullopt;
    const Expr& sum = later.arg(1);
    if (is_heap(here.arg(1)) && sum.op == Op::add && is_heap(sum.arg(0)))
      return {{here.args[0], e.arg(0).args[0], {sum.args.begin() + 1, sum.args.end()}, side == 0}};
  }
  return std::nullopt;
}

bool is_about_words(const Expr& statement) {
  bool found = false;
  lang::visit(statement, [&](const Expr& e) {
    found = found || e.op == Op::sequence || e.op == Op::period || e.op == Op::preperiod || repetition_in(e);
    return e.uses_game;
  });
  return found;
}

Rule::Rule(const lang::Theory& theory) : theory_(theory) {
  for (std::size_t i = 0; i < theory.statements.size(); ++i) {
    const lang::Statement& each = theory.statements[i];
    const auto spells = [](const Expr* part) { return spelling_in(*part).has_value(); };
    if (each.kind != lang::StatementKind::refuted &&
        std::ranges::any_of(lang::conjuncts(lang::conclusion(*each.formula)), spells))
      spellers_.push_back(i);
  }
}

Showing Rule::show(std::size_t statement, const std::stop_token& stop,
                   std::chrono::steady_clock::time_point deadline) const {
  const std::span<const std::size_t> spellers(spellers_.begin(), std::ranges::upper_bound(spellers_, statement));
  constexpr int longest_step = 20'000;
  Showing showing;
  for (std::vector<Linear> waiting{{1, 0}}; !waiting.empty() && showing.obstacle.empty();) {
    if (stop.stop_requested()) throw solver::Interrupted();
    if (std::chrono::steady_clock::now() > deadline) return {{}, 0, "the time ran out; see --timeout"};
    const Linear parameter = waiting.back();
    waiting.pop_back();
    Horizon horizon;
    try {
      showing.rays.push_back(RayProver(theory_, statement, spellers, parameter, horizon).prove());
    } catch (const Uneven& uneven) {
      const Number step = parameter.slope * uneven.parts;
      if (step > longest_step) showing.obstacle = "it depends on too large a modulus";
      for (Number i = uneven.parts - 1; i >= 0 && step <= longest_step; i -= 1)
        waiting.emplace_back(step, parameter.at(i));
    } catch (const Unshown& reason) {
      showing.obstacle = reason.what();
    } catch (const lang::NumberTooLarge& reason) {
      showing.obstacle = reason.what();
    }
    showing.bound = std::max(showing.bound, parameter.at(horizon.from()) + 1);
  }
  if (!showing.obstacle.empty()) showing.rays.clear();
  return showing;
}

}  // namespace nimprove::words
