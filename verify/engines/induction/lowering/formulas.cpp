// Lowers formulas, and keeps the scope under which each need is stated.
#include "solver/invariant.hpp"
#include "verify/engines/induction/lowering/lowering.hpp"

namespace nimprove::induction {

Lowering::Lowering(std::span<const lang::Parameter> declared, Vocabulary vocabulary)
    : declared_(declared), vocabulary_(vocabulary) {
  for (const lang::Parameter& each : declared) {
    if (each.set == nullptr) parameters.emplace_back(pool.constant(each.name));
    if (each.set != nullptr) parameters.emplace_back(Symbol{Symbol::Kind::set_parameter, each.name});
  }
}

Lowered Lowering::with_needs(std::optional<SetValue> replaced, const std::function<Term()>& work) {
  NIMPROVE_ASSERT(!replaced || replaced->set->closed(), "a set without variables takes the place of the parameter");
  if (replaced && mentions_parameter(*replaced->set, replaced->parameter))
    throw OutsideFragment(*replaced->set, "this set cannot take the place of a parameter that it mentions");
  replaced_ = replaced;
  needs_.clear();
  lowered_games_.clear();
  work_ = 0;
  const Term value = work();
  return {value, needs_};
}

Lowered Lowering::lower(const Expr& e, std::optional<SetValue> replaced) {
  return arithmetic::within_limits(e, [&] { return with_needs(replaced, [&] { return formula(e); }); });
}

Lowered Lowering::lower_at(const Expr& e, const Values& values) {
  const Restored outer(scope_, {{}, {}, values});
  return lower(e);
}

std::pair<Term, Term> Lowering::exceptions(const Expr& e, const Values& values) {
  const Term x = pool.variable("x", 0);
  const Restored outer(scope_, {{x}, {}, values});
  const auto is_exception = [&] {
    if (e.is_any({Op::word_equal, Op::starts_with})) return ~about_words(e, x);
    if (lang::is_about_heaps(e.op)) return ~about_heap(e, x);
    const Term inside = member(x, e.arg(0));
    const Term body = with(e, x, [&] { return formula(e.arg(1)); });
    return inside & (e.op == Op::exists ? body : ~body);
  };
  return {x, with_needs(std::nullopt, is_exception).formula};
}

Lowered Lowering::declaration(std::size_t parameter, std::optional<SetValue> replaced) {
  const Expr& set = *declared_[parameter].set;
  const auto about_members = [&](Kind quantifier, const std::function<Term(Term)>& test) {
    return in_branches(quantifier, [&](const Visitor& add) { each(set, "s", [&](Term s) { add(test(s)); }); });
  };
  return arithmetic::within_limits(set, [&] {
    return with_needs(replaced, [&] {
      const Term inside = about_members(Kind::forall, [&](Term s) { return member(s, lang::meaning(set).arg(0)); });
      return inside & about_members(Kind::exists, [&](Term) { return pool.truth(true); });
    });
  });
}

void Lowering::require(Term condition) {
  if (condition.is(true)) return;
  const auto [variables, guard] = entered_since({});
  const Need need = quantified(Kind::forall, variables, implies(guard, condition));
  if (std::ranges::count(needs_, need) == 0) needs_.push_back(need);
}

void Lowering::with_variable(const std::string& name, const Visitor& work) {
  const Restored outer(scope_, scope_);
  work(scope_.variables.emplace_back(pool.variable(name, scope_.variables.size())));
}

std::pair<Terms, Term> Lowering::entered_since(const Scope& outer) {
  Term guard = pool.truth(true);
  for (std::size_t i = outer.guards.size(); i < scope_.guards.size(); ++i) guard = guard & scope_.guards[i];
  return {{scope_.variables.begin() + std::ssize(outer.variables), scope_.variables.end()}, guard};
}

Term Lowering::in_branches(Kind quantifier, const std::function<void(const Visitor&)>& loops) {
  const bool is_all = quantifier == Kind::forall;
  const Scope outer = scope_;
  Term whole = pool.truth(is_all);
  loops([&](Term body) {
    const auto [variables, guard] = entered_since(outer);
    const Term one = quantified(quantifier, variables, is_all ? implies(guard, body) : guard & body);
    whole = is_all ? whole & one : whole | one;
  });
  return whole;
}

Term Lowering::for_every_heap(const std::function<Term(Term)>& body) {
  return in_branches(Kind::forall, [&](const Visitor& add) { with_variable("x", [&](Term x) { add(body(x)); }); });
}

/// Each operand is reached only if those before it leave the result open.
Term Lowering::connective(const Expr& e) {
  Term whole = formula(e.arg(0));
  for (std::size_t i = 1; i < e.args.size(); ++i) {
    const Term next = given(e.op == Op::disjunction ? ~whole : whole, [&] { return formula(e.arg(i)); });
    whole = e.op == Op::conjunction ? whole & next : e.op == Op::disjunction ? whole | next : implies(whole, next);
  }
  return whole;
}

Term Lowering::comparison(const Expr& e) {
  if (const Expr& first = e.arg(0); first.op == Op::outcome_at) {
    NIMPROVE_ASSERT(e.op == Op::equal && (e.arg(1).is_literal(0) || e.arg(1).is_literal(1)), "it stands for P or N");
    Terms coordinates;
    for (const Expr* coordinate : std::span(first.args).subspan(1)) coordinates.push_back(natural(*coordinate));
    return has_outcome(first.arg(0), coordinates, e.arg(1).is_literal(0));
  }
  const Fraction a = number(e.arg(0));
  const Fraction b = number(e.arg(1));
  const Term left = b.bottom * a.top;
  const Term right = a.bottom * b.top;
  switch (e.op) {
    case Op::equal: return equal(left, right);
    case Op::not_equal: return ~equal(left, right);
    case Op::less: return below(left, right);
    case Op::less_equal: return at_most(left, right);
    case Op::greater: return below(right, left);
    default: return at_most(right, left);
  }
}

Term Lowering::about_heap(const Expr& e, Term x) {
  Term whole = pool.truth(true);
  if (e.op == Op::classes) {
    const Term value = nim_value(e.arg(0), {x});
    for (std::size_t i = 1; i < e.args.size(); ++i) whole = whole & iff(equal(value, i - 1), member(x, e.arg(i)));
    return whole & below(value, pool.number(e.args.size() - 1));
  }
  Terms inside;
  for (const Expr* set : e.args) inside.push_back(member(x, *set));
  if (e.op == Op::set_equal) return iff(inside[0], inside[1]);
  if (e.op == Op::subset) return implies(inside[0], inside[1]);
  Term earlier = pool.truth(false);
  for (const Term next : inside) {
    whole = whole & ~(earlier & next);
    earlier = earlier | next;
  }
  return e.op == Op::partition ? whole & earlier : whole;
}

Term Lowering::formula(const Expr& e) {
  switch (e.op) {
    case Op::named: return formula(e.arg(0));
    case Op::truth:
    case Op::falsity: return pool.truth(e.op == Op::truth);
    case Op::negation: return ~formula(e.arg(0));
    case Op::conjunction:
    case Op::disjunction:
    case Op::implies: return connective(e);
    case Op::iff: {
      const Term left = formula(e.arg(0));
      return iff(left, formula(e.arg(1)));
    }
    case Op::condition: {
      const Term test = formula(e.arg(0));
      const Term yes = given(test, [&] { return formula(e.arg(1)); });
      return implies(test, yes) & implies(~test, given(~test, [&] { return formula(e.arg(2)); }));
    }
    case Op::divides: {
      const Fraction a = number(e.arg(0));
      const Fraction b = number(e.arg(1));
      const Term divisor = b.bottom * a.top;
      const Term multiple = a.bottom * b.top;
      require(at_least(divisor, 0));
      return (equal(divisor, 0) & equal(multiple, 0)) | (at_least(divisor, 1) & equal(multiple % divisor, 0));
    }
    case Op::member: {
      const Fraction x = number(e.arg(0));
      return equal(x.top % x.bottom, 0) & member(x.top / x.bottom, e.arg(1));
    }
    case Op::forall:
    case Op::exists:
      return in_branches(e.op == Op::forall ? Kind::forall : Kind::exists, [&](const Visitor& add) {
        each(e.arg(0), e.text, [&](Term value) { add(with(e, value, [&] { return formula(e.arg(1)); })); });
      });
    case Op::word_equal:
    case Op::starts_with: return about_words(e);
    default: break;
  }
  if (lang::is_comparison(e.op)) return comparison(e);
  NIMPROVE_ASSERT(lang::is_about_heaps(e.op), "every formula has its case");
  return for_every_heap([&](Term x) { return about_heap(e, x); });
}

}  // namespace nimprove::induction
