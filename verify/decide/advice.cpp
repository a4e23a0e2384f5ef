#include "verify/decide/advice.hpp"

#include <algorithm>

#include "verify/engines/arithmetic/obligations.hpp"

namespace nimprove::decide {
namespace {

using lang::Op;

bool has_part(const Expr& whole, const std::function<bool(const Expr&)>& test) {
  bool found = false;
  lang::visit(whole, [&](const Expr& e) {
    found = found || test(e);
    return !found;
  });
  return found;
}

bool is_unbounded(const Expr& e) {
  const bool quantifies = e.op == Op::forall || e.op == Op::exists;
  return lang::is_about_heaps(e.op) || (quantifies && lang::meaning(e.arg(0)).op != Op::interval);
}

bool has_earlier_description(const lang::Theory& theory, const lang::Statement& statement) {
  const auto first = std::ranges::find_if(theory.statements, [&](const lang::Statement& each) {
    return &each == &statement || !logic::descriptions_in(*each.formula).empty();
  });
  return first != theory.statements.end() && &*first != &statement;
}

std::vector<std::string> next_steps(const lang::Theory& theory, const Result& result) {
  const Expr& formula = *result.statement->formula;
  std::vector<std::string> steps;
  for (const std::string& gap : result.counts.gaps)
    steps.push_back("'verify' with --range '" + gap + "' and a store, and 'merge' that too");
  if (!steps.empty()) return steps;
  if (!result.counts.missing.empty() || result.counts.shard) return {"run the other shards, and 'merge' them all"};
  if (result.reason.find("see --") != std::string::npos) steps.emplace_back("raise the limit that was reached");
  if (result.scope == Scope::all && formula.uses_parameters) {
    if (formula.uses_game && !has_earlier_description(theory, *result.statement))
      steps.emplace_back("give the nim-values in an earlier theorem, which 'discover' can often write");
    steps.emplace_back("split it into cases of the parameters, with 'implies'");
    steps.emplace_back("check it on a range, with 'verify'");
    return steps;
  }
  if (has_part(formula, is_unbounded)) steps.emplace_back("state it for a bounded part, as in 'forall x < 1000: ...'");
  steps.emplace_back(formula.uses_parameters ? "narrow the range, or try 'prove'" : "state its parts one by one");
  return steps;
}

}  // namespace

std::optional<Advice> advice_on(const lang::Theory& theory, const Result& result) {
  if (result.verdict != Verdict::unknown || result.method) return std::nullopt;
  if (!result.attempts.empty() && result.attempts.back().method == the_export)
    return Advice{{std::string(the_export)},
                  {"export its parts as theorems of their own, or leave it out with --only"}};
  Advice advice{{}, next_steps(theory, result)};
  for (const Result::Attempt& attempt : result.attempts) {
    // Whether Z3 had a turn before a stored sweep depends on the run, and the result must not.
    if (result.scope == Scope::range && result.reason.find(attempt.reason) == std::string::npos) continue;
    if (std::ranges::count(advice.tried, attempt.method) == 0) advice.tried.emplace_back(attempt.method);
  }
  return advice;
}

}  // namespace nimprove::decide
