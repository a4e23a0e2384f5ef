// The formulas of a case. A quantifier, or a formula about every heap, is a walk to its first failure.
#include <algorithm>

#include "verify/engines/words/evaluation/case_evaluator.hpp"

namespace nimprove::words {

using lang::Op;

bool CaseEvaluator::formula(const Expr& e) {
  return is_worth_remembering(e) ? !remembered(e).top.is_zero() : compute_formula(e);
}

bool CaseEvaluator::compute_formula(const Expr& e) {
  const auto holds = [this](const Expr* arg) { return formula(*arg); };
  switch (e.op) {
    case Op::named: return formula(e.arg(0));
    case Op::condition: return formula(e.arg(formula(e.arg(0)) ? 1 : 2));
    case Op::truth: return true;
    case Op::falsity: return false;
    case Op::negation: return !formula(e.arg(0));
    case Op::conjunction: return std::all_of(e.args.begin(), e.args.end(), holds);
    case Op::disjunction: return std::any_of(e.args.begin(), e.args.end(), holds);
    case Op::implies: return !formula(e.arg(0)) || formula(e.arg(1));
    case Op::iff: {
      const bool left = formula(e.arg(0));
      return left == formula(e.arg(1));
    }
    case Op::divides: {
      const Fraction divisor = number(e.arg(0));
      const Fraction multiple = number(e.arg(1));
      if (conditions_.equal(divisor.top, 0)) return conditions_.equal(multiple.top, 0);
      return as_integer(quotient(multiple, divisor), e.args[1]).has_value();
    }
    case Op::member: {
      const std::optional<Polynomial> x = as_integer(number(e.arg(0)), e.args[0]);
      if (x && !conditions_.less(*x, 0)) return contains(e.arg(1), *x);
      cover(e.arg(1));  // It must be defined.
      return false;
    }
    case Op::forall: return !first_solution(e, false);
    case Op::exists: return first_solution(e, true).has_value();
    default: return lang::is_comparison(e.op) ? comparison(e) : !first_violation(e);
  }
}

bool CaseEvaluator::comparison(const Expr& e) {
  const Fraction left = number(e.arg(0));
  const Fraction right = number(e.arg(1));
  switch (e.op) {
    case Op::less: return less(left, right);
    case Op::greater: return less(right, left);
    case Op::less_equal: return !less(right, left);
    case Op::greater_equal: return !less(left, right);
    default: return conditions_.equal(left.top * right.bottom, right.top * left.bottom) == (e.op == Op::equal);
  }
}

std::optional<Polynomial> CaseEvaluator::first_solution(const Expr& binder, bool wanted) {
  const auto goes_on = [&](const Polynomial& x) {
    const Binding binding(*this, binder.index, x);
    return formula(binder.arg(1)) == wanted ? std::nullopt : std::optional(Polynomial());
  };
  return visit_members(binder.arg(0), goes_on).failure;
}

std::optional<Polynomial> CaseEvaluator::first_violation(const Expr& e) {
  if (e.op == Op::word_equal || e.op == Op::starts_with) return first_difference_of_words(e);
  NIMPROVE_ASSERT(lang::is_about_heaps(e.op), "every other formula has its own rule");
  const auto sets = std::span(e.args).subspan(e.op == Op::classes ? 1 : 0);
  std::vector<Run> heaps;
  for (const Expr* set : sets) std::ranges::move(cover(*set), std::back_inserter(heaps));
  if (e.op == Op::partition || e.op == Op::classes) heaps = {{0, std::nullopt}};
  const auto passes = [&](const Polynomial& x) {
    std::size_t holders = 0;
    std::size_t last_holder = 0;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      if (!contains(*sets[i], x)) continue;
      ++holders;
      last_holder = i;
    }
    switch (e.op) {
      case Op::set_equal: return holders != 1;
      case Op::subset: return holders == 0 || last_holder == 1;
      case Op::disjoint: return holders <= 1;
      case Op::partition: return holders == 1;
      default: return holders == 1 && conditions_.equal(value(e.arg(0), solver::ValueKind::nim, x), last_holder);
    }
  };
  const auto goes_on = [&](const Polynomial& x) { return passes(x) ? std::optional(Polynomial()) : std::nullopt; };
  return visit(std::move(heaps), goes_on).failure;
}

}  // namespace nimprove::words
