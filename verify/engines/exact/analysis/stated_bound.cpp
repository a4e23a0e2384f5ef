// Reads the bound that a formula puts on its own variable.
#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

/// Whether a set or a game has no formula or term that is evaluated only when a member or a heap is asked for.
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

    if (e.type == Type::game) return evaluator.game(e)->move_set() || is_plain(e);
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

std::optional<Number> last_solution(Evaluator& evaluator, const Expr& binder, bool wanted) {
  const Expr& body = lang::meaning(binder.arg(1));
  if (body.op != Op::implies && !wanted) return std::nullopt;
  const std::vector<const Expr*> conjuncts = lang::conjuncts(wanted ? body : body.arg(0));
  const auto bounds = std::ranges::find_if(conjuncts, [&](const Expr* e) { return upper_bound_in(*e, binder.index); });
  const auto total = [&](const Expr* e) { return is_total(evaluator, *e, binder.index); };
  try {
    if (bounds == conjuncts.end() || !std::all_of(conjuncts.begin(), bounds, total)) return std::nullopt;
    return floor(evaluator.number(*upper_bound_in(**bounds, binder.index)));
  } catch (const Undefined&) {
    return std::nullopt;  // The formula may never reach that part.
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

}  // namespace nimprove::exact
