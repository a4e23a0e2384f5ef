#include "verify/engines/arithmetic/formula.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace nimprove::arithmetic {
namespace {

using Kind = Formula::Kind;

/// `neutral` is true for a conjunction and false for a disjunction.
Formula joined(bool neutral, const std::vector<Formula>& parts) {
  std::vector<Formula> kept;
  for (const Formula& part : parts) {
    if (part.is(!neutral)) return part;
    if (!part.is(neutral)) kept.push_back(part);
  }
  return kept.size() == 1 ? kept[0] : Formula(neutral ? Kind::all : Kind::any, {}, std::move(kept));
}

void visit_once(const Formula& formula, const std::function<void(const Formula&)>& visitor,
                std::unordered_set<const void*>& seen) {
  if (!seen.insert(formula.identity()).second) return;
  for (const Formula& part : formula.parts()) visit_once(part, visitor, seen);
  visitor(formula);
}

}  // namespace

Formula truth(bool value) { return {value ? Kind::all : Kind::any, {}, {}}; }

Formula at_least(const Poly& a, const Poly& b) {
  Poly difference = a - b;
  if (const auto value = difference.constant()) return truth(*value >= 0);
  return {Kind::nonnegative, std::move(difference), {}};
}

Formula equal(const Poly& a, const Poly& b) {
  const Poly difference = a - b;
  if (const auto value = difference.constant()) return truth(*value == 0);
  return {Kind::zero, difference.primitive(), {}};
}

Formula operator!(const Formula& f) {
  if (f.is(true) || f.is(false)) return truth(f.is(false));
  if (f.kind() == Kind::negation) return f.parts()[0];
  return {Kind::negation, {}, {f}};
}

Formula all_of(const std::vector<Formula>& parts) { return joined(true, parts); }

Formula any_of(const std::vector<Formula>& parts) { return joined(false, parts); }

Formula iff(const Formula& a, const Formula& b) {
  if (a.is(true) || a.is(false)) return a.is(true) ? b : !b;
  if (b.is(true) || b.is(false)) return iff(b, a);
  return {Kind::iff, {}, {a, b}};
}

void visit(std::span<const Formula> formulas, const std::function<void(const Formula&)>& visitor) {
  std::unordered_set<const void*> seen;
  for (const Formula& formula : formulas) visit_once(formula, visitor, seen);
}

Number value_of(const Poly& poly, const Valuation& valuation) {
  Number total = 0;
  for (const auto& [monomial, coefficient] : poly.terms()) {
    total += monomial.empty() ? coefficient : coefficient * valuation(monomial);
  }
  return total;
}

bool holds(const Formula& formula, const Valuation& valuation) {
  std::unordered_map<const void*, bool> values;
  const auto value = [&](const Formula& f) { return values.at(f.identity()); };
  visit(std::span(&formula, 1), [&](const Formula& f) {
    bool& result = values[f.identity()];
    switch (f.kind()) {
      case Kind::nonnegative: result = value_of(f.poly(), valuation) >= 0; break;
      case Kind::zero: result = value_of(f.poly(), valuation) == 0; break;
      case Kind::negation: result = !value(f.parts()[0]); break;
      case Kind::all: result = std::ranges::all_of(f.parts(), value); break;
      case Kind::any: result = std::ranges::any_of(f.parts(), value); break;
      case Kind::iff: result = value(f.parts()[0]) == value(f.parts()[1]); break;
    }
  });
  return value(formula);
}

}  // namespace nimprove::arithmetic
