#include "verify/run/verifier.hpp"

#include <utility>

#include "verify/logic/obligations.hpp"
#include "verify/smt/session.hpp"

namespace nimprove::run {
namespace {

using solver::Clock;

/// The exact evaluator may go on for this long, to look for a counterexample after Z3 has used all the time.
constexpr std::chrono::milliseconds grace(400);

bool uses_words(const Options& options) {
  return options.engine == Engine::automatic && !options.wants_obligations && options.store == nullptr &&
         !options.shard;
}

/// Z3 is quick on one short word, and slow on long ones or on many, each for its own class of the parameter.
bool suits_z3(const Expr& statement, const words::Showing& showing) {
  constexpr int most_repeats = 3;
  int repeats = 0;
  for (const words::Ray& ray : showing.rays) {
    for (const words::Spelling& solved : ray.solved) {
      lang::visit(*solved.word, [&](const Expr& e) {
        repeats += e.op == lang::Op::repeat ? 1 : 0;
        return true;
      });
    }
  }
  return lang::premises(statement).empty() && repeats <= most_repeats;
}

}  // namespace

const Space& Verifier::space(Scope scope, const exact::Budget& budget) {
  return spaces_.try_emplace(scope, theory_, scope, budget).first->second;
}

Clock::time_point Verifier::deadline(Scope scope) const {
  if (scope == Scope::range || !options_.timeout_bounds_proofs) return Clock::time_point::max();
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(options_.timeout);
}

bool Verifier::is_established(std::size_t statement, Scope scope, Clock::time_point deadline) {
  // What is true for all parameters is true on the range, but not the other way round.
  const auto proved = decisions_.find({statement, Scope::all});
  if (proved != decisions_.end() && proved->second.result.is_true()) return true;
  try {
    if (deadline != Clock::time_point::max() && !decisions_.contains({statement, scope})) {
      if (Clock::now() >= deadline - grace) return false;
      // It gets another statement's time here, so a failure to decide it is not its verdict.
      Decision decision = decide_by(statement, scope, deadline - grace);
      if (decision.result.verdict == Verdict::unknown) return false;
      decisions_.emplace(std::pair(statement, scope), std::move(decision));
    }
    const Result& result = decide(statement, scope).result;
    return result.is_true() && !result.shard;
  } catch (const lang::InputError&) {
    return false;  // It is reported if and when that statement is asked for.
  }
}

std::vector<std::size_t> Verifier::foundations(std::size_t statement, Scope scope) {
  return foundations_by(statement, scope,
                        deadline(scope) == Clock::time_point::max() ? Clock::time_point::max() : Clock::now());
}

std::vector<std::size_t> Verifier::foundations_by(std::size_t statement, Scope scope, Clock::time_point deadline) {
  if (options_.engine == Engine::exact || !logic::wants_descriptions(*theory_.statements[statement].formula)) return {};
  if (!describing_) {
    describing_.emplace();
    for (std::size_t i = 0; i < theory_.statements.size(); ++i) {
      const lang::Statement& each = theory_.statements[i];
      if (each.kind != lang::StatementKind::refuted && !logic::descriptions_in(*each.formula).empty())
        describing_->push_back(i);
    }
  }
  constexpr std::size_t most = 64;
  std::vector<std::size_t> found;
  for (const std::size_t earlier : *describing_) {
    if (earlier >= statement || found.size() == most) break;
    if (is_established(earlier, scope, deadline)) found.push_back(earlier);
  }
  return found;
}

const Decision& Verifier::decide(std::size_t statement, Scope scope) {
  if (const auto known = decisions_.find({statement, scope}); known != decisions_.end()) return known->second;
  return decisions_.emplace(std::pair(statement, scope), decide_by(statement, scope, deadline(scope))).first->second;
}

Decision Verifier::decide_by(std::size_t statement, Scope scope, Clock::time_point deadline) {
  const bool is_bounded = deadline != Clock::time_point::max();
  Options options = options_;
  if (is_bounded) options.budget.limits.deadline = deadline + grace;
  const lang::Statement& stated = theory_.statements.at(statement);
  Question question{space(scope, options.budget), stated, {}, options};
  double seconds = 0;
  const auto timed = [&](const auto& work) {
    const auto start = smt::Clock::now();
    if (options_.on_progress) options_.on_progress({stated.name, 0});
    if (is_bounded) options.timeout = deadline - start;
    work();
    if (options_.budget.limits.stop.stop_requested()) throw solver::Interrupted();
    seconds += std::chrono::duration<double>(smt::Clock::now() - start).count();
  };

  std::optional<words::Showing> showing;
  std::optional<Decision> decision;
  if (uses_words(options_) && theory_.parameters.size() == 1 && words::is_about_words(*stated.formula)) {
    timed([&] {
      showing = words_.show(statement, options_.budget.limits.stop,
                            Clock::now() + std::chrono::duration_cast<Clock::duration>(options.timeout));
      if (!suits_z3(*stated.formula, *showing)) decision = decide_below(question, scope, *std::exchange(showing, {}));
    });
  }
  if (!decision) {
    const Clock::time_point for_others = is_bounded ? deadline - (deadline - Clock::now()) / 4 : deadline;
    for (const std::size_t earlier : foundations_by(statement, scope, for_others))
      question.established.push_back(theory_.statements[earlier].formula);
    timed([&] {
      decision = run::decide(question, scope);
      if (decision->result.verdict != Verdict::unknown || !showing) return;
      if (auto second = decide_below(question, scope, *showing)) decision = std::move(second);
    });
  }
  decision->result.seconds = seconds;
  std::string& reason = decision->result.reason;
  if (decision->result.verdict == Verdict::unknown && Clock::now() >= deadline &&
      reason.find("--timeout") == std::string::npos)
    reason = std::string(solver::out_of_time) + "; and " + reason;
  return std::move(*decision);
}

}  // namespace nimprove::run
