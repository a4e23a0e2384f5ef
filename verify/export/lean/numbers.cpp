// Translates numbers to Lean. A term with a subtraction becomes an `Int`, since `Nat` would cut it off at 0.
#include <fmt/format.h>

#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

using lang::Op;

Phrase Translator::infix(const Phrase& left, std::string_view sign, const Phrase& right, int level, Kind kind) {
  return {fmt::format("{} {} {}", left.at(level), sign, right.at(level + 1)), level,
          make(kind, {left.term, right.term})};
}

/// Lean then takes it as a whole, and gives it this type whatever stands around it.
Phrase Translator::typed(const Phrase& number, Sort sort) {
  const Kind kind = number.term->kind;
  if (sort == Sort::natural && (kind == Kind::variable || kind == Kind::group)) return number;
  return {fmt::format("({} : {})", number.text, type_name(sort)), atom,
          sort == Sort::natural ? make(Kind::group, {number.term}) : as_integer(number.term)};
}

Phrase Translator::choice(const Phrase& shown, Sort sort, const Term& test, const Term& yes, const Term& no,
                          const std::string& proof) {
  return opaque(
      shown, sort, {test, yes, no},
      [&](const Term& value) {
        const auto is = [&](const Term& when, const Term& branch) {
          return make(Kind::implication, {when, make(Kind::eq, {value, branch})});
        };
        return Premise{make(Kind::conjunction, {is(test, yes), is(make(Kind::negation, {test}), no)}), proof};
      },
      sort == Sort::natural && no->sort == Sort::integer && no->kind == Kind::number ? yes : nullptr);
}

Phrase Translator::divisor(const Expr& e) {
  Phrase value = number(e);
  if (!value.is_natural() && parts_of_kind(value.term, Kind::y).empty()) signed_divisors_.emplace_back(&e, value.term);
  return value;
}

Phrase Translator::sum_of(const Expr& e) {
  Phrase total = number(e.arg(0));
  for (std::size_t i = 1; i < e.args.size(); ++i) {
    total = e.arg(i).op == Op::negate ? infix(total, "-", number(e.arg(i).arg(0)), sum, Kind::sub)
                                      : infix(total, "+", number(e.arg(i)), sum, Kind::add);
  }
  return total;
}

Phrase Translator::rounded(const Expr& e) {
  const Expr& inner = lang::meaning(e.arg(0));
  if (inner.op != Op::divide) return number(e.arg(0));
  const auto negative = [](const Phrase& value) {
    return Phrase{"-" + value.at(atom), power, make(Kind::neg, {value.term})};
  };
  const Phrase top = number(inner.arg(0));
  const Phrase bottom = divisor(inner.arg(1));
  return e.op == Op::floor ? infix(top, "/", bottom, product, Kind::div)
                           : negative(infix(negative(top), "/", bottom, product, Kind::div));
}

Phrase Translator::raised(const Expr& e) {
  constexpr int highest_written_out = 4;
  const Phrase base = number(e.arg(0));
  const Expr& exponent = lang::meaning(e.arg(1));
  if (exponent.op == Op::literal && exponent.value.is_integer() && exponent.value >= 1) {
    if (base.term->kind == Kind::number && exponent.value <= 100) {
      const Number value = lang::power(base.term->value, exponent.value);
      return {value.str(), atom, numeral(value)};
    }
    if (exponent.value <= highest_written_out) {
      Phrase total = base;
      for (int i = 1; i < exponent.value; ++i) total = infix(total, "*", base, product, Kind::mul);
      return total;
    }
  }
  const Phrase count = number(e.arg(1));
  if (!count.is_natural()) throw refusal(e, "may be a fraction");
  const Sort sort = base.term->sort;
  return opaque({fmt::format("({} ^ {} : {})", base.at(atom), count.at(atom), type_name(sort))}, sort,
                {base.term, count.term});
}

Phrase Translator::magnitude(const Phrase& number) {
  const Phrase value = typed(number, Sort::integer);
  return choice({value.text + ".natAbs"}, Sort::natural, make(Kind::le, {numeral(0), value.term}), value.term,
                make(Kind::neg, {value.term}), "abs_rule " + value.text);
}

