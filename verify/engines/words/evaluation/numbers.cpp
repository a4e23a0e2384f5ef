// The numbers of a case, and the memory of the values that depend on no variable.
#include <algorithm>
#include <utility>

#include "verify/engines/words/evaluation/case_evaluator.hpp"

namespace nimprove::words {
namespace {

using lang::Op;

/// Whether a term moves with its variables, rather than in jumps. It only guides the walks.
bool slides(const Expr& e) {
  if (e.closed() || e.type != lang::Type::number) return false;
  constexpr std::array jumping{Op::floor, Op::ceil, Op::nim_value, Op::count, Op::sum};
  if (std::ranges::count(jumping, e.op) > 0) return false;
  return e.op == Op::variable || std::ranges::any_of(e.args, [](const Expr* arg) { return slides(*arg); });
}

}  // namespace

GivesUp beyond_words(const Expr& e) { return GivesUp{"'" + e.span.brief() + "' is no polynomial on any case"}; }
GivesUp undefined(const Expr& e) { return GivesUp{"'" + e.span.brief() + "' may be undefined"}; }

const Fraction& CaseEvaluator::remembered(const Expr& e) {
  if (!memos_.contains(e.id)) {
    Fraction value;
    once([&] { value = e.type == lang::Type::number ? compute_number(e) : Fraction{compute_formula(e) ? 1 : 0}; });
    memos_.emplace(e.id, std::move(value));
  }
  return memos_.at(e.id);
}

Fraction CaseEvaluator::number(const Expr& e) {
  conditions_.spend();
  switch (e.op) {
    case Op::literal: return {e.value};
    case Op::parameter: return {parameters_[e.index]};
    case Op::variable: return {value_of(e.index)};
    default: return is_worth_remembering(e) ? remembered(e) : compute_number(e);
  }
}

Polynomial CaseEvaluator::integer(const Expr& e) {
  std::optional<Polynomial> whole = as_integer(number(e));
  if (!whole) throw undefined(e);
  return std::move(*whole);
}

std::optional<Polynomial> CaseEvaluator::as_integer(const Fraction& value, const Expr* written) {
  if (value.bottom == 1 && value.top.denominator() == 1) return value.top;
  Polynomial whole = floor(value, written != nullptr && slides(*written));
  return less({whole}, value) ? std::nullopt : std::optional(std::move(whole));
}

Fraction CaseEvaluator::compute_number(const Expr& e) {
  switch (e.op) {
    case Op::named: return number(e.arg(0));
    case Op::condition: return number(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::negate: return -number(e.arg(0));
    case Op::nonnegative: {
      Fraction value = number(e.arg(0));
      if (conditions_.less(value.top, 0)) throw undefined(e);
      return value;
    }
    case Op::abs: {
      const Fraction value = number(e.arg(0));
      return conditions_.less(value.top, 0) ? -value : value;
    }
    case Op::add:
    case Op::multiply: {
      Fraction total = number(e.arg(0));
      for (std::size_t i = 1; i < e.args.size(); ++i)
        total = e.op == Op::add ? total + number(e.arg(i)) : total * number(e.arg(i));
      return total;
    }
    case Op::divide:
    case Op::mod: {
      const Fraction top = number(e.arg(0));
      const Fraction bottom = number(e.arg(1));
      if (e.op == Op::mod ? !conditions_.less(0, bottom.top) : conditions_.equal(bottom.top, 0)) throw undefined(e);
      if (e.op == Op::divide) return quotient(top, bottom);
      return top + bottom * Fraction{-floor(quotient(top, bottom), slides(e.arg(0)))};
    }
    case Op::floor: return {floor(number(e.arg(0)), slides(e.arg(0)))};
    case Op::ceil: return {-floor(-number(e.arg(0)))};
    case Op::power: {
      const Fraction base = number(e.arg(0));
      if (std::optional<Fraction> power = raised(base, integer(e.arg(1)))) return std::move(*power);
      throw beyond_words(e);
    }
    case Op::min:
    case Op::max:
    case Op::gcd:
    case Op::lcm: return fold(e);
    case Op::sum:
    case Op::count:
    case Op::density: return about_set(e);
    case Op::nim_value:
    case Op::period:
    case Op::preperiod:
    case Op::saltus:
    case Op::outcome_period:
    case Op::outcome_preperiod: return {about_game(e)};
    default: throw beyond_words(e);
  }
}

Fraction CaseEvaluator::fold(const Expr& e) {
  const bool orders = e.op == Op::min || e.op == Op::max;
  std::vector<Fraction> values;
  if (e.arg(0).type == lang::Type::number) {
    for (const Expr* arg : e.args) values.push_back(orders ? number(*arg) : Fraction{integer(*arg)});
  } else if (e.op == Op::min) {
    if (auto least = visit_members(e.arg(0), [](const Polynomial&) { return std::nullopt; }).failure)
      values.push_back({std::move(*least)});
  } else {
    for (Polynomial& member : members(e.arg(0))) values.push_back({std::move(member)});
  }
  if (orders && values.empty()) throw undefined(e);
  Fraction total = orders ? values.front() : Fraction{e.op == Op::lcm ? 1 : 0};
  for (const Fraction& value : values) {
    if (orders) {
      if (e.op == Op::min ? less(value, total) : less(total, value)) total = value;
    } else if (e.op == Op::gcd) {
      total.top = gcd(total.top, value.top).value;
    } else if (const Polynomial common = gcd(total.top, value.top).value; conditions_.less(0, common)) {
      total.top = conditions_.floor(total.top, common) * gcd(value.top, 0).value;
    }
  }
  return total;
}

Fraction CaseEvaluator::about_set(const Expr& e) {
  if (e.op == Op::sum) {
    if (!std::ranges::all_of(cover(e.arg(0)), [](const Run& range) { return range.end.has_value(); }))
      throw beyond_words(e);
    const auto term = [&](const Polynomial& member) {
      const Binding binding(*this, e.index, member);
      Fraction value = number(e.arg(1));
      if (value.bottom != 1) throw beyond_words(e);
      return std::move(value.top);
    };
    return {visit_members(e.arg(0), term).total};
  }
  cover(e.arg(0));  // It must be defined, even if nothing is counted.
  const auto indicator = [&](const Polynomial& x) { return Polynomial(contains(e.arg(0), x) ? 1 : 0); };
  if (e.op == Op::count) {
    Polynomial first = -floor(-number(e.arg(1)));
    return {visit({{std::move(first), -floor(-number(e.arg(2)))}}, indicator).total};
  }
  const auto steady = visit({{0, std::nullopt}}, indicator).steady;
  if (!steady || has_index(steady->second.support())) throw beyond_words(e);
  return quotient({steady->second}, {steady->first});
}

}  // namespace nimprove::words
