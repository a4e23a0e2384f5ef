#include "verify/base/notation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace nimprove {
namespace {

std::string product_text(const Summand& summand, Style style) {
  std::string text;
  bool needs_sign = style == Style::file;
  for (const auto& [name, exponent] : summand.factors) {
    needs_sign = needs_sign || (style == Style::table && name.size() > 1);
    if (!text.empty() && needs_sign) text += " * ";
    text += exponent == 1 ? name : power_text(name, std::to_string(exponent), style);
    needs_sign = needs_sign || (style == Style::table && exponent > 1);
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

std::string sum_text(std::vector<Summand> summands, Style style) {
  Number denominator = 1;
  for (const Summand& each : summands) denominator = lcm(denominator, each.coefficient.denominator());
  const auto positive = std::ranges::find(summands, 1, [](const Summand& each) { return each.coefficient.sign(); });
  if (positive != summands.end()) std::rotate(summands.begin(), positive, positive + 1);

  std::string text;
  for (const Summand& each : summands) {
    const Number whole = each.coefficient * denominator;
    text += whole < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
    if (abs(whole) != 1 || each.factors.empty()) text += abs(whole).str();
    text += product_text(each, style);
  }
  if (denominator == 1) return text.empty() ? "0" : text;
  return fmt::format("{}/{}", summands.size() > 1 ? "(" + text + ")" : text, denominator.str());
}

}  // namespace nimprove
