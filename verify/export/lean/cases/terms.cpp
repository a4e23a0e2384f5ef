// The numbers and formulas of a case. Lean makes each comparison itself, so only quotients and walks need hints.
#include <algorithm>
#include <utility>

#include "verify/engines/words/restored.hpp"
#include "verify/export/lean/cases/term_evaluator.hpp"

namespace nimprove::lean {

using words::Cell;
using words::Fraction;
using words::GivesUp;

/// Whether a term moves with its variables, rather than in jumps. It only guides the walks.
bool TermEvaluator::slides(const Term& written) const {
  const Node& term = meaning_of(written);
  if (term.kind == Kind::variable) {
    const auto parameters = std::span(variables_).first(parameters_);
    return std::ranges::count(parameters, term.id, &Variables::value_type::first) == 0;
  }
  constexpr std::array jumping{Kind::floor, Kind::letter, Kind::count};
  if (std::ranges::count(jumping, term.kind) > 0 || term.sort == Sort::formula) return false;
  if (term.kind == Kind::div && term.sort != Sort::rational) return false;
  return std::ranges::any_of(term.args, [&](const Term& arg) { return slides(arg); });
}

Polynomial TermEvaluator::floor(const Polynomial& top, const Polynomial& bottom, const Term& dividend) {
  if (conditions_.less(bottom, 1)) {
    if (conditions_.less(bottom, 0)) throw GivesUp("a divisor is negative");
    return 0;
  }
  Polynomial whole = conditions_.floor(top, bottom);
  if (tracks_ != nullptr && bottom != 1 && slides(dividend))
    tracks_->push_back({{bottom, std::nullopt}, {1, (whole + 1) * bottom - top, true}});
  return whole;
}

// A count in a loop cannot be compared here. `require_well_formed` sees to it.
Polynomial TermEvaluator::cut_off(const Polynomial& value) {
  return words::has_bound_variable(value.support()) || !conditions_.less(value, 0) ? value : 0;
}

Hinted<Polynomial> TermEvaluator::number(const Term& written) {
  conditions_.spend();
  const Node& term = meaning_of(written);
  switch (term.kind) {
    case Kind::number: return {term.value};
    case Kind::variable:
      return {
          std::ranges::find(variables_.rbegin(), variables_.rend(), term.id, &Variables::value_type::first)->second};
    case Kind::cast:
    case Kind::group: return number(term.args[0]);
    case Kind::choice: {
      const auto [holds, test] = formula(term.args[0]);
      const auto [value, hint] = number(term.args[holds ? 1 : 2]);
      return {value, pair(test, hint)};
    }
    case Kind::floor: {
      const auto [value, hint] = ratio(term.args[0]);
      const Polynomial whole = floor(value.top, value.bottom, term.args[0]);
      return {whole, node(0, whole, hint)};
    }
    case Kind::count: {
      const auto low = number(term.args[0]);
      const auto high = number(term.args[1]);
      if (conditions_.less(high.value, low.value)) return {0, pair(pair(low.hint, high.hint), nullptr)};
      const Route route = count(term, low.value, high.value);
      return {route.total, node(0, route.total, pair(low.hint, high.hint), route.passed)};
    }
    case Kind::gcd: return gcd(term);
    case Kind::letter: return letter(term);
    case Kind::period:
    case Kind::preperiod: return period(term);
    default: return operation(term);
  }
}

Hinted<Polynomial> TermEvaluator::operation(const Node& term) {
  constexpr int highest_power = 1000;
  const auto [a, left] = number(term.args.at(0));
  const auto [b, right] = term.args.size() > 1 ? number(term.args[1]) : Hinted<Polynomial>{0};
  const Hints both = pair(left, right);
  switch (term.kind) {
    case Kind::add: return {a + b, both};
    case Kind::sub: return {term.sort == Sort::natural ? cut_off(a - b) : a - b, both};
    case Kind::mul: return {a * b, both};
    case Kind::neg: return {-a, both};
    case Kind::to_natural: return {cut_off(a), both};
    case Kind::magnitude: return {conditions_.less(a, 0) ? -a : a, both};
    case Kind::min: return {conditions_.less(b, a) ? b : a, both};
    case Kind::max: return {conditions_.less(b, a) ? a : b, both};
    case Kind::div:
    case Kind::mod: {
      const Polynomial whole = floor(a, b, term.args[0]);
      return {term.kind == Kind::div ? whole : a - b * whole, node(0, whole, left, right)};
    }
    default: break;
  }
  NIMPROVE_ASSERT(term.kind == Kind::power, "every other number has its own rule");
  if (!b.is_constant() || b > highest_power) throw GivesUp("a power is no polynomial on any case");
  Polynomial power = 1;
  for (int i = 0; i < b; ++i) power = power * a;
  return {power, both};
}

Hinted<Polynomial> TermEvaluator::gcd(const Node& term) {
  auto [a, left] = number(term.args[0]);
  auto [b, right] = number(term.args[1]);
  std::vector<Polynomial> quotients;
  try {
    while (!conditions_.equal(b, 0)) {
      conditions_.spend();
      a = std::exchange(b, a - b * quotients.emplace_back(conditions_.floor(a, b)));
    }
  } catch (const words::NeedsDivision& division) {
    if (division.divisor.is_constant()) throw;
    throw GivesUp("Euclid's algorithm for a gcd takes ever more steps");
  }
  conditions_.require(a);
  return {a, pair(pair(left, right), chain(quotients))};
}

Hinted<Fraction> TermEvaluator::ratio(const Term& written) {
  const Node& term = meaning_of(written);
  if (term.kind == Kind::cast) {
    const auto [value, hint] = number(term.args[0]);
    return {{value}, pair(hint, nullptr)};
  }
  if (term.kind == Kind::choice) {
    const auto [holds, test] = formula(term.args[0]);
    const auto [value, hint] = ratio(term.args[holds ? 1 : 2]);
    return {value, pair(test, hint)};
  }
  if (term.kind == Kind::density) {
    const Route route = count(term, 0, std::nullopt);
    if (!route.steady || words::has_index(route.steady->second.support())) throw GivesUp("a set does not repeat");
    conditions_.require(route.passed->mark.place.with(words::first_index, 0));
    return {{route.steady->second, route.steady->first}, route.passed};
  }
  const auto [a, left] = ratio(term.args.at(0));
  if (term.kind == Kind::neg) return {{-a.top, a.bottom}, pair(left, nullptr)};
  const auto [b, right] = ratio(term.args.at(1));
  if (term.kind == Kind::mul) return {{a.top * b.top, a.bottom * b.bottom}, pair(left, right)};
  if (term.kind == Kind::div) {
    if (conditions_.equal(b.top, 0)) throw GivesUp("a divisor is 0");
    const int sign = b.top.generic_sign();
    return {{a.top * b.bottom * sign, a.bottom * b.top * sign}, pair(left, right)};
  }
  const int sign = term.kind == Kind::add ? 1 : -1;
  return {{a.top * b.bottom + b.top * a.bottom * sign, a.bottom * b.bottom}, pair(left, right)};
}

Hinted<bool> TermEvaluator::comparison(const Node& term) {
  const auto [gap, hint] = [&]() -> Hinted<Polynomial> {
    if (term.args[0]->sort != Sort::rational) return operation({Kind::sub, Sort::integer, term.args});
    const auto difference = ratio(make(Kind::sub, term.args));
    return {difference.value.top, difference.hint};
  }();
  if (term.kind == Kind::eq) return {conditions_.equal(gap, 0), hint};
  const Polynomial room = (term.kind == Kind::le ? 1 : 0) - gap;
  const bool holds = conditions_.less(0, room);
  // A walk should take no step past the upper bound of its variable.
  const Node* side = term.args[0].get();
  while (side->kind == Kind::cast) side = side->args[0].get();
  if (holds && tracks_ != nullptr && side->kind == Kind::variable && side->id == variables_.back().first &&
      !slides(term.args[1]))
    tracks_->push_back({{1, room, true}});
  return {holds, hint};
}

Hinted<bool> TermEvaluator::decide_at(const Node& binder, const Polynomial& x) {
  conditions_.require(x);
  return with(binder.id, x, [&] { return formula(binder.args.back()); });
}

Route TermEvaluator::visit(const Node& binder, const Polynomial& from, const std::optional<Polynomial>& to,
                           const std::function<Cell(bool)>& cell) {
  words::Tracks* outer = tracks_;
  return hinted_walk(reader_, from, to, [&](const Polynomial& x, const std::optional<Polynomial>&, words::Tracks& own) {
    const words::Restored<words::Tracks*> running(tracks_, &own);
    const auto [holds, hint] = decide_at(binder, x);
    // The first thing that is looked at tells an outer walk what repeats.
    if (outer != nullptr && !own.empty()) std::ranges::copy(own, std::back_inserter(*std::exchange(outer, nullptr)));
    return Hinted<Cell>{cell(holds), hint};
  });
}

Route TermEvaluator::count(const Node& binder, const Polynomial& from, const std::optional<Polynomial>& to) {
  return visit(binder, from, to, [](bool holds) { return Cell::single(true, holds ? 1 : 0); });
}

Hinted<bool> TermEvaluator::formula(const Term& written) {
  const Node& term = meaning_of(written);
  switch (term.kind) {
    case Kind::truth: return {true};
    case Kind::falsity: return {false};
    case Kind::le:
    case Kind::lt:
    case Kind::eq: return comparison(term);
    case Kind::negation: {
      const auto [holds, hint] = formula(term.args[0]);
      return {!holds, hint};
    }
    case Kind::conjunction:
    case Kind::disjunction:
    case Kind::implication:
    case Kind::equivalence: {
      const auto [first, left] = formula(term.args[0]);
      if (term.kind != Kind::equivalence && first == (term.kind == Kind::disjunction))
        return {term.kind != Kind::conjunction, pair(left, nullptr)};
      const auto [second, right] = formula(term.args[1]);
      return {term.kind == Kind::equivalence ? first == second : second, pair(left, right)};
    }
    case Kind::given: {  // As `0 <= x`, and then the formula at `x.toNat`.
      const auto [x, hint] = number(term.args[0]);
      if (conditions_.less(x, 0)) return {false, pair(pair(nullptr, hint), nullptr)};
      const auto [holds, inner] = decide_at(term, x);
      return {holds, pair(pair(nullptr, hint), pair(pair(hint, nullptr), inner))};
    }
    case Kind::forall:
    case Kind::exists: {
      const bool is_universal = term.kind == Kind::forall;
      const Route route = visit(term, 0, std::nullopt, [&](bool holds) { return Cell::single(holds == is_universal); });
      return {is_universal != route.failure.has_value(),
              route.failure ? node(1, *route.failure, route.failed) : route.passed};
    }
    case Kind::cold: {
      const auto [outcome, hint] = letter(term);
      return {conditions_.equal(outcome, 0), pair(hint, nullptr)};
    }
    default: return about_words(term);
  }
}

}  // namespace nimprove::lean
