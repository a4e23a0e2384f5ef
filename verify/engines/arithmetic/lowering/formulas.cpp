// Lowers formulas, and what a formula about every heap says of one.
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/nim_values.hpp"
#include "verify/engines/arithmetic/rules/quantifiers.hpp"

namespace nimprove::arithmetic {
namespace {

using lang::Op;

Formula connective(Context& c, const Expr& e) {
  // Each operand is reached only if those before it leave the result open.
  std::vector<Formula> open;
  Formula reached;
  for (const Expr* arg : e.args) {
    const Formula value = c.guarded(reached, [&] { return formula(c, *arg); });
    const bool goes_on_if_true = e.op == Op::conjunction || (e.op == Op::implies && open.empty());
    open.push_back(goes_on_if_true ? value : !value);
    if (open.back().is(false)) break;
    constexpr std::size_t most_guards = 64;  // Fewer guards only ask for more than is needed.
    if (open.size() <= most_guards) reached = reached & open.back();
  }
  return e.op == Op::conjunction ? all_of(open) : !all_of(open);
}

Formula comparison(Context& c, const Expr& e) {
  const Fraction left = term(c, e.arg(0));
  const Fraction right = term(c, e.arg(1));
  switch (e.op) {
    case Op::less_equal: return in_order(c, left, right);
    case Op::greater_equal: return in_order(c, right, left);
    case Op::less: return !in_order(c, right, left);
    case Op::greater: return !in_order(c, left, right);
    default: break;
  }
  const Formula same = left.bottom == right.bottom ? equal(left.top, right.top)
                                                   : equal(left.top * right.bottom, right.top * left.bottom);
  return e.op == Op::equal ? same : !same;
}

Formula compute_formula(Context& c, const Expr& e) {
  switch (e.op) {
    case Op::named: return formula(c, e.arg(0));
    case Op::truth:
    case Op::falsity: return truth(e.op == Op::truth);
    case Op::negation: return !formula(c, e.arg(0));
    case Op::iff: {
      const Formula left = formula(c, e.arg(0));
      return iff(left, formula(c, e.arg(1)));
    }
    case Op::condition: {
      const Formula test = formula(c, e.arg(0));
      const Formula yes = c.guarded(test, [&] { return formula(c, e.arg(1)); });
      return (test & yes) | ((!test) & c.guarded(!test, [&] { return formula(c, e.arg(2)); }));
    }
    case Op::conjunction:
    case Op::disjunction:
    case Op::implies: return connective(c, e);
    case Op::divides: {
      const Fraction divisor = term(c, e.arg(0));
      const Fraction multiple = term(c, e.arg(1));
      const Poly rest = c.problem.divide(multiple.top * divisor.bottom, multiple.bottom * divisor.top).remainder;
      return equal(multiple.top, 0) | ((!equal(divisor.top, 0)) & equal(rest, 0));
    }
    case Op::member: {
      const Fraction x = term(c, e.arg(0));
      const Division parts = c.problem.divide(x.top, x.bottom);
      return equal(parts.remainder, 0) & member(c, e.arg(1), parts.quotient);
    }
    case Op::exists: return !universal(c, e);
    default: return lang::is_comparison(e.op) ? comparison(c, e) : universal(c, e);
  }
}

Formula heap_instance(Context& c, const Expr& e, const Poly& heap) {
  std::vector<Formula> parts;
  if (e.op == Op::classes) {
    for (std::size_t value = 0; value < e.args.size(); ++value) parts.push_back(in_class(c, e, value, heap));
    return all_of(parts);
  }
  if (e.op == Op::word_equal || e.op == Op::starts_with) {
    const auto end = length(c, e.arg(1));
    const Formula within = end ? below(heap, *end) : truth(true);
    const auto own_end = e.op == Op::word_equal ? length(c, e.arg(0)) : std::nullopt;
    const Letter left =
        e.op == Op::word_equal ? letter(c, e.arg(0), heap) : Letter{{nim_value(c, rules(c, e.arg(0)), heap), {}}};
    for (const auto& [value, where] : letter(c, e.arg(1), heap)) {
      for (const auto& [own_value, own_where] : left)
        parts.push_back(implies(where & own_where, equal(value, own_value)));
    }
    return implies(within, all_of(parts)) & (own_end ? iff(within, below(heap, *own_end)) : truth(true));
  }
  std::vector<Formula> inside;
  for (const Expr* set : e.args) inside.push_back(member(c, *set, heap));
  if (e.op == Op::set_equal) return iff(inside[0], inside[1]);
  if (e.op == Op::subset) return implies(inside[0], inside[1]);
  Formula earlier = truth(false);
  for (const Formula& next : inside) {
    parts.push_back(!(earlier & next));
    earlier = earlier | next;
  }
  if (e.op == Op::partition) parts.push_back(earlier);
  return all_of(parts);
}

}  // namespace

Formula formula(Context& c, const Expr& e) {
  const std::pair key(&e, c.values_for(e));
  auto& formulas = c.state<Lowered<Formula>>();
  auto known = formulas.find(key);
  if (known == formulas.end()) known = formulas.emplace(key, c.collect([&] { return compute_formula(c, e); })).first;
  c.require(known->second.defined);
  return known->second.value;
}

Formula instance(Context& c, const Expr& e, const Poly& at) {
  if (!lang::binds(e.op)) return heap_instance(c, e, at);
  const Formula inside = member(c, e.arg(0), at);
  const Formula body = c.guarded(inside, [&] { return c.with(e, at, [&] { return formula(c, e.arg(1)); }); });
  return implies(inside, e.op == Op::forall ? body : !body);
}

Formula in_class(Context& c, const Expr& classes, std::size_t value, const Poly& heap) {
  const Poly actual = nim_value(c, rules(c, classes.arg(0)), heap);
  if (value + 1 == classes.args.size()) return below(actual, Number(value));
  return iff(equal(actual, Number(value)), member(c, classes.arg(value + 1), heap));
}

}  // namespace nimprove::arithmetic
