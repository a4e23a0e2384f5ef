// A floor is a fresh quotient with a bounded remainder. A floor of a nearby term by the same divisor is written
// relative to the first, so the large quotient cancels and the solver reasons about small steps only.
//
// The gcd of two polynomials is simplified by Euclid's steps. What is left is a variable with a few facts, to which
// lemmas.cpp adds more where a model needs them.
#include "verify/engines/arithmetic/problem.hpp"

#include <fmt/format.h>

#include <utility>

#include "solver/invariant.hpp"
#include "verify/base/notation.hpp"
#include "verify/engines/arithmetic/uses.hpp"

namespace nimprove::arithmetic {
namespace {

constexpr std::size_t max_variables = 4000;

/// How far apart two terms are, by the remainder of their difference. Constants are nearest.
std::pair<std::size_t, Number> distance_of(const Poly& offset) {
  const auto constant = offset.constant();
  return {constant ? 0 : offset.terms().size(), abs(constant.value_or(0))};
}

using Law = use::GcdLaw::Law;

std::pair<std::size_t, std::size_t> size_of(const Poly& poly) { return {poly.degree(), poly.terms().size()}; }

}  // namespace

std::vector<Formula> Problem::formulas(const std::vector<Formula>& more) const {
  std::vector<Formula> all;
  for (const Fact& fact : facts_) all.push_back(fact.formula);
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

Poly Problem::add(Variable variable) {
  if (variables_.size() >= max_variables) throw TooComplex();
  const bool input = std::holds_alternative<meaning::Input>(variable.meaning);
  if (!input || std::ranges::count(variables_, variable.name, &Variable::name) > 0) {
    variable.name += fmt::format(".{}", variables_.size());
  }
  Poly added = Poly::variable(static_cast<Var>(variables_.size()));
  if (variable.natural) define(at_least(added, 0));
  variables_.push_back(std::move(variable));
  return added;
}

void Problem::add(Fact::Kind kind, Formula formula, std::string note) {
  if (!formula.is(true)) facts_.push_back({kind, std::move(formula), std::move(note)});
}

void Problem::record(Use use) { uses_.push_back(std::make_shared<const Use>(std::move(use))); }

void Problem::settle(const Poly& anchor, const Formula& condition) {
  NIMPROVE_ASSERT(std::holds_alternative<meaning::Opaque>(variables_.at(variable_of(anchor)).meaning),
                  "a variable is defined only once");
  variables_[variable_of(anchor)].meaning = meaning::Implicit{condition};
  define(condition);
}

Poly Problem::alias(const std::string& name, const Poly& value) {
  Poly named = add({name, {}, meaning::Alias{value}, false, varies(value)});
  define(equal(named, value));
  return named;
}

Formula Problem::nonnegative(const Poly& value) const {
  const bool evident = !value.has_variable([this](Var v) { return !variables_[v].natural; }) &&
                       std::ranges::all_of(value.terms(), [](const auto& term) { return term.second > 0; });
  return evident ? truth(true) : at_least(value, 0);
}

bool Problem::varies(const Poly& value) const {
  return value.has_variable([this](Var v) { return variables_[v].varying; });
}

bool Problem::varies(const Formula& formula) const {
  bool varying = false;
  visit(std::span(&formula, 1), [&](const Formula& part) { varying = varying || varies(part.poly()); });
  return varying;
}

bool Problem::related(const Poly& a, const Poly& b) const {
  const auto alike = [this](Var u, Var v) { return u == v || (outer_.contains(u) && outer_.contains(v)); };
  return std::ranges::any_of(a.terms(), [&](const auto& own) {
    return varies(Poly::term(own.first)) && std::ranges::any_of(b.terms(), [&](const auto& other) {
             return own.second == other.second && std::ranges::equal(own.first, other.first, alike);
           });
  });
}

void Problem::note_outer(const Poly& variable) { outer_.insert(variable_of(variable)); }

Poly Problem::expanded(const Poly& value) const {
  Poly total;
  for (const auto& [monomial, coefficient] : value.terms()) {
    Poly term = coefficient;
    for (const Var v : monomial) {
      const auto* alias = meaning_of<meaning::Alias>(v);
      term = term * (alias != nullptr ? expanded(alias->value) : Poly::variable(v));
    }
    total += term;
  }
  return total;
}

std::string Problem::show(const Poly& value) const {
  std::vector<Summand> summands;
  for (auto term = value.terms().rbegin(); term != value.terms().rend(); ++term) {
    summands.push_back({term->second, {}});
    for (const Var v : std::set(term->first.begin(), term->first.end()))
      summands.back().factors.emplace_back(variables_[v].name, std::ranges::count(term->first, v));
  }
  return sum_text(std::move(summands), Style::file);
}

std::size_t Problem::enrol(std::optional<std::size_t> family, const Poly& divisor, NearbyFamily::Member member) {
  if (!family) families_.push_back({divisor, {}});
  const std::size_t index = family.value_or(families_.size() - 1);
  families_[index].members.push_back(std::move(member));
  return index;
}

void Problem::slice(std::vector<Formula> roots, std::size_t kept) {
  const auto varying_in = [this](std::span<const Formula> formulas) {
    std::set<Var> found;
    visit(formulas, [&](const Formula& part) {
      for (const auto& [monomial, coefficient] : part.poly().terms()) {
        std::ranges::copy_if(monomial, std::inserter(found, found.end()),
                             [this](Var v) { return variables_[v].varying; });
      }
    });
    return found;
  };
  NIMPROVE_ASSERT(kept <= facts_.size(), "the facts to keep exist");
  for (std::size_t i = 0; i < kept; ++i) roots.push_back(facts_[i].formula);
  std::set<Var> linked = varying_in(roots);
  std::vector<std::set<Var>> waiting;  // Empty once a fact is kept.
  for (const Fact& fact : facts_) waiting.push_back(varying_in(std::span(&fact.formula, 1)));
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::set<Var>& mentioned : waiting) {
      if (std::ranges::none_of(mentioned, [&](Var v) { return linked.contains(v); })) continue;
      linked.merge(std::exchange(mentioned, {}));
      grew = true;
    }
  }
  std::vector<Fact> sliced;
  for (std::size_t i = 0; i < facts_.size(); ++i) {
    if (waiting[i].empty()) sliced.push_back(std::move(facts_[i]));
  }
  facts_ = std::move(sliced);
  const auto is_dropped = [&](Var v) { return variables_[v].varying && !linked.contains(v); };
  std::erase_if(floors_, [&](const Floor& floor) { return floor.result.quotient.has_variable(is_dropped); });
  std::erase_if(gcds_, [&](const auto& known) { return known.second.has_variable(is_dropped); });
}

