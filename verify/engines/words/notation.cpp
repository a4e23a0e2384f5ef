#include "verify/engines/words/notation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace nimprove::words {
namespace {

std::string monomial_text(Monomial m, std::span<const std::string> names, Style style) {
  std::string text;
  bool needs_sign = style == Style::file;
  for (Variable v = 0; v < variable_count; ++v) {
    if (degree(m, v) == 0) continue;
    const std::string& name = names[static_cast<std::size_t>(v)];
    needs_sign = needs_sign || (style == Style::table && name.size() > 1);
    if (!text.empty() && needs_sign) text += " * ";
    text += degree(m, v) == 1 ? name : power_text(name, std::to_string(degree(m, v)), style);
    needs_sign = needs_sign || (style == Style::table && degree(m, v) > 1);
  }
  return text;
}

}  // namespace

std::string power_text(const std::string& base, const std::string& exponent, Style style) {
  if (style == Style::latex) return fmt::format("{}^{{{}}}", base, exponent);
  const bool is_number = exponent.find_first_not_of("0123456789") == std::string::npos;
  const bool is_name = exponent.find_first_of(" ^(-/") == std::string::npos && (exponent[0] < '0' || exponent[0] > '9');
  return base + (is_number || is_name ? "^" + exponent : "^(" + exponent + ")");
}

std::string polynomial_text(const Polynomial& p, std::span<const std::string> names, Style style) {
  const Number denominator = p.denominator();
  std::vector<Term> terms(p.terms().begin(), p.terms().end());
  // The highest degree comes first, but a sum does not begin with a minus sign if it need not.
  const auto rank = [](const Term& term) {
    return std::tuple(-static_cast<int>(total_degree(term.monomial)), term.coefficient < 0, term.monomial);
  };
  std::ranges::sort(terms, {}, rank);
  const auto positive = std::ranges::find(terms, 1, [](const Term& term) { return term.coefficient.sign(); });
  if (positive != terms.end()) std::rotate(terms.begin(), positive, positive + 1);
  std::string text;
  for (const auto& [m, coefficient] : terms) {
    const Number whole = coefficient * denominator;
    text += whole < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    if (abs(whole) != 1 || m == 0) text += abs(whole).str();
    text += monomial_text(m, names, style);
  }
  if (denominator == 1) return text.empty() ? "0" : text;
  return fmt::format("{}/{}", terms.size() > 1 ? "(" + text + ")" : text, denominator.str());
}

std::string case_text(const Case& instances, std::span<const std::string> parameters) {
  Case shown = instances;
  for (const Variable v : instances.variables()) {
    if (instances.bounds(v).is_point()) shown.fix(v);
  }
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
