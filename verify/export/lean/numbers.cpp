// Translates numbers to Lean. A term with a subtraction becomes an `Int`, since `Nat` would cut it off at 0.
#include <fmt/format.h>

#include <algorithm>

#include "verify/engines/arithmetic/rules/rules.hpp"
#include "verify/export/lean/notation.hpp"
#include "verify/export/lean/translator.hpp"
#include "verify/lang/check/derived.hpp"

namespace nimprove::lean {
namespace {

/// Whether Lean would take a rounded division in it for an exact one, if a fraction stood beside it.
bool shows_division(const Term& term) {
  if (term->kind == Kind::div || term->kind == Kind::mod) return true;
  return (term->kind == Kind::add || term->kind == Kind::mul) && std::ranges::any_of(term->args, shows_division);
}

Sort wider(const Phrase& a, const Phrase& b) { return std::max(a.term->sort, b.term->sort); }

}  // namespace

Phrase Translator::infix(const Phrase& left, Kind kind, const Phrase& right) {
  const Level level = kind == Kind::add || kind == Kind::sub ? sum : product;
  const bool is_rational = wider(left, right) == Sort::rational;
  const Phrase a = is_rational ? in_fraction(left) : left;
  const Phrase b = is_rational ? in_fraction(right) : right;
  return {fmt::format("{} {} {}", a.at(level), notations.at(kind).sign, b.at(level + 1)), level,
          make(kind, {a.term, b.term})};
}

/// Lean then takes it as a whole, and gives it this type whatever stands around it.
Phrase Translator::typed(const Phrase& number, Sort sort) {
  const Kind kind = number.term->kind;
  if (sort == Sort::natural && (kind == Kind::variable || kind == Kind::group)) return number;
  return {fmt::format("({} : {})", number.text, type_name(sort)), atom,
          sort == Sort::natural ? make(Kind::group, {number.term}) : as_sort(number.term, sort)};
}

/// As it must be written beside a fraction.
Phrase Translator::in_fraction(const Phrase& number) {
  const bool stays = number.is_rational() || (number.is_natural() && !shows_division(number.term));
  Phrase written = stays ? number : typed(number, number.term->sort);
  written.term = as_rational(written.term);
  return written;
}

Phrase Translator::negative(const Phrase& number) { return {"-" + number.at(atom), power, -number.term}; }

Phrase Translator::fraction(const Phrase& top, const Phrase& bottom) {
  return typed(infix(in_fraction(top), Kind::div, in_fraction(bottom)), Sort::rational);
}

Phrase Translator::floor(const Phrase& number) {
  if (!number.is_rational()) return number;
  return opaque({"Rat.floor " + number.at(atom), call}, operation(Kind::floor, Sort::integer, {number.term}));
}

Phrase Translator::ceiling(const Phrase& number) {
  return number.is_rational() ? negative(floor(negative(number))) : number;
}

Phrase Translator::choice(const Phrase& shown, const Term& meaning, const Term& test, const Term& yes, const Term& no,
                          const std::string& proof) {
  const auto rule = [&](const Term& value) { return Premise{chooses(value, test, yes, no), proof}; };
  const bool is_cut_off = meaning->sort == Sort::natural && no->sort == Sort::integer && no->kind == Kind::number;
  return opaque(shown, meaning, rule, is_cut_off ? yes : nullptr);
}

Phrase Translator::sum_or_product(const Expr& e) {
  Phrase total = number(e.arg(0));
  for (const Expr* next : std::span(e.args).subspan(1)) {
    const Kind kind = e.op == Op::multiply ? Kind::mul : next->op == Op::negate ? Kind::sub : Kind::add;
    total = infix(total, kind, number(kind == Kind::sub ? next->arg(0) : *next));
  }
  return total;
}

Phrase Translator::rounded(const Expr& e) {
  const Expr& inner = lang::meaning(e.arg(0));
  if (inner.op == Op::divide) {
    const Phrase top = number(inner.arg(0));
    const Phrase bottom = number(inner.arg(1));
    if (wider(top, bottom) != Sort::rational && bottom.term->kind != Kind::neg) {
      const Phrase divisor = number(inner.arg(1));
      if (!divisor.is_natural() && !has_index(divisor.term)) signed_divisors_.emplace_back(&inner.arg(1), divisor.term);
      return e.op == Op::floor ? infix(top, Kind::div, bottom) : negative(infix(negative(top), Kind::div, bottom));
    }
  }
  return e.op == Op::floor ? floor(number(e.arg(0))) : ceiling(number(e.arg(0)));
}

/// With a divisor of 0 it is the dividend.
Phrase Translator::remainder(const Expr& top, const Expr& bottom) {
  const Phrase a = number(top);
  const Phrase b = number(bottom);
  if (wider(a, b) != Sort::rational) return infix(a, Kind::mod, b);
  const Phrase taken = infix(typed(in_fraction(b), Sort::rational), Kind::mul, floor(fraction(a, b)));
  return infix(a, Kind::sub, taken);
}

Phrase Translator::raised(const Expr& e) {
  constexpr int highest_written_out = 4;
  const Phrase base = number(e.arg(0));
  const Expr& exponent = lang::meaning(e.arg(1));
  if (exponent.op == Op::literal && exponent.value.is_integer() && exponent.value >= 1) {
    if (base.term->kind == Kind::number && exponent.value <= 100)
      return constant(nimprove::power(base.term->value, exponent.value));
    if (exponent.value <= highest_written_out) {
      Phrase total = base;
      for (int i = 1; i < exponent.value; ++i) total = infix(total, Kind::mul, base);
      return total;
    }
  }
  const Phrase count = number(e.arg(1));
  if (!count.is_natural() || base.is_rational()) throw refusal(e, "may be a fraction");
  const Sort sort = base.term->sort;
  const Phrase shown{fmt::format("({} ^ {} : {})", base.at(atom), count.at(atom), type_name(sort))};
  const Term meaning = operation(Kind::power, sort, {base.term, count.term});
  if (base.text != "-1") return opaque(shown, meaning);
  const Term is_even = equal(count.term % numeral(2), numeral(0));
  return choice(shown, meaning, is_even, whole(1), whole(-1), "sign_rule " + count.at(atom));
}

Phrase Translator::magnitude(const Phrase& number) {
  const Phrase value = typed(number, Sort::integer);
  return choice({value.text + ".natAbs"}, operation(Kind::magnitude, Sort::natural, {value.term}),
                at_most(numeral(0), value.term), value.term, -value.term, "abs_rule " + value.text);
}

Phrase Translator::gcd_or_lcm(Op op, const Phrase& a, const Phrase& b) {
  const std::string operands = a.at(atom) + " " + b.at(atom);
  const Term common = operation(Kind::gcd, Sort::natural, {a.term, b.term});
  const Term of_integers = apply(gcd_symbol(), Sort::integer, cast(a.term), cast(b.term));
  if (op == Op::gcd) {
    const auto rule = [&](const Term& gcd) { return Premise{equal(gcd, of_integers), "Gcd.of_naturals " + operands}; };
    return opaque({"Nat.gcd " + operands, call}, common, rule, common);
  }
  const auto rule = [&](const Term& lcm) {
    const Term products = equal(lcm * of_integers, cast(a.term) * cast(b.term));
    return Premise{products & implies(equal(a.term, numeral(0)), equal(lcm, numeral(0))), "Gcd.lcm " + operands};
  };
  return opaque({"Nat.lcm " + operands, call}, a.term * b.term / common, rule, a.term * (b.term / common));
}

Phrase Translator::folded(const Expr& e) {
  const bool orders = e.op == Op::min || e.op == Op::max;
  const Expr& source = lang::meaning(e.arg(0));
  const bool filters = !orders && source.op == Op::where;
  const auto members = source.type == lang::Type::set ? listed(filters ? source.arg(0) : e.arg(0)) : e.args;
  if (!members || members->empty()) throw refusal(e, "is not about a list of numbers");
  const auto operand = [&](const Expr* member) {
    Phrase value = orders ? number(*member) : integer(*member);
    if (value.is_rational()) throw refusal(e, "is about fractions");
    if (!value.is_natural() && e.arg(0).type == lang::Type::set) throw refusal(e, "may drop a negative member");
    if (!filters) return value.is_natural() || orders ? value : magnitude(value);
    // A member that the condition drops counts as the number that changes nothing.
    const Phrase test = with_values({&source}, {typed(value, Sort::natural)}, source.arg(1));
    return conditional(test, value, constant(e.op == Op::gcd ? 0 : 1));
  };
  Phrase total = operand(members->front());
  for (std::size_t i = 1; i < members->size(); ++i) {
    const Phrase next = operand((*members)[i]);
    const Sort sort = wider(total, next);
    const std::string operands = total.at(atom) + " " + next.at(atom);
    const auto [low, high] = std::pair(as_sort(total.term, sort), as_sort(next.term, sort));
    if (!orders) {
      total = gcd_or_lcm(e.op, total, next);
      continue;
    }
    const char* name = e.op == Op::min ? "min" : "max";
    total = choice({fmt::format("({} {} : {})", name, operands, type_name(sort))},
                   operation(e.op == Op::min ? Kind::min : Kind::max, sort, {low, high}), at_most(low, high),
                   e.op == Op::min ? low : high, e.op == Op::min ? high : low,
                   fmt::format("{}_rule_{} {}", name, type_name(sort), operands));
  }
  return total;
}

Phrase Translator::conditional(const Phrase& test, Phrase yes, Phrase no) {
  const Sort sort = wider(yes, no);
  if (sort == Sort::rational) std::tie(yes, no) = std::pair(in_fraction(yes), in_fraction(no));
  Phrase shown{fmt::format("(if {} then {} else {} : {})", test.text, yes.text, no.text, type_name(sort)), atom,
               operation(Kind::choice, sort, {test.term, as_sort(yes.term, sort), as_sort(no.term, sort)})};
  if (sort == Sort::rational) return shown;
  return choice(shown, shown.term, test.term, yes.term, no.term,
                fmt::format("if_rule (α := {}) {} {} {}", type_name(sort), test.at(atom), yes.at(atom), no.at(atom)));
}

Phrase Translator::about_set(const Expr& e) {
  const Phrase counted = set(e.arg(0));
  if (e.op == Op::density) {
    const std::string text = "density " + counted.at(atom);
    return {text, call, make({Kind::density, Sort::rational, {counted.term}, counted.element, {}, nullptr, text})};
  }
  const Phrase low = as_natural(ceiling(number(e.arg(1))));
  const Phrase high = as_natural(ceiling(number(e.arg(2))));
  Node meaning{Kind::count, Sort::natural, {low.term, high.term, counted.term}, counted.element};
  meaning.text = counted.at(atom);
  meaning.source = &e;
  return opaque({fmt::format("count {} {} {}", counted.at(atom), low.at(atom), high.at(atom)), call}, make(meaning));
}

Phrase Translator::series(const Expr& e) {
  const auto members = listed_naturals(e.arg(0));
  std::set<Number> distinct;
  for (const Phrase& each : members.value_or(std::vector<Phrase>())) {
    if (each.term->kind == Kind::number) distinct.insert(each.term->value);
  }
  const bool is_list = members && distinct.size() == members->size();
  const Expr* interval = arithmetic::bounding_interval(e.arg(0));
  if (!is_list && interval == nullptr)
    throw refusal(e, "is neither over an interval nor over a list of different numbers");
  const Bound index(*this, e.index, e.text);
  Phrase body = number(e.arg(1));
  if (body.is_rational()) throw refusal(e, "adds fractions");
  if (!is_list && lang::meaning(e.arg(0)).op != Op::interval)
    body = conditional(member(index.phrase, e.arg(0)), body, constant(0));
  body = typed(body, Sort::integer);
  const std::string function = fmt::format("(fun {} : Nat => {})", index.phrase.text, body.text);
  if (is_list) {
    Term total = numeral(0, Sort::integer);
    for (auto each = members->rbegin(); each != members->rend(); ++each)
      total = substitute(body.term, index.phrase.term, each->term) + total;
    return {fmt::format("(List.map {} {}).sum", function, list_of(*members)), atom, total};
  }
  const auto [low, high] = ends_of(*interval);
  Node meaning{Kind::sum, Sort::integer, {low.term, high.term, body.term}, e.index};
  meaning.text = function;
  meaning.source = &e;
  return opaque({fmt::format("sumOver {} {} {}", low.at(atom), high.at(atom), function), call}, make(meaning));
}

std::pair<Phrase, Phrase> Translator::ends_of(const Expr& interval) {
  Phrase first = as_natural(ceiling(number(interval.arg(0))));
  const Expr* bound = strict_bound(interval);
  return {std::move(first), as_natural(bound != nullptr ? ceiling(number(*bound))
                                                        : infix(integer(interval.arg(1)), Kind::add, constant(1)))};
}

Phrase Translator::least_period(const Expr& game, bool of_outcomes, bool is_period) {
  const Phrase values = this->game(game);
  const std::string sequence = of_outcomes ? "(outcomes " + values.at(atom) + ")" : values.at(atom);
  return opaque({(is_period ? "period " : "preperiod ") + sequence, call},
                operation(is_period ? Kind::period : Kind::preperiod, Sort::natural,
                          {sequence_of(values, of_outcomes ? Kind::outcomes : Kind::nim_values)}));
}

Phrase Translator::number(const Expr& e) {
  switch (e.op) {
    case Op::named: return named(e);
    case Op::condition: {
      const Phrase test = formula(e.arg(0));
      const Phrase yes = number(e.arg(1));
      return conditional(test, yes, number(e.arg(2)));
    }
    case Op::literal: {
      const Phrase top = constant(abs(e.value.numerator()));
      const Phrase size = e.value.is_integer() ? top : fraction(top, constant(e.value.denominator()));
      return e.value < 0 ? negative(size) : size;
    }
    case Op::parameter: return scope_.values.at(parameters().at(e.index));
    case Op::variable: return scope_.values.at(e.index);
    case Op::nonnegative: return number(e.arg(0));  // The prover has shown that it is.
    case Op::add:
    case Op::multiply: return sum_or_product(e);
    case Op::negate: return negative(number(e.arg(0)));
    case Op::divide: return fraction(number(e.arg(0)), number(e.arg(1)));
    case Op::mod: return remainder(e.arg(0), e.arg(1));  // It is defined only where its divisor is positive.
    case Op::floor:
    case Op::ceil: return rounded(e);
    case Op::power: return raised(e);
    case Op::abs: {
      const Phrase value = number(e.arg(0));
      if (value.is_rational()) throw refusal(e, "is about fractions");
      return magnitude(value);
    }
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: return folded(e);
    case Op::sum: return series(e);
    case Op::count:
    case Op::density: return about_set(e);
    case Op::nim_value: {
      const Phrase values = game(e.arg(0));
      // Lean cuts a negative heap off at 0, where a seed has other values.
      if (lang::meaning(e.arg(0)).args.size() > 1 && !lang::is_evidently_nonnegative(e.arg(1)))
        throw refusal(e, "may ask for a heap of the seed");
      const Phrase heap = natural(e.arg(1));
      return {values.at(call) + " " + heap.at(atom), call, at_heap(values, heap.term)};
    }
    case Op::period:
    case Op::preperiod: return least_period(e.arg(0), false, e.op == Op::period);
    case Op::outcome_period:
    case Op::outcome_preperiod: return least_period(e.arg(0), true, e.op == Op::outcome_period);
    default: throw refusal(e, "has no translation to Lean");
  }
}

Phrase Translator::as_natural(const Phrase& number) {
  if (number.is_natural()) return number;
  const Phrase value = typed(number, Sort::integer);
  return choice({value.text + ".toNat"}, operation(Kind::to_natural, Sort::natural, {value.term}),
                at_most(whole(0), value.term), value.term, whole(0), "toNat_rule " + value.text);
}

Phrase Translator::natural(const Expr& e) {
  const Phrase value = integer(e);
  if (e.op == Op::add && e.args.size() == 2 && e.arg(1).op == Op::negate) {
    const Phrase left = number(e.arg(0));
    const Phrase right = number(e.arg(1).arg(0));
    if (left.is_natural() && right.is_natural()) {
      return choice({value.text, sum}, operation(Kind::sub, Sort::natural, {left.term, right.term}),
                    at_most(right.term, left.term), cast(left.term) - cast(right.term), whole(0),
                    fmt::format("minus_rule {} {}", left.at(atom), right.at(atom)));
    }
  }
  return as_natural(value);
}

}  // namespace nimprove::lean