void Problem::bound_remainder(const Poly& remainder, const Poly& bottom) {
  define(implies(above(bottom, 0), at_least(remainder, 0) & below(remainder, bottom)));
  define(implies(!nonnegative(bottom), at_most(remainder, 0) & above(remainder, bottom)));
}

Division Problem::divide(const Poly& top, const Poly& bottom) {
  if (bottom.is_zero()) return {0, top};
  if (top.constant() && bottom.constant()) {
    return {floor_div(*top.constant(), *bottom.constant()), mod(*top.constant(), *bottom.constant())};
  }
  if (auto quotient = divide_exactly(top, bottom)) return {std::move(*quotient), 0};
  // A remainder by a multiple of this divisor is as good as its dividend.
  for (const Floor& known : floors_) {
    const Poly offset = top - known.result.remainder;
    const auto ratio =
        varies(top) && !varies(offset) && known.bottom != bottom ? divide_exactly(known.bottom, bottom) : std::nullopt;
    if (!ratio || varies(*ratio)) continue;
    const Poly skipped = known.result.quotient * *ratio;
    const Division whole = divide(known.top + offset, bottom);
    return {whole.quotient - skipped, whole.remainder};
  }
  const Floor* nearest = nullptr;
  Division best;
  for (const Floor& known : floors_) {
    if (known.bottom != bottom) continue;
    Division offset = reduce(top - known.top, bottom);
    if (offset.remainder.is_zero()) return {known.result.quotient + offset.quotient, known.result.remainder};
    // A remainder within the dividend changes it only by a multiple of the divisor.
    if (const auto multiple = divide_exactly(expanded(top - known.top), bottom))
      return {known.result.quotient + *multiple, known.result.remainder};
    // Where a parameter is written with its quotient, that is near the quotient of the parameter plus any others.
    const auto is_input = [&](Var v) { return meaning_of<meaning::Input>(v) != nullptr && !variables_[v].varying; };
    const bool shares_quotient = known.step.has_variable(is_input) && offset.quotient.constant() && !varies(top);
    if (!offset.remainder.constant() && !related(top, known.top) && !shares_quotient) continue;
    if (nearest == nullptr || distance_of(offset.remainder) < distance_of(best.remainder)) {
      nearest = &known;
      best = std::move(offset);
    }
  }
  if (nearest != nullptr) return floor_near(Floor(*nearest), top, best);
  const auto opposite = std::ranges::find_if(
      floors_, [&](const Floor& known) { return known.bottom == bottom && varies(top) && !varies(top + known.top); });
  if (opposite == floors_.end()) return first_floor(top, bottom);
  const Floor mirror = opposite->mirrored();
  return floor_near(mirror, top, reduce(top - mirror.top, bottom));
}