Phrase Translator::folded(const Expr& e) {
  const auto members = e.arg(0).type == lang::Type::set ? listed(e.arg(0)) : e.args;
  if (!members || members->empty()) throw refusal(e, "is not about a list of numbers");
  const auto operand = [&](const Expr* member) {
    Phrase value = number(*member);
    if (!value.is_natural() && e.arg(0).type == lang::Type::set) throw refusal(e, "may drop a negative member");
    return value;
  };
  Phrase total = operand(members->front());
  if (members->size() == 1 && (e.op == Op::gcd || e.op == Op::lcm) && !total.is_natural()) return magnitude(total);
  for (std::size_t i = 1; i < members->size(); ++i) {
    const Phrase next = operand((*members)[i]);
    const Sort sort = total.is_natural() && next.is_natural() ? Sort::natural : Sort::integer;
    const std::string operands = total.at(atom) + " " + next.at(atom);
    if (e.op == Op::gcd || e.op == Op::lcm) {
      total = opaque({fmt::format("{}.{} {}", type_name(sort), e.op == Op::gcd ? "gcd" : "lcm", operands), call},
                     Sort::natural, {total.term, next.term});
      continue;
    }
    const char* name = e.op == Op::min ? "min" : "max";
    const auto [low, high] = std::pair(total.term, next.term);
    total = choice({fmt::format("({} {} : {})", name, operands, type_name(sort))}, sort, make(Kind::le, {low, high}),
                   e.op == Op::min ? low : high, e.op == Op::min ? high : low,
                   fmt::format("{}_rule_{} {}", name, type_name(sort), operands));
  }
  return total;
}

Phrase Translator::conditional(const Expr& e) {
  const Phrase test = formula(e.arg(0));
  const Phrase yes = number(e.arg(1));
  const Phrase no = number(e.arg(2));
  const Sort sort = yes.is_natural() && no.is_natural() ? Sort::natural : Sort::integer;
  return choice({fmt::format("(if {} then {} else {} : {})", test.text, yes.text, no.text, type_name(sort))}, sort,
                test.term, yes.term, no.term,
                fmt::format("if_rule (α := {}) {} {} {}", type_name(sort), test.at(atom), yes.at(atom), no.at(atom)));
}

Phrase Translator::number(const Expr& e) {
  switch (e.op) {
    case Op::named: return named(e);
    case Op::condition: return conditional(e);
    case Op::literal:
      if (!e.value.is_integer()) break;
      if (e.value < 0) return {e.value.str(), power, make(Kind::neg, {numeral(-e.value)})};
      return {e.value.str(), atom, numeral(e.value)};
    case Op::parameter: return values_.at(parameters().at(e.index));
    case Op::variable: return values_.at(e.index);
    case Op::add: return sum_of(e);
    case Op::negate: {
      const Phrase value = number(e.arg(0));
      return {"-" + value.at(atom), power, make(Kind::neg, {value.term})};
    }
    case Op::multiply: {
      Phrase total = number(e.arg(0));
      for (std::size_t i = 1; i < e.args.size(); ++i) total = infix(total, "*", number(e.arg(i)), product, Kind::mul);
      return total;
    }
    case Op::mod: return infix(number(e.arg(0)), "%", divisor(e.arg(1)), product, Kind::mod);
    case Op::floor:
    case Op::ceil: return rounded(e);
    case Op::power: return raised(e);
    case Op::abs: return magnitude(number(e.arg(0)));
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: return folded(e);
    case Op::nim_value: {
      const Phrase values = game(e.arg(0));
      const Phrase heap = natural(e.arg(1));
      return {values.at(call) + " " + heap.at(atom), call, at_heap(values, heap.term)};
    }
    case Op::period:
    case Op::preperiod: {
      const Phrase values = game(e.arg(0));
      return opaque({(e.op == Op::period ? "period " : "preperiod ") + values.at(atom), call}, Sort::natural, {});
    }
    case Op::divide: break;
    default: throw refusal(e, "has no translation to Lean");
  }
  throw refusal(e, "is a fraction, and only floor(n / d) and ceil(n / d) are translated");
}

Phrase Translator::natural(const Expr& e) {
  Phrase value = number(e);
  if (value.is_natural()) return value;
  const Term zero = numeral(0, Sort::integer);
  if (e.op == Op::add && e.args.size() == 2 && e.arg(1).op == Op::negate) {
    const Phrase left = number(e.arg(0));
    const Phrase right = number(e.arg(1).arg(0));
    if (left.is_natural() && right.is_natural()) {
      const auto whole = [](const Phrase& part) { return make(Kind::cast, {part.term}); };
      return choice({value.text, sum}, Sort::natural, make(Kind::le, {right.term, left.term}),
                    make(Kind::sub, {whole(left), whole(right)}), zero,
                    fmt::format("minus_rule {} {}", left.at(atom), right.at(atom)));
    }
  }
  value = typed(value, Sort::integer);
  return choice({value.text + ".toNat"}, Sort::natural, make(Kind::le, {zero, value.term}), value.term, zero,
                "toNat_rule " + value.text);
}

}  // namespace nimprove::lean
