#include "verify/decide/decision.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/decide/replay.hpp"
#include "verify/decide/scheduler.hpp"
#include "verify/engines/exact/values.hpp"

namespace nimprove::decide {
namespace {

void mark_vacuous(const Goal& goal, Result& result) {
  result.verdict = Verdict::vacuous;
  result.reason =
      fmt::format("no instance {}meets the assumptions{}", goal.scope == Scope::range ? "in the range " : "",
                  lang::premises(goal.formula()).empty() ? "" : " and the left side of 'implies'");
}

/// For a method that has found no counterexample, and still gives no pass.
void withhold(StopReason reason, Result& result) {
  for (Result::Attempt& earlier : result.attempts) earlier.is_aside = true;
  result.attempts.push_back({"the check of the verdict", std::move(reason), "verdict"});
}

/// No counterexample exists. That is a pass only if the statement is about some instance. This is the only code that
/// says "proved" or "holds".
void accept(const Goal& goal, Pass pass, Result& result) {
  NIMPROVE_ASSERT(result.counts.missing.empty(), "a pass leaves no shard missing");
  NIMPROVE_ASSERT(goal.scope == Scope::range || !result.counts.shard, "a proof for all parameters is no shard's");
  const bool has_seen_all = std::holds_alternative<Enumeration>(pass.evidence) && !result.counts.shard;
  const Witness witness = pass.witnessed || has_seen_all ? Witness() : find_witness(goal);
  if (witness.doubt) {
    withhold({"it has no counterexample, but it may be vacuous: " + witness.doubt->text, witness.doubt->cause}, result);
  } else if (!witness.instance && !pass.witnessed) {
    mark_vacuous(goal, result);
  } else if (result.by == Engine::z3 && witness.instance &&
             replay(goal, *witness.instance, {}, Depth::glance).counterexample) {
    withhold(fmt::format("internal error: the two engines disagree at {}; please report this file",
                         exact::describe(goal.theory(), *witness.instance)),
             result);
  } else if (result.counts.shard && goal.statement().kind == lang::StatementKind::refuted) {
    withhold({"this shard has no counterexample; 'merge' tells whether another has", Cause::effort}, result);
  } else {
    result.verdict = goal.scope == Scope::all ? Verdict::proved : Verdict::holds;
    result.evidence = std::make_shared<const Evidence>(std::move(pass.evidence));
    result.witness = witness.instance;
  }
}

void refute(const Goal& goal, Counterexample least, Result& result) {
  if (least.error) throw least.as_input_error(goal.theory(), "'" + goal.statement().name + "'");
  result.verdict = Verdict::refuted;
  add_nearby_values(goal, least, result);
  result.counterexample = std::move(least);
}

/// The reasons of the methods that have a part in an `unknown`, each once.
std::string reason_of(const Result& result) {
  std::vector<std::string_view> texts;
  for (const Result::Attempt& attempt : result.attempts) {
    if (!attempt.is_aside && std::ranges::count(texts, attempt.reason.text) == 0) texts.push_back(attempt.reason.text);
  }
  return texts.empty() ? "no method that was allowed can prove it" : fmt::format("{}", fmt::join(texts, "; and "));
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

  Scheduler scheduler(goal);
  while (auto next = scheduler.next()) {
    auto& [row, step] = *next;
    auto* stopped = std::get_if<Stopped>(&step.result);
    if (stopped != nullptr && stopped->role == Stopped::Role::unsuited) continue;
    if (stopped == nullptr || stopped->role == Stopped::Role::main) {
      result.by = row->by;
      result.counts = std::move(step.counts);
    }
    if (stopped != nullptr) {
      const bool is_aside = stopped->role == Stopped::Role::aside;
      result.attempts.push_back({row->title, std::move(stopped->reason), row->label, is_aside});
      continue;
    }
    if (auto* pass = std::get_if<Pass>(&step.result)) {
      accept(goal, std::move(*pass), result);
    } else {
      refute(goal, least_counterexample(goal, scheduler, std::get<Refutation>(std::move(step.result))), result);
    }
    if (result.is_decided()) result.method = {step.name.empty() ? row->name : step.name, row->title};
    break;
  }

  if (lang::premises(goal.formula()).empty()) result.counts.relevant.reset();
  const auto is_timeout = [](const Result::Attempt& attempt) { return attempt.reason.cause == Cause::timeout; };
  const bool says_so =
      std::ranges::any_of(result.attempts, [&](auto& each) { return is_timeout(each) && !each.is_aside; });
  result.was_late =
      scheduler.was_search_late() || Clock::now() >= goal.deadline || std::ranges::any_of(result.attempts, is_timeout);
  if (result.verdict != Verdict::unknown) return result;
  if (result.was_late && !says_so) result.attempts.push_back({"the clock", out_of_time(), "clock"});
  result.reason = reason_of(result);
  return result;
}

}  // namespace nimprove::decide