Division Problem::first_floor(const Poly& top, const Poly& bottom) {
  NIMPROVE_ASSERT(!bottom.is_zero(), "no quotient is made for the divisor 0");
  const Division parts = reduce(top, bottom);
  const Poly quotient =
      add({"q", {}, meaning::Quotient{parts.remainder, bottom, 0}, false, varies(top) || varies(bottom)});
  Division result{parts.quotient + quotient, alias("r", parts.remainder - quotient * bottom)};
  bound_remainder(result.remainder, bottom);
  floors_.push_back(
      {top, bottom, result, enrol(std::nullopt, bottom, {result.quotient, quotient, quotient}), quotient});
  return result;
}

Poly Problem::dividend_of(const Division& parts, const Poly& bottom) {
  const auto& [quotient, remainder] = parts;
  const Poly top = quotient * bottom + remainder;
  add(Fact::Kind::hypothesis, implies(above(bottom, 0), below(remainder, bottom)), "a remainder is below its divisor");
  floors_.push_back({top, bottom, parts, enrol(std::nullopt, bottom, {quotient, quotient, quotient}), quotient});
  return top;
}

Division Problem::floor_near(const Floor& known, const Poly& top, const Division& offset) {
  const Poly& bottom = known.bottom;
  const Poly start = known.result.quotient + offset.quotient;
  const Poly step =
      add({"d", {}, meaning::Quotient{top, bottom, start}, false, varies(top) || varies(bottom) || varies(start)});
  Division result{start + step, known.result.remainder + offset.remainder - step * bottom};
  bound_remainder(result.remainder, bottom);
  if (const auto distance = offset.remainder.constant()) {
    const Number reach = bottom.constant() ? Number(distance->sign()) : *distance;
    define(implies(above(bottom, 0),
                   at_least(step, std::min(reach, Number(0))) & at_most(step, std::max(reach, Number(0)))));
  }
  enrol(known.family, bottom,
        {result.quotient, step, known.step + step, offset.remainder == 1 || offset.remainder == -1});
  floors_.push_back({top, bottom, result, known.family, known.step + step});
  return result;
}

Poly Problem::choose(const Formula& test, const Poly& yes, const Poly& no) {
  if (test.is(true) || yes == no) return yes;
  if (test.is(false)) return no;
  const bool varying = varies(yes) || varies(no) || varies(test);
  Poly chosen =
      add({"c", {}, meaning::Choice{test, yes, no}, nonnegative(yes).is(true) && nonnegative(no).is(true), varying});
  define(implies(test, equal(chosen, yes)) & implies(!test, equal(chosen, no)));
  return chosen;
}

/// The greatest divisor of the constant that divides the value.
Poly Problem::gcd_with_constant(const Poly& value, const Number& constant) {
  record({use::GcdLaw{Law::listed, value, constant}, {value}});
  Poly greatest = 1;
  for (Number divisor = 2; divisor <= constant; divisor += 1) {
    if (mod(constant, divisor) != 0) continue;
    greatest = choose(equal(divide(value, divisor).remainder, 0), divisor, greatest);
    record({use::GcdLaw{Law::multiple, value, constant, {divisor}}, {value}});
  }
  return greatest;
}

