// Reads the bound that a formula puts on its own variable.
#include "verify/base/bisect.hpp"
#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

/// Whether a set has no formula or term that is evaluated only when a member is asked for.
bool is_plain(const Expr& set) {
  bool plain = true;
  lang::visit(set, [&](const Expr& e) { return plain = plain && !lang::binds(e.op); });
  return plain;
}

/// True only if no value of the variable makes it undefined. Throws Undefined if a part without the variable is.
bool is_total(Evaluator& evaluator, const Expr& e, std::uint32_t variable) {
  const auto total = [&](const Expr* arg) { return is_total(evaluator, *arg, variable); };
  const auto is_positive = [&](const Expr& n) { return !n.uses(variable) && evaluator.integer(n, "it") > 0; };
  if (!e.uses(variable)) {
    if (e.type == Type::number) evaluator.number(e);
    if (e.type == Type::formula) evaluator.formula(e);
    if (e.type == Type::set) evaluator.set(e);

    if (e.type == Type::game) return evaluator.game(e)->positions() == nullptr;
    return e.type != Type::set || is_plain(e);
  }
  switch (e.op) {
    case Op::nim_value: return total(e.args[0]) && lang::meaning(e.arg(1)).op == Op::variable;
    case Op::power:
    case Op::divide:
    case Op::mod: return is_positive(e.arg(1)) && total(e.args[0]);
    case Op::variable:
    case Op::named:
    case Op::add:
    case Op::negate:
    case Op::multiply:
    case Op::floor:
    case Op::negation:
    case Op::divides:
    case Op::member: return std::ranges::all_of(e.args, total);
    default: return lang::is_comparison(e.op) && std::ranges::all_of(e.args, total);
  }
}

/// B, if the formula is `x < B`, `x <= B` or one of those turned round.
const Expr* upper_bound_in(const Expr& formula, std::uint32_t x) {
  const bool is_below = formula.op == Op::less || formula.op == Op::less_equal;
  if (!is_below && formula.op != Op::greater && formula.op != Op::greater_equal) return nullptr;
  const Expr& small = lang::meaning(formula.arg(is_below ? 0 : 1));
  const Expr& large = formula.arg(is_below ? 1 : 0);
  return small.op == Op::variable && small.index == x && !large.uses(x) ? &large : nullptr;
}

}  // namespace

std::optional<Interval<Number>> passing_range(Evaluator& evaluator, const Expr& test, std::uint32_t variable,
                                              const Number& first) {
  if (!lang::is_comparison(test.op) || test.op == Op::not_equal ||
      test.arg(0).uses(variable) == test.arg(1).uses(variable))
    return std::nullopt;
  const std::size_t side = test.arg(0).uses(variable) ? 0 : 1;
  const bool is_below = test.op == Op::equal || (test.op == Op::less || test.op == Op::less_equal) == (side == 0);
  if (!is_below || !evidently_rising(evaluator, test.arg(side), variable, first)) return std::nullopt;
  const Number bound = evaluator.number(test.arg(1 - side));
  const auto excess = [&](const Number& value) {
    const Evaluator::Binding binding(evaluator, variable, value);
    return evaluator.number(test.arg(side)) - bound;
  };
  Number high = first;
  for (const Number far = (abs(bound) + first + 1) * INT64_MAX; excess(high) <= 0; high = 2 * high + 1) {
    if (high > far) return std::nullopt;  // The term may have a bound.
  }
  const Number low =
      test.op == Op::equal ? bisect(first, high, [&](const Number& n) { return excess(n) >= 0; }) : first;
  return Interval<Number>{low, bisect(low, high, [&](const Number& n) { return excess(n) > 0; }) - 1};
}

std::optional<Interval<Number>> solution_range(Evaluator& evaluator, const Expr& binder, bool wanted) {
  const Expr& body = lang::meaning(binder.arg(1));
  if (body.op != Op::implies && !wanted) return std::nullopt;
  const std::vector<const Expr*> conjuncts = lang::conjuncts(wanted ? body : body.arg(0));
  const auto bounds = std::ranges::find_if(conjuncts, [&](const Expr* e) { return upper_bound_in(*e, binder.index); });
  const auto total = [&](const Expr* e) { return is_total(evaluator, *e, binder.index); };
  try {
    if (bounds != conjuncts.end() && std::all_of(conjuncts.begin(), bounds, total))
      return Interval<Number>{0, floor(evaluator.number(*upper_bound_in(**bounds, binder.index)))};
    const auto equation =
        std::ranges::find_if(conjuncts, [&](const Expr* e) { return e->op == Op::equal && e->uses(binder.index); });
    if (equation == conjuncts.end() || (*equation)->uses_game || !std::all_of(conjuncts.begin(), equation, total))
      return std::nullopt;
    const SetPtr domain = evaluator.set(binder.arg(0));
    if (const std::optional<Number> end = domain->bound(); end && *end <= 64) return std::nullopt;
    return passing_range(evaluator, **equation, binder.index, domain->skip(0).value_or(0));
  } catch (const Undefined&) {
    return std::nullopt;  // The formula may never reach that part.
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

}  // namespace nimprove::exact
