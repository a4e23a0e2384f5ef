// Lowers numbers, to fractions with a positive bottom.
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::induction {

const Symbol& Lowering::symbol(Symbol::Kind kind, const std::string& name, const Number& base) {
  return symbols_.try_emplace(name, Symbol{kind, name, base}).first->second;
}

Term Lowering::integer(const Expr& e) {
  const auto [top, bottom] = number(e);
  require(equal(top % bottom, 0));
  return top / bottom;
}

Term Lowering::natural(const Expr& e) {
  const Term value = integer(e);
  require(at_least(value, 0));
  return value;
}

Term Lowering::rounded_down(const Expr& e) {
  const auto [top, bottom] = number(e);
  return top / bottom;
}

Term Lowering::rounded_up(const Expr& e) {
  const auto [top, bottom] = number(e);
  return (top + (bottom - 1)) / bottom;
}

/// For `/` and `mod`.
Lowering::Fraction Lowering::ratio(const Expr& e, Fraction top, Fraction bottom) {
  require(at_least(bottom.top, 1));
  const Term dividend = bottom.bottom * top.top;
  const Term divisor = top.bottom * bottom.top;
  return e.op == Op::divide ? Fraction{dividend, divisor} : Fraction{dividend % divisor, top.bottom * bottom.bottom};
}

Lowering::Fraction Lowering::raised(const Expr& e) {
  constexpr int highest_written_out = 8;
  const Fraction base = number(e.arg(0));
  const Term exponent = natural(e.arg(1));
  const bool has_fixed_base = base.top->kind == Kind::number && base.bottom.is(1);
  if (exponent->kind == Kind::number && exponent->value >= 0) {
    if (has_fixed_base) return whole(pool.number(power(base.top->value, exponent->value)));
    if (exponent->value > highest_written_out) throw OutsideFragment(e, "its exponent is too high");
    Fraction product = whole(pool.number(1));
    for (int i = 0; i < exponent->value; ++i) product = {product.top * base.top, product.bottom * base.bottom};
    return product;
  }
  if (has_fixed_base && base.top->value == -1) return whole(pool.number(1) - 2 * (exponent % 2));
  if (!has_fixed_base || base.top->value < 2)
    throw OutsideFragment(e, "its base or its exponent must be a fixed number");
  return whole(pool.apply(symbol(Symbol::Kind::power, base.top->value.str() + "^", base.top->value), {exponent}));
}

Lowering::Fraction Lowering::folded(const Expr& e) {
  if (e.op == Op::gcd || e.op == Op::bit_xor) {
    const auto operand = [&](std::size_t i) { return e.op == Op::gcd ? integer(e.arg(i)) : natural(e.arg(i)); };
    Term all = e.args.size() == 1 ? pool.number(0) : operand(0);
    for (std::size_t i = e.args.size() == 1 ? 0 : 1; i < e.args.size(); ++i)
      all = e.op == Op::gcd ? exactly(Kind::gcd, {all, operand(i)}) : pool.apply(nim_sum(), {all, operand(i)});
    return whole(all);
  }
  Fraction all = number(e.arg(0));
  for (const Expr* next : std::span(e.args).subspan(1)) {
    const bool subtracts = e.op == Op::add && next->op == Op::negate;
    const Fraction own = number(subtracts ? next->arg(0) : *next);
    const bool is_alike = all.bottom == own.bottom;
    const Term left = is_alike ? all.top : own.bottom * all.top;
    const Term right = is_alike ? own.top : all.bottom * own.top;
    const Term bottom = is_alike ? all.bottom : all.bottom * own.bottom;
    if (e.op == Op::multiply) {
      all = {all.top * own.top, all.bottom * own.bottom};
    } else if (e.op == Op::add) {
      all = {subtracts ? left - right : left + right, bottom};
    } else {
      all = {choice(e.op == Op::min ? at_most(left, right) : at_most(right, left), left, right), bottom};
    }
  }
  return all;
}

/// `min` or `max` of a set.
Term Lowering::extreme_member(const Expr& e) {
  const Expr& set = e.arg(0);
  require(in_branches(Kind::exists, [&](const Visitor& add) { each(set, "s", [&](Term) { add(pool.truth(true)); }); }));
  Term found = pool.number(0);
  if (e.op == Op::min) {
    const auto is_member = [&](Term y) { found = exactly(Kind::least, {y}, member(y, set)); };
    // One without variables is the same term wherever it stands.
    const Restored outer(scope_, set.closed() ? Scope() : scope_);
    with_variable("s", is_member);
    return found;
  }
  const std::optional<Terms> listed = e.op == Op::max ? candidates(set) : std::nullopt;
  if (!listed && e.op == Op::max && vocabulary_ == Vocabulary::digits) {
    with_variable("bound", [&](Term y) {
      const auto is_within = [&](const Visitor& add) { each(set, "s", [&](Term s) { add(at_most(s, y)); }); };
      found = exactly(Kind::least, {y}, in_branches(Kind::forall, is_within));
    });
    require(exactly(Kind::exists, found->bound, found[0]));
    return found;
  }
  if (!listed) throw OutsideFragment(e, "induction has no rule for this function of such a set");
  for (const Term x : *listed) found = choice(member(x, set) & at_most(found, x), x, found);
  return found;
}

/// A `sum` or a `count`.
Lowering::Fraction Lowering::total(const Expr& e) {
  std::optional<Terms> listed = candidates(e.arg(0));
  const Term low = e.op == Op::count ? rounded_up(e.arg(1)) : Term();
  const Term high = e.op == Op::count ? rounded_up(e.arg(2)) : Term();
  if (constexpr int widest = 64;
      !listed && low && (high - low)->kind == Kind::number && (high - low)->value <= widest) {
    listed.emplace();
    for (int i = 0; i < (high - low)->value; ++i) listed->push_back(low + i);
  }
  if (!listed) throw OutsideFragment(e, "induction counts and adds only over a short list");
  with_variable("s", [&](Term x) { member(x, e.arg(0)); });  // The set must be defined even if the list is empty.
  Term sum = pool.number(0);
  for (auto x = listed->begin(); x != listed->end(); ++x) {
    Term counts = member(*x, e.arg(0));
    if (low) counts = counts & at_most(low, *x) & below(*x, high);
    for (auto earlier = listed->begin(); earlier != x; ++earlier) counts = counts & ~equal(*earlier, *x);
    const auto summand = [&] { return with(e, *x, [&] { return integer(e.arg(1)); }); };
    sum = sum + choice(counts, low ? pool.number(1) : given(counts, summand), pool.number(0));
  }
  return whole(sum);
}

Lowering::Fraction Lowering::number(const Expr& e) {
  switch (e.op) {
    case Op::named: return number(e.arg(0));
    case Op::literal: return {pool.number(e.value.numerator()), pool.number(e.value.denominator())};
    case Op::variable: return whole(scope_.values.at(e.index));
    case Op::parameter:
      if (const Term* constant = std::get_if<Term>(&parameters.at(e.index))) return whole(*constant);
      break;
    case Op::floor: return whole(rounded_down(e.arg(0)));
    case Op::ceil: return whole(rounded_up(e.arg(0)));
    case Op::negate:
    case Op::abs:
    case Op::nonnegative: {
      const auto [top, bottom] = number(e.arg(0));
      if (e.op == Op::nonnegative) require(at_least(top, 0));
      return {e.op == Op::negate ? -top : e.op == Op::abs ? choice(at_least(top, 0), top, -top) : top, bottom};
    }
    case Op::condition: {
      const Term test = formula(e.arg(0));
      const Fraction yes = given(test, [&] { return number(e.arg(1)); });
      const Fraction no = given(~test, [&] { return number(e.arg(2)); });
      if (yes.bottom->kind != Kind::number || no.bottom->kind != Kind::number || yes.bottom == no.bottom)
        return {choice(test, yes.top, no.top), choice(test, yes.bottom, no.bottom)};
      if (yes.bottom->value <= 0 || no.bottom->value <= 0) break;
      return {choice(test, no.bottom * yes.top, yes.bottom * no.top), yes.bottom * no.bottom};
    }
    case Op::divide:
    case Op::mod: {
      const Fraction top = number(e.arg(0));
      return ratio(e, top, number(e.arg(1)));
    }
    case Op::power: return raised(e);
    case Op::floor_sqrt: {
      if (vocabulary_ != Vocabulary::digits) break;
      const auto [top, bottom] = number(e.arg(0));
      require(at_least(top, 0));
      return whole(pool.apply(symbol(Symbol::Kind::floor_sqrt, "floor_sqrt"), {top * bottom}) / bottom);
    }
    case Op::factorial: return whole(pool.apply(symbol(Symbol::Kind::factorial, "factorial"), {natural(e.arg(0))}));
    case Op::fibonacci: return whole(pool.apply(symbol(Symbol::Kind::fibonacci, "fibonacci"), {natural(e.arg(0))}));
    case Op::add:
    case Op::multiply:
    case Op::bit_xor:
    case Op::min:
    case Op::max:
    case Op::gcd: return e.arg(0).type == lang::Type::set ? whole(extreme_member(e)) : folded(e);
    case Op::sum:
    case Op::count: return total(e);
    case Op::nim_value: {
      Terms coordinates;
      for (const Expr* coordinate : std::span(e.args).subspan(1)) coordinates.push_back(integer(*coordinate));
      return whole(nim_value(e.arg(0), std::move(coordinates)));
    }
    case Op::period:
    case Op::preperiod:
    case Op::saltus:
    case Op::outcome_period:
    case Op::outcome_preperiod: return whole(least_period(e));
    default: break;
  }
  throw OutsideFragment(e, "induction has no rule for it");
}

}  // namespace nimprove::induction
