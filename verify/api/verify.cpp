// Implements the installed header <nimprove/verify.hpp>, whose functions must keep working in every release.
#include "nimprove/verify.hpp"

#include <algorithm>

#include "nimprove/theorems.hpp"

namespace nimprove {
namespace {

/// A parameter or a variable is a number, or a set of them.
template <class Variant>
std::string decimal(const Variant& value) {
  if (const auto* small = std::get_if<std::int64_t>(&value)) return std::to_string(*small);
  if constexpr (std::is_same_v<Variant, Value>) {
    if (const auto* members = std::get_if<std::vector<ExactNumber>>(&value)) {
      std::string text;
      for (const ExactNumber& member : *members) text += (text.empty() ? "" : ", ") + decimal(member);
      return "{" + text + "}";
    }
  }
  return std::get<LongNumber>(value).text;
}

std::vector<StatementResult> in_brief(const std::vector<Result>& results) {
  std::vector<StatementResult> brief;
  for (const Result& found : results) {
    StatementResult& result = brief.emplace_back(
        StatementResult{found.name, found.verdict, found.as_declared, found.reason, {}, found.least});
    if (!found.counterexample) continue;
    for (const auto& [name, value] : *found.counterexample) result.counterexample.emplace_back(name, decimal(value));
  }
  return brief;
}

/// The usual timeout is left unsaid, since one that is given also bounds the exact evaluator.
Request request_of(const Settings& settings) {
  Request request{.jobs = settings.jobs};
  if (settings.timeout != Settings().timeout) request.timeout = std::max(settings.timeout, 1e-9);
  return request;
}

}  // namespace

std::vector<StatementResult> verify(std::string_view text, const Settings& settings) {
  return in_brief(Theorems{std::string(text), settings.file, settings.ranges}.verify(request_of(settings)));
}

std::vector<StatementResult> prove(std::string_view text, const Settings& settings) {
  return in_brief(Theorems{std::string(text), settings.file, settings.ranges}.prove(request_of(settings)));
}

}  // namespace nimprove
