#include "verify/engines/brackets/description.hpp"

#include <fmt/format.h>

#include "verify/engines/words/notation.hpp"

namespace nimprove::brackets {
namespace {

/// A polynomial as `quotient * divisor + remainder`, for a divisor of one term.
std::pair<Polynomial, Polynomial> divided(const Polynomial& p, const words::Term& divisor) {
  Polynomial quotient;
  for (const auto& [m, coefficient] : p.terms()) {
    if (words::divides(divisor.monomial, m))
      quotient += Polynomial(floor_div(coefficient, divisor.coefficient), m - divisor.monomial);
  }
  return {quotient, p - quotient * Polynomial(divisor.coefficient, divisor.monomial)};
}

std::string bracketed(const std::string& text) { return text.find(' ') == std::string::npos ? text : "(" + text + ")"; }

}  // namespace

std::vector<Polynomial*> Description::polynomials() {
  std::vector all{&step};
  for (Spike& spike : spikes) all.insert(all.end(), {&spike.height, &spike.period});
  for (Rule& rule : rules) all.push_back(&rule.shift);
  return all;
}

std::optional<Period> Description::period() const {
  Polynomial indices = 1;
  Period heaps{step};
  for (const Spike& spike : spikes) {
    if (heaps.gcd) return std::nullopt;
    const auto [times, rest] =
        indices.terms().size() == 1 ? divided(spike.period, indices.terms()[0]) : std::pair(Polynomial(), spike.period);
    heaps = rest.is_zero() ? Period{heaps.multiple * times + spike.height}
                           : Period{heaps.multiple * spike.period + spike.height * indices, {{indices, rest}}};
    indices = spike.period;
  }
  if (heaps.gcd && heaps.gcd->second == 1) heaps.gcd.reset();
  return heaps;
}

std::pair<Polynomial, Polynomial> common_factor(const Polynomial& p) {
  for (words::Variable v = 0; v < words::first_bound && !p.is_zero(); ++v) {
    const auto [quotient, rest] = divided(p, {words::monomial(v), 1});
    if (!rest.is_zero()) continue;
    const auto [factor, left] = common_factor(quotient);
    return {factor * Polynomial::of(v), left};
  }
  return {1, p};
}

std::string Writer::text(const Polynomial& p) const { return polynomial_text(p, names, style); }

std::string Writer::text(const Period& period) const {
  if (!period.gcd) return text(period.multiple);
  const auto [factor, rest] = common_factor(period.multiple);
  const std::string product =
      factor == 1 || rest.terms().size() == 1
          ? bracketed(text(period.multiple))
          : fmt::format("{}{}({})", text(factor), style == Style::file ? " * " : "", text(rest));
  return fmt::format("{}{}gcd({}, {})", product, style == Style::latex ? "/\\" : " / ", text(period.gcd->first),
                     text(period.gcd->second));
}

std::pair<std::string, std::string> Writer::division(const std::string& dividend, const Polynomial& divisor) const {
  const std::string written = text(divisor);
  const bool is_atom = std::ranges::count(names, written) > 0 || divisor.is_constant();
  const std::string ratio = dividend + " / " + (is_atom ? written : "(" + written + ")");
  if (style == Style::latex) return {"\\lfloor " + ratio + " \\rfloor", dividend + " \\bmod " + bracketed(written)};
  return {"floor(" + ratio + ")", dividend + " mod " + bracketed(written)};
}

std::string Writer::set(const Description& description, const std::string& index) const {
  const bool is_latex = style == Style::latex;
  const auto times = [&](const Polynomial& factor) {
    return factor == 1 ? "" : bracketed(text(factor)) + (is_latex ? "" : " * ");
  };
  std::string term = times(description.step) + index;
  for (const auto& [height, period] : description.spikes) term += " + " + times(height) + division(index, period).first;
  return is_latex ? fmt::format("\\{{{} : {} \\ge 0\\}}", term, index) : fmt::format("{{{} for {} >= 0}}", term, index);
}

std::string Writer::shifted(const std::string& set, const Polynomial& shift) const {
  if (shift.is_zero()) return set;
  const bool is_back = (-shift).is_plainly_nonnegative();
  return set + (is_back ? " - " : " + ") + bracketed(text(is_back ? -shift : shift));
}

std::string Writer::formula(const Description& description, solver::ValueKind kind, const std::string& game,
                            const std::string& set, const std::string& heap) const {
  if (kind == solver::ValueKind::outcome) {
    const std::string cold = shifted(set, description.rules[0].shift);
    return fmt::format("{}P = {}", game, description.is_zero_apart ? "{0} | (" + cold + ")" : cold);
  }
  std::string value = description.is_zero_apart ? fmt::format("if {} = 0 then 0 else ", heap) : "";
  for (const Rule& rule : description.rules)
    value += fmt::format("if {} in {} then {} else ", heap, shifted(set, rule.shift), rule.value);
  return fmt::format("forall {0}: {1}g({0}) = {2}{3}", heap, game, value, description.otherwise);
}

}  // namespace nimprove::brackets
