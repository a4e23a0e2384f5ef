// Lowers numbers to fractions of polynomials.
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// Cancels what evidently cancels. This keeps the value wherever `bottom` is not 0.
Fraction fraction(const Poly& top, const Poly& bottom) {
  if (bottom == 1 || bottom.is_zero()) return {top, 1};
  if (auto whole = divide_exactly(top, bottom)) return {std::move(*whole), 1};
  const Poly shared = common_factor(top, bottom) * bottom.terms().rbegin()->second.sign();
  return {*divide_exactly(top, shared), *divide_exactly(bottom, shared)};
}

Fraction operator+(const Fraction& a, const Fraction& b) {
  if (a.bottom == b.bottom) return fraction(a.top + b.top, a.bottom);
  return fraction(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
}
Fraction operator-(const Fraction& a) { return {-a.top, a.bottom}; }
Fraction operator*(const Fraction& a, const Fraction& b) { return fraction(a.top * b.top, a.bottom * b.bottom); }

Formula is_nonnegative(Context& c, const Fraction& value) {
  const Formula positive = c.problem.nonnegative(value.bottom);
  return (positive & c.problem.nonnegative(value.top)) | ((!positive) & at_most(value.top, 0));
}

Fraction quotient(Context& c, const Fraction& top, const Fraction& bottom) {
  c.require(!equal(bottom.top, 0));
  return fraction(top.top * bottom.bottom, top.bottom * bottom.top);
}

Fraction remainder(Context& c, const Fraction& top, const Fraction& bottom) {
  c.require(!in_order(c, bottom, {0}));
  return fraction(c.problem.divide(top.top * bottom.bottom, top.bottom * bottom.top).remainder,
                  top.bottom * bottom.bottom);
}

Fraction choose(Context& c, const Formula& test, const Fraction& yes, const Fraction& no) {
  // Only a constant can be the common denominator: any other may be 0 in the branch that is not taken.
  if (!yes.bottom.constant() || !no.bottom.constant()) {
    return {c.problem.choose(test, yes.top, no.top), c.problem.choose(test, yes.bottom, no.bottom)};
  }
  const Number common = lcm(*yes.bottom.constant(), *no.bottom.constant());
  return {
      c.problem.choose(test, yes.top * (common / *yes.bottom.constant()), no.top * (common / *no.bottom.constant())),
      common};
}

/// For an operand of `e` that must be one natural number.
Number fixed(Context& c, const Expr& e, const Fraction& value, std::string_view otherwise) {
  const std::optional<Number> n = integer(c, value).constant();
  if (!n || *n < 0) throw OutsideFragment(e, otherwise);
  return *n;
}

Fraction power(Context& c, const Expr& e) {
  const Fraction base = term(c, e.arg(0));
  const Poly times = integer(c, e.arg(1));
  if (base.top == -1 && base.bottom == 1) return {1 - 2 * c.problem.divide(times, 2).remainder};
  const auto exponent = times.constant();
  if (!exponent) throw OutsideFragment(e, "an exponent must be a fixed number");
  Fraction result{1};
  if (base.top.constant() && base.bottom.constant()) {
    result = {nimprove::power(*base.top.constant(), abs(*exponent)),
              nimprove::power(*base.bottom.constant(), abs(*exponent))};
  } else {
    for (Number i = 0; i < abs(*exponent); i += 1) result = result * base;
  }
  return *exponent < 0 ? quotient(c, {1}, result) : result;
}

Fraction fold(Context& c, const Expr& e, const std::vector<Fraction>& operands) {
  Fraction total = operands[0];
  if (e.op == Op::gcd || e.op == Op::lcm) total = {c.problem.magnitude(integer(c, total))};
  for (std::size_t i = 1; i < operands.size(); ++i) {
    const Fraction& next = operands[i];
    if (e.op == Op::add || e.op == Op::multiply) {
      total = e.op == Op::add ? total + next : total * next;
    } else if (e.op == Op::min || e.op == Op::max) {
      total = choose(c, e.op == Op::min ? in_order(c, total, next) : in_order(c, next, total), total, next);
    } else if (e.op == Op::gcd) {
      total = {c.problem.gcd(total.top, integer(c, next))};
    } else if (e.op == Op::lcm) {
      // If the gcd is 0 then so are both numbers, and so is this product.
      const Poly other = c.problem.magnitude(integer(c, next));
      total = {total.top * floor(c, {other, c.problem.gcd(total.top, other)})};
    } else {
      const auto left = integer(c, total).constant();
      const auto right = integer(c, next).constant();
      if (!(left >= 0 && right >= 0)) throw OutsideFragment(e, "the arguments of 'xor' must be fixed natural numbers");
      total = {bit_xor(*left, *right)};
    }
  }
  return total;
}

/// `min`, `max`, `gcd` or `lcm` of a set, which drops its negative members.
Fraction fold_set(Context& c, const Expr& e) {
  const auto members = candidates(c, e.arg(0), true);
  if (!members || members->empty()) throw OutsideFragment(e, "the set must be a list of numbers");
  std::vector<Fraction> written;
  std::vector<Formula> present;
  for (const Poly& member : *members) {
    written.push_back({member});
    present.push_back(c.problem.nonnegative(member));
  }
  Fraction plain = fold(c, e, written);
  if (e.op == Op::min || e.op == Op::max) c.require(any_of(present));
  if (e.op == Op::max || all_of(present).is(true)) return plain;

  // In the place of a dropped member stands one that changes nothing.
  Fraction neutral{e.op == Op::lcm ? 1 : 0};
  for (std::size_t i = 0; i < written.size() && e.op == Op::min; ++i)
    neutral = choose(c, present[i], written[i], neutral);
  std::vector<Fraction> kept;
  for (std::size_t i = 0; i < written.size(); ++i) kept.push_back(choose(c, present[i], written[i], neutral));
  return choose(c, all_of(present), plain, fold(c, e, kept));
}

Fraction sum(Context& c, const Expr& e) {
  const auto members = candidates(c, e.arg(0));
  if (!members) return arithmetic::total(c, e);
  Fraction total{0};
  for (auto next = members->begin(); next != members->end(); ++next) {
    Formula counts = member(c, e.arg(0), *next);
    for (auto earlier = members->begin(); earlier != next; ++earlier) counts = counts & !equal(*earlier, *next);
    total = total + choose(c, counts,
                           c.guarded(counts, [&] { return c.with(e, *next, [&] { return term(c, e.arg(1)); }); }), {0});
  }
  return total;
}

Fraction compute_term(Context& c, const Expr& e) {
  switch (e.op) {
    case Op::named: return term(c, e.arg(0));
    case Op::negate: return -term(c, e.arg(0));
    case Op::floor: return {floor(c, term(c, e.arg(0)))};
    case Op::ceil: return {ceil(c, term(c, e.arg(0)))};
    case Op::nonnegative: {
      Fraction value = term(c, e.arg(0));
      c.require(is_nonnegative(c, value));
      return value;
    }
    case Op::abs: {
      const Fraction value = term(c, e.arg(0));
      return choose(c, is_nonnegative(c, value), value, -value);
    }
    case Op::condition: {
      const Formula test = formula(c, e.arg(0));
      if (test.is(true) || test.is(false)) return term(c, e.arg(test.is(true) ? 1 : 2));
      const Fraction yes = c.guarded(test, [&] { return term(c, e.arg(1)); });
      return choose(c, test, yes, c.guarded(!test, [&] { return term(c, e.arg(2)); }));
    }
    case Op::divide:
    case Op::mod: {
      const Fraction top = term(c, e.arg(0));
      return e.op == Op::divide ? quotient(c, top, term(c, e.arg(1))) : remainder(c, top, term(c, e.arg(1)));
    }
    case Op::power: return power(c, e);
    case Op::factorial:
      return {factorial(fixed(c, e, term(c, e.arg(0)), "the argument of 'factorial' must be a fixed natural number"))};
    case Op::fibonacci:
      return {fibonacci(fixed(c, e, term(c, e.arg(0)), "the argument of 'fibonacci' must be fixed, and not negative"))};
    case Op::floor_sqrt:
      return {floor_sqrt(fixed(c, e, {floor(c, term(c, e.arg(0)))},
                               "a rounded term with a 'sqrt' in it has an encoding only if it is one fixed number"))};
    case Op::add:
    case Op::multiply:
    case Op::bit_xor:
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: {
      if (e.arg(0).type == lang::Type::set) return fold_set(c, e);
      std::vector<Fraction> operands;
      for (const Expr* arg : e.args) operands.push_back(term(c, *arg));
      return fold(c, e, operands);
    }
    case Op::sum: return sum(c, e);
    case Op::count:
    case Op::density: return total(c, e);
    case Op::outcome_at: throw OutsideFragment(e, "there is no rule for a game on several heaps");
    case Op::nim_value: {
      const SymbolicGame game = rules(c, e.arg(0));
      return {asked_nim_value(c, game, integer(c, e.arg(1)))};
    }
    case Op::saltus: rules(c, e.arg(0)); return {0};  // Finitely many moves bound the values.
    case Op::remoteness: throw OutsideFragment(e, "there is no rule for remoteness");
    default: return {least_period(c, e)};
  }
}

}  // namespace

Fraction term(Context& c, const Expr& e) {
  if (e.op == Op::literal) return {e.value.numerator(), e.value.denominator()};
  if (e.op == Op::parameter) return {c.parameters[e.index]};
  if (e.op == Op::variable) return {c.variables.at(e.index)};
  NIMPROVE_ASSERT(e.type == lang::Type::number, "only a number is encoded as a fraction");
  return within_limits(e, [&] { return lower_once(c, e, c.values_for(e), [&] { return compute_term(c, e); }); });
}

Poly integer(Context& c, const Fraction& value) {
  const Division division = c.problem.divide(value.top, value.bottom);
  c.require(equal(division.remainder, 0));
  return division.quotient;
}

Formula in_order(Context& c, const Fraction& low, const Fraction& high) { return is_nonnegative(c, high + -low); }

}  // namespace nimprove::arithmetic