void Problem::assume_coprime(const Poly& a, const Poly& b) {
  add(Fact::Kind::hypothesis, equal(gcd(a, b), 1), show(a) + " and " + show(b) + " are coprime");
  gcds_[{a, b}] = gcds_[{b, a}] = 1;
}

Poly Problem::solve_congruence(const Poly& factor, const Poly& target, const Poly& modulus) {
  const Formula is_solvable = above(modulus, 0) & equal(gcd(factor, modulus), 1);
  Poly k = add({"k", {}, meaning::Solution{factor, target, modulus}, false, true});
  define(implies(is_solvable,
                 at_least(k, 0) & below(k, modulus) & equal(divide(factor * k - target, modulus).remainder, 0)));
  return k;
}

Poly Problem::gcd(const Poly& a, const Poly& b) {
  if (const auto known = gcds_.find({a, b}); known != gcds_.end()) return known->second;
  const Poly found = reduced_gcd(a, b);
  return gcds_[{a, b}] = found;
}

Poly Problem::reduced_gcd(Poly a, Poly b) {
  const auto by = [&](Law law, std::vector<Poly> more = {}) {
    record({use::GcdLaw{law, a, b, std::move(more)}, {a, b}});
  };
  const auto exchange = [&] {
    by(Law::swap);
    std::swap(a, b);
  };
  if (a.constant() && b.constant()) {
    by(Law::numbers, {common_factor(a, b)});
    return common_factor(a, b);
  }
  // Euclid's steps, for as long as they simplify.
  for (int idle = 0; idle < 2; exchange()) {
    if (b.is_zero()) {
      by(Law::of_zero);
      return magnitude(a);
    }
    Division step = reduce(a, b);
    idle = size_of(step.remainder) < size_of(a) ? 0 : idle + 1;
    if (idle > 0) continue;
    by(Law::step, {step.quotient});
    a = std::move(step.remainder);
  }
  for (int side = 0; side < 2; ++side, exchange()) {
    if (a.terms().rbegin()->second > 0) continue;
    by(Law::negation);
    a = -a;
  }
  if (const Poly shared = common_factor(a, b); shared != 1) {
    const Poly size = magnitude(shared);
    const Poly first = *divide_exactly(a, shared);
    const Poly second = *divide_exactly(b, shared);
    const Poly rest = gcd(first, second);
    by(Law::factor, {shared, first, second, rest});
    return size * rest;
  }
  if (b < a) exchange();
  // The gcd with `min(u, v)`, or with an `if` between two plain terms, is the gcd with the one or with the other.
  const auto is_choice = [&](Var v) { return meaning_of<meaning::Choice>(v) != nullptr; };
  if (b.has_variable([&](Var v) { return is_choice(v) && b == Poly::variable(v); })) {
    const auto [test, yes, no] = *meaning_of<meaning::Choice>(variable_of(b));
    if (!varies(b) && yes != -no && !yes.has_variable(is_choice) && !no.has_variable(is_choice)) {
      for (const Poly& branch : {yes, no}) by(Law::same, {branch});
      const Poly with_yes = gcd(a, yes);
      return choose(test, with_yes, gcd(a, no));
    }
  }
  constexpr int largest_listed = 1000;
  const auto is_listed = [](const Poly& side) { return side.constant() && *side.constant() <= largest_listed; };
  if (is_listed(a)) exchange();
  if (is_listed(b)) return gcd_with_constant(a, *b.constant());
  if (const auto known = gcds_.find({a, b}); known != gcds_.end()) return known->second;

  const Poly divisor = add({"gcd", {}, meaning::Gcd{a, b}, true, varies(a) || varies(b)});
  define(iff(equal(divisor, 0), equal(a, 0) & equal(b, 0)));
  by(Law::zero);
  for (const auto& [s, t] : {std::pair(1, 0), std::pair(0, 1), std::pair(1, -1)}) {
    define(implies(above(s * a + t * b, 0), at_most(divisor, s * a + t * b)));
    by(Law::combination, {s, t});
  }
  return gcds_[{a, b}] = divisor;
}

}  // namespace nimprove::arithmetic
