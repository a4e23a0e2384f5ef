#include "verify/engines/words/case.hpp"

#include <algorithm>

#include "solver/invariant.hpp"

namespace nimprove::words {
namespace {

constexpr int most_parts = 20'000;

}  // namespace

Case::Case(std::span<const Range> parameters) {
  Variable next = 0;
  for (const Range& each : parameters) {
    NIMPROVE_ASSERT(each.low >= 0 && each.high.value_or(each.low) >= each.low, "a parameter has a natural value");
    if (each.is_point() && parameters.size() > first_bound / 2) {
      parameters_.emplace_back(each.low);
      continue;
    }
    if (next == first_bound) throw GivesUp("a case needs more than 8 variables");
    bounds_of(next) = each;
    parameters_.push_back(Polynomial::of(next++));
  }
  make_whole();
}

Case Case::of(std::vector<Polynomial> parameters) {
  Case made({});
  made.parameters_ = std::move(parameters);
  made.make_whole();
  return made;
}

void Case::make_whole() {
  origin_ = {};
  for (const Variable v : variables()) origin_.at(static_cast<std::size_t>(v)) = Polynomial::of(v);
}

std::vector<Variable> Case::variables() const {
  Monomial support = 0;
  for (const Polynomial& parameter : parameters_) support |= parameter.support();
  std::vector<Variable> used;
  for (Variable v = 0; v < first_bound; ++v) {
    if (degree(support, v) > 0) used.push_back(v);
  }
  return used;
}

bool Case::is_point() const {
  return std::ranges::all_of(variables(), [&](Variable v) { return bounds(v).is_point(); });
}

Number Case::value_at_corner(const Polynomial& p) const {
  Number total;
  for (auto [left, value] : p.terms()) {
    for (; left != 0; left -= monomial(last_variable(left))) value *= bounds(last_variable(left)).low;
    total += value;
  }
  return total;
}

std::vector<Number> Case::least_instance() const {
  std::vector<Number> instance;
  instance.reserve(parameters_.size());
  for (const Polynomial& parameter : parameters_) instance.push_back(value_at_corner(parameter));
  return instance;
}

Case Case::corner() const {
  Case point = *this;
  for (const Variable v : variables()) point.bounds_of(v).high = bounds(v).low;
  return point;
}

Polynomial Case::pinned(Polynomial p) const {
  for (Variable v = 0; v < first_bound; ++v) {
    if (bounds(v).high && p.has(v)) p = p.with(v, *bounds(v).high);
  }
  return p;
}

Polynomial Case::from_corner(Polynomial p) const {
  for (Variable v = 0; v < first_bound; ++v) {
    if (bounds(v).low != 0 && p.has(v)) p = p.with(v, Polynomial::of(v) + bounds(v).low);
  }
  return p;
}

bool Case::ensures(const Polynomial& p) const {
  NIMPROVE_ASSERT(p.support() < monomial(first_bound), "a condition on a case has only its variables");
  if (p.is_plainly_nonnegative()) return true;
  // A negative term is least where its bounded variables are greatest.
  const Polynomial shifted = from_corner(p);
  Polynomial least;
  for (const Term& term : shifted.terms()) {
    Polynomial part(term.coefficient, term.monomial);
    for (Variable v = 0; v < first_bound && term.coefficient < 0; ++v) {
      if (bounds(v).high) part = part.with(v, *bounds(v).high - bounds(v).low);
    }
    least += part;
  }
  return least.is_plainly_nonnegative();
}

void Case::replace(Variable v, const Polynomial& value) {
  NIMPROVE_ASSERT(value.is_plainly_nonnegative() && value.denominator() == 1, "parameters grow with each variable");
  for (Polynomial& p : parameters_) p = p.with(v, value);
  for (Polynomial& p : origin_) p = p.with(v, value);
}

void Case::fix(Variable v) {
  NIMPROVE_ASSERT(bounds(v).is_point(), "only a variable with one value is replaced by it");
  replace(v, bounds(v).low);
  bounds_of(v) = {};
}

void Case::start_at_zero(Variable v) {
  NIMPROVE_ASSERT(!bounds(v).high, "only a variable with no upper bound is written in terms of others");
  replace(v, Polynomial::of(v) + bounds(v).low);
  bounds_of(v) = {};
}

Parts Case::parts(const Split& split, std::size_t most) const {
  Monomial used = 0;
  for (const Polynomial& p : parameters_) used |= p.support();
  for (const Polynomial& p : origin_) used |= p.support();
  return parts_of(used, split, most);
}

Case Case::part(const Parts::Part& part) const {
  Case made = *this;
  for (Polynomial& p : made.parameters_) p = p.with(part.origin);
  for (Polynomial& p : made.origin_) p = p.with(part.origin);
  for (Variable v = 0; v < first_bound; ++v) {
    const auto has_it = [v](const Polynomial& p) { return p.has(v); };
    // A variable that is not in use may be a new one of the part.
    if (std::ranges::none_of(parameters_, has_it) && std::ranges::none_of(origin_, has_it)) made.bounds_of(v) = {};
  }
  std::rotate(made.bounds_.begin() + part.moved, made.bounds_.begin() + part.moved + 1, made.bounds_.end());
  return made;
}

std::vector<Case> Case::by(const Split& split) const {
  std::vector<Case> all;
  for (const Parts::Part& each : parts(split, most_parts).all) all.push_back(part(each));
  return all;
}

Case Case::cut_off_below(Variable v, const Number& least) {
  NIMPROVE_ASSERT(least > bounds(v).low && least <= bounds(v).high.value_or(least), "a cut leaves two parts");
  Case rest = *this;
  rest.bounds_of(v).high = least - 1;
  bounds_of(v).low = least;
  return rest;
}

std::vector<Case> Case::by_order(const ByOrder& order) const {
  NIMPROVE_ASSERT(order.u != order.v, "two variables are ordered");
  Case whole = *this;
  whole.start_at_zero(order.u);
  whole.start_at_zero(order.v);
  return whole.by(order);
}

std::vector<Case> Case::by_residue(Variable v, const Number& modulus) const {
  NIMPROVE_ASSERT(modulus.is_integer() && modulus >= 1, "a modulus is a positive integer");
  if (modulus > most_parts) throw GivesUp("it depends on too large a modulus");
  const auto& [low, high] = bounds(v);
  std::vector<Case> parts;
  for (Number first = low; first < low + modulus && first <= high.value_or(first); first += 1) {
    Case& part = parts.emplace_back(*this);
    part.replace(v, Polynomial::of(v) * modulus + mod(first, modulus));
    part.bounds_of(v).low = floor_div(first, modulus);
    if (high) part.bounds_of(v).high = floor_div(*high - mod(first, modulus), modulus);
  }
  return parts;
}

std::vector<Case> Case::by_division(const NeedsDivision& division) const {
  const Variable u = division.variable;
  if (division.divisor.is_constant()) return by_residue(u, division.divisor.constant());
  Case whole = *this;
  for (const Variable v : variables()) {
    if (v != u && !division.divisor.has(v)) continue;
    if (bounds(v).is_point()) {
      whole.fix(v);
      return {std::move(whole)};
    }
    if (const auto& [low, high] = bounds(v); high) {  // Halving ends in single values.
      Case lower = whole.cut_off_below(v, floor_div(low + *high, 2) + 1);
      return {std::move(lower), std::move(whole)};
    }
  }
  const Polynomial divisor = from_corner(division.divisor);
  const NeedsDivision from_zero{u, divisor};
  from_zero.require_possible();
  for (const Variable v : variables()) {
    if (v == u || divisor.has(v)) whole.start_at_zero(v);
  }
  if (divisor.constant() == 0) {  // The divisor may be 0, so that value of one of its variables is set apart first.
    Case zero = whole.cut_off_below(last_variable(divisor.terms().back().monomial), 1);
    return {std::move(zero), std::move(whole)};
  }

  return whole.by(from_zero);
}

}  // namespace nimprove::words
