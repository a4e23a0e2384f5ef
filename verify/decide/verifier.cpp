#include "verify/decide/verifier.hpp"

#include "verify/decide/decision.hpp"
#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

constexpr Clock::time_point never = Clock::time_point::max();

}  // namespace

Clock::time_point Verifier::deadline(Scope scope) const {
  if (scope == Scope::range || !options_.timeout_bounds_proofs) return never;
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(options_.timeout);
}

bool Verifier::is_established(std::size_t statement, Scope scope, Clock::time_point deadline) {
  // What is true for all parameters is true on the range, but not the other way round.
  const auto proved = results_.find({statement, Scope::all});
  if (proved != results_.end() && proved->second.is_true()) return true;
  try {
    if (deadline != never && !results_.contains({statement, scope})) {
      if (Clock::now() >= deadline) return false;
      // It gets another statement's time here, so a failure to decide it is not its verdict.
      Result result = decide_afresh(statement, scope, options_.engine, deadline, {});
      if (result.verdict == Verdict::unknown) return false;
      results_.emplace(std::pair(statement, scope), std::move(result));
    }
    const Result& result = decide(statement, scope);
    return result.is_true() && !result.counts.shard;
  } catch (const InputError&) {
    return false;  // It is reported if and when that statement is asked for.
  }
}

std::vector<std::size_t> Verifier::foundations(std::size_t statement, Scope scope, Clock::time_point deadline) {
  if (options_.engine == Engine::exact || !arithmetic::wants_descriptions(*theory_.statements[statement].formula))
    return {};
  if (!describing_) {
    describing_.emplace();
    for (std::size_t i = 0; i < theory_.statements.size(); ++i) {
      const lang::Statement& each = theory_.statements[i];
      if (each.kind != lang::StatementKind::refuted && !arithmetic::descriptions_in(*each.formula).empty())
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

std::vector<std::size_t> Verifier::lemmas(std::size_t statement, Scope scope, Clock::time_point deadline,
                                          bool may_decide) {
  constexpr std::size_t most = 16;
  std::vector<std::size_t> found;
  for (std::size_t earlier = statement; earlier-- > 0 && found.size() < most;) {
    const lang::Statement& each = theory_.statements[earlier];
    if (each.kind != lang::StatementKind::theorem) continue;
    if ((may_decide || results_.contains({earlier, scope})) && is_established(earlier, scope, deadline))
      found.push_back(earlier);
  }
  return found;
}

const Result& Verifier::decide(std::size_t statement, Scope scope) {
  if (const auto known = results_.find({statement, scope}); known != results_.end()) return known->second;
  // The exact evaluator may go on for this long, to look for a counterexample after Z3 has used all the time.
  constexpr std::chrono::milliseconds grace(400);
  return results_
      .emplace(std::pair(statement, scope), decide_afresh(statement, scope, options_.engine, deadline(scope), grace))
      .first->second;
}

std::optional<Instance> Verifier::witness(std::size_t statement, Scope scope) {
  if (const Result& result = decide(statement, scope); result.witness) return result.witness;
  return find_witness({spaces_.at(scope), statement, scope, options_, {}, deadline(scope)}).instance;
}

Result Verifier::decide_afresh(std::size_t statement, Scope scope, Engine engine, Clock::time_point deadline,
                               Clock::duration grace) {
  Options options = options_;
  options.engine = engine;
  if (deadline != never) options.limits.deadline = deadline + grace;
  const sweep::Space& space = spaces_.try_emplace(scope, theory_, scope, options.limits).first->second;
  Clock::time_point start = Clock::now();

  const auto announce = [&] {
    if (options.on_progress) options.on_progress({theory_.statements.at(statement).name, 0});
  };

  std::optional<std::vector<std::size_t>> established;
  const auto establish = [&]() -> const std::vector<std::size_t>& {
    if (established) return *established;
    const Clock::time_point before = Clock::now();
    // A quarter of the time is kept for the statement itself.
    established = foundations(statement, scope, deadline == never ? never : deadline - (deadline - before) / 4);
    start += Clock::now() - before;
    announce();
    return *established;
  };

  const auto find_lemmas = [&](bool may_decide) {
    const Clock::time_point before = Clock::now();
    std::vector<std::size_t> found =
        lemmas(statement, scope, deadline == never ? never : before + (deadline - before) / 2, may_decide);
    start += Clock::now() - before;
    announce();
    return found;
  };

  announce();
  Result result =
      decide_goal({space, statement, scope, options, establish, deadline, find_lemmas, &guesses_, &findings_});
  if (options.limits.stop.stop_requested()) throw Interrupted();
  NIMPROVE_ASSERT(result.is_true() == (result.evidence != nullptr), "a pass has evidence");
  NIMPROVE_ASSERT((result.verdict == Verdict::refuted) == result.counterexample.has_value(),
                  "a refutation has a counterexample");
  result.seconds = std::chrono::duration<double>(Clock::now() - start).count();
  return result;
}

}  // namespace nimprove::decide
