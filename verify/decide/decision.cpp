#include "verify/decide/decision.hpp"

#include <fmt/format.h>

#include "verify/decide/failing_heap.hpp"
#include "verify/decide/least_counterexample.hpp"
#include "verify/decide/replay.hpp"
#include "verify/decide/witness.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::decide {
namespace {

void mark_vacuous(const Goal& goal, Result& result) {
  result.verdict = Verdict::vacuous;
  result.reason =
      fmt::format("no instance {}meets the assumptions{}", goal.scope == Scope::range ? "in the range " : "",
                  lang::premises(goal.formula()).empty() ? "" : " and the left side of 'implies'");
}

/// No counterexample exists. That is a pass only if the statement is about some instance. This is the only code that
/// says "proved" or "holds".
void accept(const Goal& goal, Pass pass, Result& result) {
  NIMPROVE_ASSERT(result.counts.missing.empty(), "a pass leaves no shard missing");
  NIMPROVE_ASSERT(goal.scope == Scope::range || !result.counts.shard, "a proof for all parameters is no shard's");
  const bool has_seen_all = std::holds_alternative<Enumeration>(pass.evidence) && !result.counts.shard;
  const Witness witness = pass.witnessed || has_seen_all ? Witness() : find_witness(goal);
  if (witness.doubt) {
    result.reason = "it has no counterexample, but it may be vacuous: " + *witness.doubt;
  } else if (!witness.instance && !pass.witnessed) {
    mark_vacuous(goal, result);
  } else if (result.by == Engine::z3 && witness.instance &&
             replay(goal, *witness.instance, {}, Depth::glance).counterexample) {
    result.reason = fmt::format("internal error: the two engines disagree at {}; please report this file",
                                exact::describe(goal.theory(), *witness.instance));
  } else if (result.counts.shard && goal.statement().kind == lang::StatementKind::refuted) {
    result.reason = "this shard has no counterexample; 'merge' tells whether another has";
  } else {
    result.verdict = goal.scope == Scope::all ? Verdict::proved : Verdict::holds;
    result.evidence = std::make_shared<const Evidence>(std::move(pass.evidence));
    result.witness = witness.instance;
  }
}

void refute(const Goal& goal, Counterexample least, Result& result) {
  if (least.error) throw least.as_input_error(goal.theory(), "'" + goal.statement().name + "'");
  result.verdict = Verdict::refuted;
  result.nearby = nearby_values(goal, least);
  result.counterexample = std::move(least);
}

/// The verdict's reason names the method that stopped last, and then those before it.
void note_declined(const MethodRow& row, const Declined& declined, Result& result) {
  if (declined.kind == Declined::Kind::not_applicable) return;
  result.attempts.push_back({row.title, declined.reason});
  if (declined.kind == Declined::Kind::partial)
    result.reason += (result.reason.empty() ? "" : "; and ") + declined.reason;
  if (declined.kind != Declined::Kind::stopped) return;
  const bool adds_to_it = !result.reason.empty() && declined.reason.find(result.reason) == std::string::npos;
  result.reason = adds_to_it ? declined.reason + "; and " + result.reason : declined.reason;
}

}  // namespace

Result decide_goal(const Goal& goal) {
  Result result;
  result.statement = &goal.statement();
  result.scope = goal.scope;
  if (!goal.space.box()) {
    mark_vacuous(goal, result);
    return result;
  }

  Methods methods(goal);
  methods.each([&](const MethodRow& row, Method& method) {
    Outcome outcome = method.attempt(row.turn);
    const auto* declined = std::get_if<Declined>(&outcome.result);
    if (declined == nullptr || declined->kind == Declined::Kind::stopped) {
      result.by = row.by;
      result.counts = std::move(outcome.counts);
    }
    if (declined != nullptr) {
      note_declined(row, *declined, result);
      return false;
    }
    result.reason.clear();
    if (auto* pass = std::get_if<Pass>(&outcome.result)) {
      accept(goal, std::move(*pass), result);
    } else {
      refute(goal, least_counterexample(goal, methods, std::get<Refutation>(std::move(outcome.result))), result);
    }
    if (result.is_decided()) result.method = {outcome.name.empty() ? row.name : outcome.name, row.title};
    return true;
  });

  if (lang::premises(goal.formula()).empty()) result.counts.relevant.reset();
  if (result.verdict != Verdict::unknown) return result;
  if (result.reason.empty()) result.reason = "no method that was allowed can prove it";
  if (Clock::now() >= goal.deadline && result.reason.find("--timeout") == std::string::npos)
    result.reason = fmt::format("{}; and {}", solver::out_of_time, result.reason);
  return result;
}

}  // namespace nimprove::decide
