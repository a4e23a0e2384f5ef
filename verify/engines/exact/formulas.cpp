// The exact evaluator's formulas. A quantifier, or a formula about all heaps, becomes the set of the points where it
// fails, and is true if that set is empty.
#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::exact {
namespace {

/// The heaps that fail a test on the sets that hold them.
template <class Test>
SetPtr failing(
    const std::vector<SetPtr>& sets, const Test& passes,
    const std::function<Periodicity()>& more = [] { return Periodicity(); }) {
  const auto fails = [sets, passes](const Number& x) {
    std::size_t holders = 0;
    std::size_t last_holder = 0;
    for (std::size_t i = 0; i < sets.size(); ++i) {
      if (!sets[i]->contains(x)) continue;
      ++holders;
      last_holder = i;
    }
    return !passes(x, holders, last_holder);
  };
  return filtered(set_of_ranges({{0, std::nullopt}}), fails,
                  [sets, more] { return united(sets)->periodicity().with(more()); });
}

/// The positions at which two words differ; past the end of one of two finite words, they do.
SetPtr differences(const WordPtr& left, const WordPtr& right) {
  std::optional<Number> last;
  if (right->length) last = std::max(*right->length, left->length.value_or(0)) - 1;
  const auto differ = [left, right](const Number& x) {
    return (left->length && x >= *left->length) || (right->length && x >= *right->length) ||
           left->at(x) != right->at(x);
  };
  return filtered(set_of_ranges({{0, last}}), differ, [left, right, last] {
    if (last) return Periodicity{*last + 1, 1};
    return left->periodicity().with(right->periodicity());
  });
}

}  // namespace

bool Evaluator::compute_formula(const Expr& e) {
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
      const Number divisor = number(e.arg(0));
      const Number multiple = number(e.arg(1));
      return divisor == 0 ? multiple == 0 : mod(multiple, divisor) == 0;
    }
    case Op::member: {
      const Number x = number(e.arg(0));
      if (e.arg(1).op != Op::interval) return set(e.arg(1))->has(x);
      const Range ends = number_range(e.arg(1));  // A sweep tests its ranges at every instance, so no set is built.
      return x.sign() >= 0 && x.is_integer() && ends.low <= x && x <= *ends.high;
    }
    case Op::forall: return !least_member(*solutions(e, false), budget_);
    case Op::exists: return least_member(*solutions(e, true), budget_).has_value();
    default: return lang::is_comparison(e.op) ? comparison(e) : !least_member(*violations(e), budget_);
  }
}

bool Evaluator::comparison(const Expr& e) {
  const Number left = number(e.arg(0));
  const auto order = left <=> number(e.arg(1));
  switch (e.op) {
    case Op::equal: return std::is_eq(order);
    case Op::not_equal: return std::is_neq(order);
    case Op::less: return std::is_lt(order);
    case Op::less_equal: return std::is_lteq(order);
    case Op::greater: return std::is_gt(order);
    default: return std::is_gteq(order);
  }
}

SetPtr Evaluator::solutions(const Expr& binder, bool wanted) {
  const Closure closure(*this, binder);
  const auto test = [this, &binder, wanted, closure](const Number& x) {
    return closure([&] {
      const Binding binding(*this, binder.index, x);
      return formula(binder.arg(1)) == wanted;
    });
  };
  const auto periodicity = [this, &binder, closure] {
    return closure([&] { return shape_of(*this, binder.arg(1), binder.index).periodicity; });
  };
  SetPtr domain = set(binder.arg(0));
  if (const auto range = solution_range(*this, binder, wanted))
    domain = intersected(set_of_ranges({{range->low, range->high}}), domain);
  return filtered(std::move(domain), test, periodicity);
}

SetPtr Evaluator::violations(const Expr& e) {
  if (e.op == Op::word_equal || e.op == Op::starts_with) {
    const WordPtr left = e.op == Op::word_equal ? word(e.arg(0)) : sequence(e.arg(0));
    return differences(left, word(e.arg(1)));
  }
  const WordPtr values = e.op == Op::classes ? sequence(e.arg(0)) : nullptr;
  std::vector<SetPtr> sets;
  for (std::size_t i = values ? 1 : 0; i < e.args.size(); ++i) sets.push_back(set(e.arg(i)));
  switch (e.op) {
    case Op::set_equal: return united({without(sets[0], sets[1]), without(sets[1], sets[0])});
    case Op::subset: return without(sets[0], sets[1]);
    case Op::disjoint:
      if (sets.size() == 2) return intersected(sets[0], sets[1]);
      return intersected(united(sets),
                         failing(sets, [](const Number&, std::size_t holders, std::size_t) { return holders <= 1; }));
    case Op::partition:
      return failing(sets, [](const Number&, std::size_t holders, std::size_t) { return holders == 1; });
    default:
      return failing(
          sets,
          [values](const Number& x, std::size_t holders, std::size_t last) {
            return holders == 1 && last == values->at(x);
          },
          values->periodicity);
  }
}

}  // namespace nimprove::exact
