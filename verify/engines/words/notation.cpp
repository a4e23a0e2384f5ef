#include "verify/engines/words/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace nimprove::words {
std::string polynomial_text(const Polynomial& p, std::span<const std::string> names, Style style) {
  std::vector<Term> terms(p.terms().begin(), p.terms().end());
  std::ranges::sort(terms, {}, [](const Term& term) {
    return std::tuple(-static_cast<int>(total_degree(term.monomial)), term.coefficient < 0, term.monomial);
  });
  std::vector<Summand> summands;
  for (const auto& [m, coefficient] : terms) {
    Summand& summand = summands.emplace_back(Summand{coefficient, {}});
    for (Variable v = 0; v < variable_count; ++v) {
      if (degree(m, v) > 0) summand.factors.emplace_back(names[static_cast<std::size_t>(v)], degree(m, v));
    }
  }
  return sum_text(std::move(summands), style);
}

namespace {

Case without_points(Case shown) {
  for (const Variable v : shown.variables()) {
    if (shown.bounds(v).is_point()) shown.fix(v);
  }
  return shown;
}

}  // namespace

std::vector<std::string> variable_names(const Case& instances, std::span<const std::string> parameters) {
  const Case shown = without_points(instances);
  std::vector<std::string> names(first_bound);
  std::string letters = "tuvwyzjmnpq";
  for (const Variable v : shown.variables()) {
    std::string& name = names[static_cast<std::size_t>(v)];
    const auto same = std::ranges::find(shown.parameters(), Polynomial::of(v));
    if (same != shown.parameters().end())
      name = parameters[static_cast<std::size_t>(same - shown.parameters().begin())];
    if (name.empty()) {
      name = letters.substr(0, 1);
      letters.erase(0, 1);
      while (std::ranges::count(parameters, name) > 0) name += '\'';
    }
  }
  return names;
}

std::string case_text(const Case& instances, std::span<const std::string> parameters) {
  const Case shown = without_points(instances);
  const std::vector<std::string> names = variable_names(instances, parameters);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const std::string value = polynomial_text(shown.parameters()[i], names, Style::table);
    if (value != parameters[i]) parts.push_back(parameters[i] + " = " + value);
  }
  for (const Variable v : shown.variables()) {
    const auto& [low, high] = shown.bounds(v);
    const std::string& name = names[static_cast<std::size_t>(v)];
    parts.push_back(high ? fmt::format("{} <= {} <= {}", low.brief(), name, high->brief())
                         : fmt::format("{} >= {}", name, low.brief()));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace nimprove::words
