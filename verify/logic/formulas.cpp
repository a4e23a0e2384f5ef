// Formulas. A quantifier inside one is unrolled, solved, or else replaced by a flag with a witness and a few instances.
#include "verify/logic/encoder.hpp"

namespace nimprove::logic {

using lang::Op;

Formula Encoder::formula(const Expr& e) {
  const std::pair key(&e, context_of(e));
  auto known = formulas_.find(key);
  if (known == formulas_.end()) known = formulas_.emplace(key, collect([&] { return compute_formula(e); })).first;
  require(known->second.defined);
  return known->second.value;
}

Formula Encoder::compute_formula(const Expr& e) {
  switch (e.op) {
    case Op::named: return formula(e.arg(0));
    case Op::truth:
    case Op::falsity: return truth(e.op == Op::truth);
    case Op::negation: return !formula(e.arg(0));
    case Op::iff: {
      const Formula left = formula(e.arg(0));
      return iff(left, formula(e.arg(1)));
    }
    case Op::condition: {
      const Formula test = formula(e.arg(0));
      const Formula yes = guarded(test, [&] { return formula(e.arg(1)); });
      return (test & yes) | ((!test) & guarded(!test, [&] { return formula(e.arg(2)); }));
    }
    case Op::conjunction:
    case Op::disjunction:
    case Op::implies: return connective(e);
    case Op::divides: {
      const Fraction divisor = term(e.arg(0));
      const Fraction multiple = term(e.arg(1));
      const Poly rest = problem_.divide(multiple.top * divisor.bottom, multiple.bottom * divisor.top).remainder;
      return equal(multiple.top, 0) | ((!equal(divisor.top, 0)) & equal(rest, 0));
    }
    case Op::member: {
      const Fraction x = term(e.arg(0));
      const Division parts = problem_.divide(x.top, x.bottom);
      return equal(parts.remainder, 0) & member(e.arg(1), parts.quotient);
    }
    case Op::exists: return !universal(e);
    default: return lang::is_comparison(e.op) ? comparison(e) : universal(e);
  }
}

Formula Encoder::connective(const Expr& e) {
  // Each operand is reached only if those before it leave the result open.
  std::vector<Formula> open;
  Formula reached;
  for (const Expr* arg : e.args) {
    const Formula value = guarded(reached, [&] { return formula(*arg); });
    const bool goes_on_if_true = e.op == Op::conjunction || (e.op == Op::implies && open.empty());
    open.push_back(goes_on_if_true ? value : !value);
    if (open.back().is(false)) break;
    constexpr std::size_t most_guards = 64;  // Fewer guards only ask for more than is needed.
    if (open.size() <= most_guards) reached = reached & open.back();
  }
  return e.op == Op::conjunction ? all_of(open) : !all_of(open);
}

Formula Encoder::comparison(const Expr& e) {
  const Fraction left = term(e.arg(0));
  const Fraction right = term(e.arg(1));
  switch (e.op) {
    case Op::less_equal: return in_order(left, right);
    case Op::greater_equal: return in_order(right, left);
    case Op::less: return !in_order(right, left);
    case Op::greater: return !in_order(left, right);
    default: break;
  }
  const Formula same = left.bottom == right.bottom ? equal(left.top, right.top)
                                                   : equal(left.top * right.bottom, right.top * left.bottom);
  return e.op == Op::equal ? same : !same;
}

Formula Encoder::instance(const Expr& e, const Poly& at) {
  if (!lang::binds(e.op)) return heap_instance(e, at);
  const Formula inside = member(e.arg(0), at);
  const Formula body = guarded(inside, [&] { return with(e, at, [&] { return formula(e.arg(1)); }); });
  return implies(inside, e.op == Op::forall ? body : !body);
}

Formula Encoder::in_class(const Expr& classes, std::size_t value, const Poly& heap) {
  const Poly actual = nim_value(rules(classes.arg(0)), heap);
  if (value + 1 == classes.args.size()) return below(actual, Number(value));
  return iff(equal(actual, Number(value)), member(classes.arg(value + 1), heap));
}

Formula Encoder::heap_instance(const Expr& e, const Poly& heap) {
  std::vector<Formula> parts;
  if (e.op == Op::classes) {
    for (std::size_t value = 0; value < e.args.size(); ++value) parts.push_back(in_class(e, value, heap));
    return all_of(parts);
  }
  if (e.op == Op::word_equal || e.op == Op::starts_with) {
    const auto end = length(e.arg(1));
    const Formula within = end ? below(heap, *end) : truth(true);
    const auto own_end = e.op == Op::word_equal ? length(e.arg(0)) : std::nullopt;
    const Letter left =
        e.op == Op::word_equal ? letter(e.arg(0), heap) : Letter{{nim_value(rules(e.arg(0)), heap), {}}};
    for (const auto& [value, where] : letter(e.arg(1), heap)) {
      for (const auto& [own_value, own_where] : left)
        parts.push_back(implies(where & own_where, equal(value, own_value)));
    }
    return implies(within, all_of(parts)) & (own_end ? iff(within, below(heap, *own_end)) : truth(true));
  }
  std::vector<Formula> inside;
  for (const Expr* set : e.args) inside.push_back(member(*set, heap));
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

/// In `exists n: x = w(n) and ...` with w increasing, n can only be the anchor of x.
std::optional<Poly> Encoder::only_candidate(const Expr& binder) {
  if (binder.op != Op::exists) return std::nullopt;
  for (const Expr* conjunct : lang::conjuncts(binder.arg(1))) {
    if (conjunct->op != Op::equal || conjunct->arg(0).uses(binder.index) == conjunct->arg(1).uses(binder.index))
      continue;
    const std::size_t side = conjunct->arg(0).uses(binder.index) ? 0 : 1;
    const std::size_t found = bracket(binder, conjunct->arg(side));
    if (brackets_[found].growth != Growth::strict && brackets_[found].growth != Growth::strict_on_domain) continue;
    return anchor(found, collect([&] { return floor(term(conjunct->arg(1 - side))); }).value).index;
  }
  return std::nullopt;
}

/// That `instance(e, n)` holds of every natural number n.
Formula Encoder::universal(const Expr& e) {
  if (const auto members = lang::binds(e.op) ? candidates(e.arg(0)) : std::nullopt) {
    std::vector<Formula> parts;
    for (const Poly& member : *members) parts.push_back(instance(e, member));
    return all_of(parts);
  }
  const std::string name = lang::binds(e.op) ? e.text : "x";
  const auto at = [&](const Poly& point) { return collect([&] { return instance(e, point); }); };
  // It must be defined everywhere. A trial on a copy keeps the problem small where that is evident.
  if (Encoder trial = *this;
      !trial.collect([&] { return trial.instance(e, trial.fresh(name, true)); }).defined.is(true)) {
    require(at(fresh(name, true)).defined);
  }
  if (const auto candidate = only_candidate(e)) return at(*candidate).value;

  const Poly flag =
      problem_.add({"all", "above 0 if '" + e.span.brief() + (e.op == Op::exists ? "' is false" : "' is true"),
                    meaning::Opaque{}, false, true});
  const Poly witness = problem_.add({name, "a witness for " + problem_.show(flag), meaning::Opaque{}, true, true});
  problem_.define(above(flag, 0) | !at(witness).value);
  outline_.note(fmt::format("'{}' is used at a few values of its variable.", e.span.brief()));
  witnesses_.push_back(witness);
  universals_.push_back({&e, variables_, flag});
  doubt_ = OutsideFragment(e, "an inner quantifier over infinitely many values is tried at a few of them only").what();
  return above(flag, 0);
}

void Encoder::instantiate_universals() {
  constexpr std::size_t most_points = 6;
  std::set<Poly> shared(witnesses_.begin(),
                        witnesses_.begin() + static_cast<std::ptrdiff_t>(std::min(witnesses_.size(), most_points)));
  shared.insert(0);
  for (const Universal& universal : std::exchange(universals_, {})) {
    const Expr& e = *universal.formula;
    const auto outer = std::exchange(variables_, universal.variables);
    std::set<Poly> points = shared;
    if (lang::binds(e.op) && (e.arg(0).op == Op::interval || e.arg(0).op == Op::from)) {
      for (const Expr* end : e.arg(0).args) points.insert(collect([&] { return floor(term(*end)); }).value);
    }
    for (const Poly& point : points) {
      problem_.define(implies(above(universal.flag, 0) & problem_.nonnegative(point),
                              collect([&] { return instance(e, point); }).value));
    }
    variables_ = outer;
  }
}

}  // namespace nimprove::logic
