// The numbers and formulas of a case. Lean makes each comparison itself, so only quotients and walks need hints.
#include <algorithm>
#include <utility>

#include "verify/export/lean/cases/term_evaluator.hpp"

namespace nimprove::lean {

using words::CellResult;
using words::Fraction;
using words::GivesUp;
using words::hint_of;
using words::operands;
using words::Walked;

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

Polynomial TermEvaluator::whole_quotient(const Fraction& value, const Term& dividend) {
  if (conditions_.less(0, value.bottom)) return floor(value, slides(dividend));
  if (conditions_.less(value.bottom, 0)) throw GivesUp("a divisor is negative");
  return 0;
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
    case Kind::variable: return {value_of(term.id)};
    case Kind::cast:
    case Kind::group: return number(term.args[0]);
    case Kind::choice: {
      const auto [holds, test] = formula(term.args[0]);
      const auto [value, hint] = number(term.args[holds ? 1 : 2]);
      return {value, operands(test, hint)};
    }
    case Kind::floor: {
      const auto [value, hint] = ratio(term.args[0]);
      const Polynomial whole = whole_quotient(value, term.args[0]);
      return {whole, hint_of({0, whole, hint})};
    }
    case Kind::count: {
      const auto low = number(term.args[0]);
      const auto high = number(term.args[1]);
      const Hints ends = operands(low.hint, high.hint);
      if (conditions_.less(high.value, low.value)) return {0, operands(ends)};
      Walked members = count(term, low.value, high.value);
      return {members.total, hint_of({0, members.total, ends, members.take_legs()})};
    }
    case Kind::letter: return letter(term);
    case Kind::period:
    case Kind::preperiod: return period(term);
    default: return operation(term);
  }
}

Hinted<Polynomial> TermEvaluator::operation(const Node& term) {
  const auto [a, left] = number(term.args.at(0));
  const auto [b, right] = term.args.size() > 1 ? number(term.args[1]) : Hinted<Polynomial>{0};
  const Hints both = operands(left, right);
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
      const Polynomial whole = whole_quotient({a, b}, term.args[0]);
      return {term.kind == Kind::div ? whole : a - b * whole, hint_of({0, whole, left, right})};
    }
    case Kind::gcd: {
      const auto [common, quotients] = gcd(a, b);
      return {common, operands(both, quotients)};
    }
    default: break;
  }
  NIMPROVE_ASSERT(term.kind == Kind::power, "every other number has its own rule");
  if (const std::optional<Fraction> power = raised(Fraction{a}, b)) return {power->top, both};
  throw GivesUp("a power is no polynomial on any case");
}

Hinted<Fraction> TermEvaluator::ratio(const Term& written) {
  const Node& term = meaning_of(written);
  if (term.kind == Kind::cast) {
    const auto [value, hint] = number(term.args[0]);
    return {{value}, operands(hint)};
  }
  if (term.kind == Kind::choice) {
    const auto [holds, test] = formula(term.args[0]);
    const auto [value, hint] = ratio(term.args[holds ? 1 : 2]);
    return {value, operands(test, hint)};
  }
  if (term.kind == Kind::density) {
    Walked members = count(term, 0, std::nullopt);
    if (!members.steady || words::has_index(members.steady->second.support())) throw GivesUp("a set does not repeat");
    conditions_.require(members.legs.back().place.with(words::first_index, 0));
    return {{members.steady->second, members.steady->first}, members.take_legs()};
  }
  const auto [a, left] = ratio(term.args.at(0));
  if (term.kind == Kind::neg) return {-a, operands(left)};
  const auto [b, right] = ratio(term.args.at(1));
  const Hints both = operands(left, right);
  if (term.kind == Kind::mul) return {a * b, both};
  if (term.kind != Kind::div) return {a + (term.kind == Kind::add ? b : -b), both};
  if (conditions_.equal(b.top, 0)) throw GivesUp("a divisor is 0");
  return {quotient(a, b), both};
}

Hinted<bool> TermEvaluator::comparison(const Node& term) {
  const auto [gap, hint] = [&]() -> Hinted<Polynomial> {
    if (term.args[0]->sort != Sort::rational) return operation({Kind::sub, Sort::integer, term.args});
    const auto difference = ratio(make(Kind::sub, term.args));
    return {difference.value.top * difference.value.top.denominator(), difference.hint};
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
  const Binding binding(*this, binder.id, x);
  return formula(binder.args.back());
}

Walked TermEvaluator::count(const Node& binder, const Polynomial& from, const std::optional<Polynomial>& to) {
  const auto weighs = [&](const Polynomial& x) {
    const auto [holds, hint] = decide_at(binder, x);
    return CellResult::single({true, hint}, holds ? 1 : 0);
  };
  return walk(reader_, from, to, for_each_value(weighs));
}

/// The hint is a walk through all numbers, or else gives the one that decides it.
Hinted<bool> TermEvaluator::quantifier(const Node& term) {
  const bool is_universal = term.kind == Kind::forall;
  const auto goes_on = [&](const Polynomial& x) {
    const auto [holds, hint] = decide_at(term, x);
    return CellResult::single({holds == is_universal, hint});
  };
  Walked numbers = walk(reader_, 0, std::nullopt, for_each_value(goes_on));
  if (numbers.failure) return {!is_universal, hint_of({1, *numbers.failure, numbers.failed})};
  return {is_universal, numbers.take_legs()};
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
        return {term.kind != Kind::conjunction, operands(left)};
      const auto [second, right] = formula(term.args[1]);
      return {term.kind == Kind::equivalence ? first == second : second, operands(left, right)};
    }
    case Kind::given: {  // As `0 <= x`, and then the formula at `x.toNat`.
      const auto [x, hint] = number(term.args[0]);
      const Hints is_natural = operands(nullptr, hint);
      if (conditions_.less(x, 0)) return {false, operands(is_natural)};
      const Hints as_natural = operands(hint);
      const auto [holds, inner] = decide_at(term, x);
      return {holds, operands(is_natural, operands(as_natural, inner))};
    }
    case Kind::forall:
    case Kind::exists: return quantifier(term);
    case Kind::cold: {
      const auto [outcome, hint] = letter(term);
      return {conditions_.equal(outcome, 0), operands(hint)};
    }
    default: return about_words(term);
  }
}

}  // namespace nimprove::lean
