#include "verify/words/rule.hpp"

#include <algorithm>
#include <list>

#include "solver/limits.hpp"
#include "verify/words/walk.hpp"

namespace nimprove::words {
namespace {

using lang::meaning;
using lang::Op;

struct NoWord : RuleFails {
  NoWord() : RuleFails("no statement up to this one gives the nim sequence as a word") {}
};

bool gives_a_word(const lang::Statement& statement) {
  const auto is_equation = [](const Expr* part) { return word_equation_in(*part).has_value(); };
  return statement.kind != lang::StatementKind::refuted &&
         std::ranges::any_of(lang::conjuncts(lang::conclusion(*statement.formula)), is_equation);
}

class RayProver {
 public:
  RayProver(const lang::Theory& theory, std::size_t statement, const Linear& parameter, Horizon& horizon)
      : theory_(theory),
        statement_(statement),
        parameter_(parameter),
        horizon_(horizon),
        evaluator_(parameter, horizon) {}

  Ray prove() {
    const Expr& formula = *theory_.statements[statement_].formula;
    const auto holds = [&](const Expr* e) { return evaluator_.formula(*e); };
    evaluator_.on_period = [this](const Expr& e) { return period(e); };
    evaluator_.on_heaps = [this](const Expr& e) { show(e); };
    Ray ray;
    ray.is_met = std::ranges::all_of(theory_.assumptions, holds) && std::ranges::all_of(lang::premises(formula), holds);
    if (ray.is_met && !evaluator_.formula(lang::conclusion(formula))) throw RuleFails("it is false for large values");
    ray.parameter = {parameter_.slope, parameter_.at(horizon_.from())};
    for (const Known& known : known_) ray.solved.push_back(known.solved);
    return ray;
  }

 private:
  struct Known {
    WordEquation solved;
    LinearGame rules;
    Walk walk;
    std::optional<LeastPeriods> least_periods;
  };

  Known& learn(const WordEquation& said) {
    const LinearGame rules = evaluator_.rules(*said.game);
    Walk walk(evaluator_.pattern(*said.word), horizon_);
    walk.show_mex_rule(rules);
    return known_.emplace_back(Known{said, rules, std::move(walk), std::nullopt});
  }

  /// The words that a statement gives for the game on this ray.
  std::vector<const Expr*> words_in(const Expr& statement, const LinearGame& game) {
    Horizon unused;
    RayEvaluator trial(parameter_, unused);
    std::vector<const Expr*> found;
    if (!std::ranges::all_of(lang::premises(statement), [&](const Expr* e) { return trial.formula(*e); })) return found;
    for (const Expr* part : lang::conjuncts(lang::conclusion(statement))) {
      const auto spelling = word_equation_in(*part);
      if (spelling && trial.rules(*spelling->game) == game) found.push_back(spelling->word);
    }
    return found;
  }

  Known& solve(const Expr& game) {
    const LinearGame rules = evaluator_.rules(game);
    for (Known& known : known_) {
      if (known.rules == rules) return known;
    }
    std::optional<NeedsFinerRays> finer;
    for (std::size_t i = statement_ + 1; i-- > 0;) {
      if (!gives_a_word(theory_.statements[i])) continue;
      try {
        const std::vector<const Expr*> candidates = words_in(*theory_.statements[i].formula, rules);
        if (!candidates.empty()) return learn({&game, candidates.front()});
      } catch (const NeedsFinerRays& uneven) {
        finer = finer.value_or(uneven);
      } catch (const RuleFails&) {  // NOLINT(bugprone-empty-catch): another statement may have the word.
      }
    }
    if (finer) throw NeedsFinerRays{*finer};
    throw NoWord();
  }

  Linear period(const Expr& e) {
    Known& known = solve(e.arg(0));
    if (!known.least_periods) known.least_periods = known.walk.least_periods();
    return e.op == Op::period ? known.least_periods->period : known.least_periods->preperiod;
  }

  void show(const Expr& e) {
    if (const auto spelling = word_equation_in(e)) {
      learn(*spelling);
      return;
    }
    const auto repetition = repetition_in(e);
    if (!repetition) throw not_linear(e);
    Linear shift;
    for (const Expr* term : repetition->shift) shift = shift + evaluator_.natural(*term);
    solve(*repetition->game).walk.show_repeats(evaluator_.natural(*repetition->from), shift);
  }

  const lang::Theory& theory_;
  std::size_t statement_;

  Linear parameter_;
  Horizon& horizon_;
  RayEvaluator evaluator_;
  std::list<Known> known_;
};

}  // namespace

std::optional<WordEquation> word_equation_in(const Expr& formula) {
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

WordProof prove_on_rays(const lang::Theory& theory, std::size_t statement, const std::stop_token& stop,
                        std::chrono::steady_clock::time_point deadline) {
  NIMPROVE_ASSERT(theory.parameters.size() == 1, "rays are values of the only parameter");
  constexpr int longest_step = 20'000;
  WordProof proof;
  for (std::vector<Linear> waiting{{1, 0}}; !waiting.empty() && proof.obstacle.empty();) {
    if (stop.stop_requested()) throw solver::Interrupted();
    if (std::chrono::steady_clock::now() > deadline) return {{}, 0, "the time ran out; see --timeout"};
    const Linear parameter = waiting.back();
    waiting.pop_back();
    Horizon horizon;
    try {
      proof.rays.push_back(RayProver(theory, statement, parameter, horizon).prove());
    } catch (const NeedsFinerRays& uneven) {
      const Number step = parameter.slope * uneven.parts;
      if (step > longest_step) proof.obstacle = "it depends on too large a modulus";
      for (Number i = uneven.parts - 1; i >= 0 && step <= longest_step; i -= 1)
        waiting.emplace_back(step, parameter.at(i));
    } catch (const NoWord& reason) {
      proof.obstacle = reason.what();
      proof.lacks_word = true;
    } catch (const RuleFails& reason) {
      proof.obstacle = reason.what();
    } catch (const lang::NumberTooLarge& reason) {
      proof.obstacle = reason.what();
    }
    proof.bound = std::max(proof.bound, parameter.at(horizon.from()) + 1);
  }
  if (!proof.obstacle.empty()) proof.rays.clear();
  Number share;
  for (const Ray& ray : proof.rays) share += 1 / ray.parameter.slope;
  NIMPROVE_ASSERT(proof.rays.empty() || share == 1, "the rays' residue classes add up to all numbers");
  return proof;
}

}  // namespace nimprove::words
