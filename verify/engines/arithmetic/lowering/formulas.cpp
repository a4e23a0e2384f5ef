// Lowers formulas, what a formula about every heap says of one, and membership in a set.
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// For an `if`. `branch` lowers one of its two sides.
template <class Branch>
Formula by_cases(Context& c, const Expr& e, const Branch& branch) {
  const Formula test = formula(c, e.arg(0));
  const Formula yes = c.guarded(test, [&] { return branch(e.arg(1)); });
  return (test & yes) | ((!test) & c.guarded(!test, [&] { return branch(e.arg(2)); }));
}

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
    case Op::condition: return by_cases(c, e, [&](const Expr& side) { return formula(c, side); });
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

/// For a natural number `x`.
Formula compute_member(Context& c, const Expr& set, const Poly& x) {
  std::vector<Formula> parts;
  switch (set.op) {
    case Op::named: return member(c, set.arg(0), x);
    case Op::condition: return by_cases(c, set, [&](const Expr& side) { return member(c, side, x); });
    case Op::from: return in_order(c, term(c, set.arg(0)), {x});
    case Op::interval: {
      const Formula from = in_order(c, term(c, set.arg(0)), {x});
      return from & in_order(c, {x}, term(c, set.arg(1)));
    }
    case Op::listed:
    case Op::set_union:
      for (const Expr* arg : set.args)
        parts.push_back(arg->type == lang::Type::set ? member(c, *arg, x) : equal(x, integer(c, *arg)));
      return any_of(parts);
    case Op::intersection:
    case Op::difference: {
      const Formula left = member(c, set.arg(0), x);
      const Formula right = member(c, set.arg(1), x);
      return left & (set.op == Op::intersection ? right : !right);
    }
    case Op::shift: return member(c, set.arg(0), x - integer(c, set.arg(1)));
    case Op::where: {
      const Formula inside = member(c, set.arg(0), x);
      return inside & c.guarded(inside, [&] { return c.with(set, x, [&] { return formula(c, set.arg(1)); }); });
    }
    case Op::image: return in_image(c, set, x);
    case Op::bits:
    case Op::zeckendorf:
    case Op::library_set: throw OutsideFragment(set, "the named sets have no encoding");
    case Op::selection: throw OutsideFragment(set, "a set parameter has no encoding");
    case Op::moves:
      for (const Poly& move : rules(c, set.arg(0)).moves) parts.push_back(equal(x, move));
      return any_of(parts);
    default: break;
  }
  const Formula cold = equal(nim_value(c, rules(c, set.arg(0)), x), 0);
  return set.op == Op::cold ? cold : !cold;
}

}  // namespace

Formula formula(Context& c, const Expr& e) {
  return lower_once(c, e, c.values_for(e), [&] { return compute_formula(c, e); });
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

Formula member(Context& c, const Expr& set, const Poly& x) {
  std::vector<Poly> values = c.values_for(set);
  values.push_back(x);
  return lower_once(c, set, std::move(values), [&] { return c.problem.nonnegative(x) & compute_member(c, set, x); });
}

Formula is_value_at(Context& c, const Expr& image, const Poly& index, const Poly& x) {
  const Formula inside = member(c, image.arg(0), index);
  return inside & equal(x, term_at(c, image, index, inside));
}

std::optional<std::vector<Poly>> candidates(Context& c, const Expr& set, bool exact) {
  constexpr std::size_t most = 64;
  if (set.type == lang::Type::number) return std::vector{integer(c, set)};
  std::vector<Poly> all;
  switch (set.op) {
    case Op::named: return candidates(c, set.arg(0), exact);
    case Op::moves: return rules(c, set.arg(0)).moves;
    case Op::condition: {
      const Formula test = formula(c, set.arg(0));
      return test.is(true) || test.is(false) ? candidates(c, set.arg(test.is(true) ? 1 : 2), exact) : std::nullopt;
    }
    case Op::interval: {
      const Poly first = ceil(c, term(c, set.arg(0)));
      const auto width = (floor(c, term(c, set.arg(1))) - first).constant();
      if (!width || *width >= most) return std::nullopt;
      for (Number i = 0; i <= *width; i += 1) all.push_back(first + i);
      return all;
    }
    case Op::listed:
    case Op::set_union:
      for (const Expr* arg : set.args) {
        const auto part = candidates(c, *arg, exact);
        if (!part || all.size() + part->size() > most) return std::nullopt;
        all.insert(all.end(), part->begin(), part->end());
      }
      return all;
    case Op::image:
    case Op::shift: {
      const auto domain = candidates(c, set.arg(0), true);
      const auto natural = [&](const Poly& n) { return c.problem.nonnegative(n).is(true); };
      if (!domain || !std::ranges::all_of(*domain, natural)) return std::nullopt;
      for (const Poly& n : *domain) {
        all.push_back(set.op == Op::shift ? n + integer(c, set.arg(1))
                                          : c.with(set, n, [&] { return integer(c, set.arg(1)); }));
      }
      return all;
    }
    case Op::where:
    case Op::intersection:
    case Op::difference:
      if (exact) return std::nullopt;
      if (set.op != Op::where) member(c, set.arg(1), 0);  // The right side must be defined even if the left is empty.
      if (auto left = candidates(c, set.arg(0)); left || set.op != Op::intersection) return left;
      member(c, set.arg(0), 0);
      return candidates(c, set.arg(1));
    default: return std::nullopt;
  }
}

}  // namespace nimprove::arithmetic
