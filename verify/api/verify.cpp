// Implements the installed header <nimprove/verify.hpp>, whose functions must keep working in every release.
#include "nimprove/verify.hpp"
#include "verify/api/translation.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove {
namespace {

std::vector<StatementResult> decide_all(std::string_view text, const Settings& settings, sweep::Scope scope) {
  const lang::Theory theory = lang::read_theory({settings.file, text}, settings.ranges);
  decide::Options options;
  options.timeout = std::chrono::duration<double>(std::clamp(settings.timeout, 0.0, 1e8));
  if (settings.jobs > 0) options.jobs = settings.jobs;
  decide::Verifier verifier(theory, options);
  std::vector<StatementResult> results;
  for (std::size_t i = 0; i < theory.statements.size(); ++i) {
    const decide::Result& found = verifier.decide(i, scope);
    StatementResult& result = results.emplace_back(StatementResult{
        found.statement->name, std::string(name_of(found.verdict)), found.is_as_declared(), found.reason, {}});
    if (!found.counterexample) continue;
    for (const auto& [name, value] : library::point_of(theory, *found.counterexample))
      result.counterexample.emplace_back(name, exact::written(value));
    result.least = found.counterexample->failure.least;
  }
  return results;
}

}  // namespace

std::vector<StatementResult> verify(std::string_view text, const Settings& settings) {
  return decide_all(text, settings, sweep::Scope::range);
}

std::vector<StatementResult> prove(std::string_view text, const Settings& settings) {
  return decide_all(text, settings, sweep::Scope::all);
}

}  // namespace nimprove
