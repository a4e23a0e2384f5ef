// Encodes numbers as fractions of polynomials, and records the conditions under which they are defined.
#include "verify/logic/encoder.hpp"

namespace nimprove::logic {
namespace {

using lang::Op;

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

}  // namespace

Fraction Encoder::term(const Expr& e) {
  if (e.op == Op::literal) return {e.value.numerator(), e.value.denominator()};
  if (e.op == Op::parameter) return {parameters_[e.index]};
  if (e.op == Op::variable) return {variables_.at(e.index)};
  NIMPROVE_ASSERT(e.type == lang::Type::number, "only a number is encoded as a fraction");
  const std::pair key(&e, context_of(e));
  auto known = terms_.find(key);
  try {
    if (known == terms_.end()) known = terms_.emplace(key, collect([&] { return compute_term(e); })).first;
  } catch (const TooComplex& error) {
    throw OutsideFragment(e, error.what());
  } catch (const lang::NumberTooLarge& error) {
    throw OutsideFragment(e, error.what());
  }
  require(known->second.defined);
  return known->second.value;
}

Fraction Encoder::compute_term(const Expr& e) {
  switch (e.op) {
    case Op::named: return term(e.arg(0));
    case Op::negate: return -term(e.arg(0));
    case Op::floor: return {floor(term(e.arg(0)))};
    case Op::ceil: return {ceil(term(e.arg(0)))};
    case Op::abs: {
      const Fraction value = term(e.arg(0));
      return choose(is_nonnegative(value), value, -value);
    }
    case Op::condition: {
      const Formula test = formula(e.arg(0));
      if (test.is(true) || test.is(false)) return term(e.arg(test.is(true) ? 1 : 2));
      const Fraction yes = guarded(test, [&] { return term(e.arg(1)); });
      return choose(test, yes, guarded(!test, [&] { return term(e.arg(2)); }));
    }
    case Op::divide:
    case Op::mod: {
      const Fraction top = term(e.arg(0));
      return e.op == Op::divide ? quotient(top, term(e.arg(1))) : remainder(top, term(e.arg(1)));
    }
    case Op::power: return power(e);
    case Op::factorial: {
      const auto n = integer(e.arg(0)).constant();
      if (!n || *n < 0) throw OutsideFragment(e, "the argument of 'factorial' must be a fixed natural number");
      return {lang::factorial(*n)};
    }
    case Op::add:
    case Op::multiply:
    case Op::bit_xor:
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: {
      if (e.arg(0).type == lang::Type::set) return fold_set(e);
      std::vector<Fraction> operands;
      for (const Expr* arg : e.args) operands.push_back(term(*arg));
      return fold(e, operands);
    }
    case Op::sum: return sum(e);
    case Op::count:
    case Op::density: return count(e);
    case Op::nim_value: {
      const SymbolicGame game = rules(e.arg(0));
      const Poly heap = integer(e.arg(1));
      if (!ending_of(game.convention).has_negative_heaps) require(problem_.nonnegative(heap));
      return {nim_value(game, heap)};
    }
    case Op::remoteness: throw OutsideFragment(e, "there is no rule for remoteness");
    default: return {least_period(e)};
  }
}

Poly Encoder::integer(const Fraction& value) {
  const Division division = problem_.divide(value.top, value.bottom);
  require(equal(division.remainder, 0));
  return division.quotient;
}

Formula Encoder::is_nonnegative(const Fraction& value) {
  const Formula positive = problem_.nonnegative(value.bottom);
  return (positive & problem_.nonnegative(value.top)) | ((!positive) & at_most(value.top, 0));
}

Formula Encoder::in_order(const Fraction& low, const Fraction& high) { return is_nonnegative(high + -low); }

Fraction Encoder::quotient(const Fraction& top, const Fraction& bottom) {
  require(!equal(bottom.top, 0));
  return fraction(top.top * bottom.bottom, top.bottom * bottom.top);
}

Fraction Encoder::remainder(const Fraction& top, const Fraction& bottom) {
  require(!in_order(bottom, {0}));
  return fraction(problem_.divide(top.top * bottom.bottom, top.bottom * bottom.top).remainder,
                  top.bottom * bottom.bottom);
}

Fraction Encoder::choose(const Formula& test, const Fraction& yes, const Fraction& no) {
  // Only a constant can be the common denominator: any other may be 0 in the branch that is not taken.
  if (!yes.bottom.constant() || !no.bottom.constant()) {
    return {problem_.choose(test, yes.top, no.top), problem_.choose(test, yes.bottom, no.bottom)};
  }
  const Number common = lcm(*yes.bottom.constant(), *no.bottom.constant());
  return {problem_.choose(test, yes.top * (common / *yes.bottom.constant()), no.top * (common / *no.bottom.constant())),
          common};
}

Fraction Encoder::power(const Expr& e) {
  const Fraction base = term(e.arg(0));
  const Poly times = integer(e.arg(1));
  if (base.top == -1 && base.bottom == 1) return {1 - 2 * problem_.divide(times, 2).remainder};
  const auto exponent = times.constant();
  if (!exponent) throw OutsideFragment(e, "an exponent must be a fixed number");
  Fraction result{1};
  if (base.top.constant() && base.bottom.constant()) {
    result = {lang::power(*base.top.constant(), abs(*exponent)), lang::power(*base.bottom.constant(), abs(*exponent))};
  } else {
    for (Number i = 0; i < abs(*exponent); i += 1) result = result * base;
  }
  return *exponent < 0 ? quotient({1}, result) : result;
}

/// `min`, `max`, `gcd` or `lcm` of a set, which drops its negative members.
Fraction Encoder::fold_set(const Expr& e) {
  const auto members = candidates(e.arg(0), true);
  if (!members || members->empty()) throw OutsideFragment(e, "the set must be a list of numbers");
  std::vector<Fraction> written;
  std::vector<Formula> present;
  for (const Poly& member : *members) {
    written.push_back({member});
    present.push_back(problem_.nonnegative(member));
  }
  Fraction plain = fold(e, written);
  if (e.op == Op::min || e.op == Op::max) require(any_of(present));
  if (e.op == Op::max || all_of(present).is(true)) return plain;

  // In the place of a dropped member stands one that changes nothing.
  Fraction neutral{e.op == Op::lcm ? 1 : 0};
  for (std::size_t i = 0; i < written.size() && e.op == Op::min; ++i) neutral = choose(present[i], written[i], neutral);
  std::vector<Fraction> kept;
  for (std::size_t i = 0; i < written.size(); ++i) kept.push_back(choose(present[i], written[i], neutral));
  return choose(all_of(present), plain, fold(e, kept));
}

Fraction Encoder::fold(const Expr& e, const std::vector<Fraction>& operands) {
  Fraction total = operands[0];
  if (e.op == Op::gcd || e.op == Op::lcm) total = {problem_.magnitude(integer(total))};
  for (std::size_t i = 1; i < operands.size(); ++i) {
    const Fraction& next = operands[i];
    if (e.op == Op::add || e.op == Op::multiply) {
      total = e.op == Op::add ? total + next : total * next;
    } else if (e.op == Op::min || e.op == Op::max) {
      total = choose(e.op == Op::min ? in_order(total, next) : in_order(next, total), total, next);
    } else if (e.op == Op::gcd) {
      total = {problem_.gcd(total.top, integer(next))};
    } else if (e.op == Op::lcm) {
      // If the gcd is 0 then so are both numbers, and so is this product.
      const Poly other = problem_.magnitude(integer(next));
      total = {total.top * floor({other, problem_.gcd(total.top, other)})};
    } else {
      const auto left = integer(total).constant();
      const auto right = integer(next).constant();
      if (!(left >= 0 && right >= 0)) throw OutsideFragment(e, "the arguments of 'xor' must be fixed natural numbers");
      total = {bit_xor(*left, *right)};
    }
  }
  return total;
}

Fraction Encoder::sum(const Expr& e) {
  const auto members = candidates(e.arg(0));
  if (!members) throw OutsideFragment(e, "a sum must run over a list of numbers");
  Fraction total{0};
  for (auto next = members->begin(); next != members->end(); ++next) {
    Formula counts = member(e.arg(0), *next);
    for (auto earlier = members->begin(); earlier != next; ++earlier) counts = counts & !equal(*earlier, *next);
    total =
        total + choose(counts, guarded(counts, [&] { return with(e, *next, [&] { return term(e.arg(1)); }); }), {0});
  }
  return total;
}

}  // namespace nimprove::logic
