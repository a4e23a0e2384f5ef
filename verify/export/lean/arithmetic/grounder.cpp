#include "verify/export/lean/arithmetic/grounder.hpp"

#include <algorithm>

#include "verify/export/lean/notation.hpp"

namespace nimprove::lean {

void Grounder::meet(const Poly& poly) {
  for (const auto& [monomial, coefficient] : poly.terms()) {
    if (monomial.size() > 1 && met_.insert(monomial).second) waiting_.push_back(monomial);
    for (const Var v : monomial) {
      if (met_.insert({v}).second) waiting_.push_back({v});
    }
  }
}

bool Grounder::has_met(const Poly& poly) const {
  return !dictionary_.expanded(poly).has_variable([this](Var v) { return !met_.contains({v}); });
}

std::optional<Var> Grounder::next_variable() {
  arithmetic::Problem& problem = dictionary_.problem();
  while (!waiting_.empty()) {
    const arithmetic::Monomial monomial = waiting_.front();
    waiting_.pop_front();
    const Poly first = Poly::variable(monomial.front());
    const auto meaning = problem.variables()[monomial.front()].meaning;
    if (monomial.size() > 1) {
      // The rules take for granted that a product of natural numbers is one.
      if (problem.nonnegative(Poly::term(monomial)).is(true))
        take_product(first, Poly::term({monomial.begin() + 1, monomial.end()}));
    } else if (const auto* alias = std::get_if<arithmetic::meaning::Alias>(&meaning)) {
      problem.define(equal(first, alias->value));
      meet(alias->value);
    } else if (std::holds_alternative<arithmetic::meaning::Quotient>(meaning)) {
      justify_quotient(monomial.front());
    } else {
      return monomial.front();
    }
  }
  return std::nullopt;
}

/// The rules bound the step from one quotient to the next. These are the products that such bounds follow from.
void Grounder::justify_quotient(Var variable) {
  const arithmetic::Problem& problem = dictionary_.problem();
  const auto [top, bottom, less] = std::get<arithmetic::meaning::Quotient>(problem.variables()[variable].meaning);
  dictionary_.definition(variable);
  static const Term rest = the_x() - apply(quotient_symbol(), Sort::integer, the_x(), the_y()) * the_y();
  static const Term rule = implies(below(whole(0), the_y()), at_most(whole(0), rest) & below(rest, the_y()));
  take({rule, "division_rule"}, top, bottom);
  const Poly step = Poly::variable(variable);
  std::vector<arithmetic::Problem::Floor> nearby = problem.floors();
  for (const arithmetic::Problem::Floor& known : problem.floors()) nearby.push_back(known.mirrored());
  for (const arithmetic::Problem::Floor& known : nearby) {
    const auto distance = (top - less * bottom - known.top + known.result.quotient * bottom).constant();
    if (!distance || known.bottom != bottom || bottom.constant()) continue;
    take_product(step - std::max(*distance, Number(0)) - 1, bottom);
    take_product(std::min(*distance, Number(0)) - 1 - step, bottom);
  }
}

/// A quotient here is only a guess, and so needs no guard.
Poly Grounder::usual_value(const Term& term, Scope& scope) {
  if (term->kind == Kind::gcd) {
    const Poly first = number(term->args[0], scope);
    return dictionary_.problem().gcd(first, number(term->args[1], scope));
  }
  if (term->kind != Kind::div && term->kind != Kind::mul) return number(term, scope);
  const Poly left = dictionary_.usual(usual_value(term->args[0], scope));
  const Poly right = dictionary_.usual(usual_value(term->args[1], scope));
  return term->kind == Kind::mul ? left * right : dictionary_.divide(left, right).quotient;
}

Poly Grounder::applied(const Symbol& symbol, const Poly& x, const Poly& y, Scope& scope) {
  if (dictionary_.application(symbol, x, y) == nullptr) {
    Scope inner;
    for (std::size_t i = 0; i < symbol.arguments.size(); ++i) inner.bound[symbol.arguments[i]] = i == 0 ? x : y;
    const Term usual = usual_(symbol);
    dictionary_.add_application(symbol, x, y, usual ? std::optional(usual_value(usual, inner)) : std::nullopt);
  }
  const auto& [variable, value] = *dictionary_.application(symbol, x, y);
  scope.instance.variables.insert(variable);
  meet(value);
  return value;
}

arithmetic::Division Grounder::divided(const Poly& top, const Poly& bottom, Scope& scope) {
  arithmetic::Division result = dictionary_.divide(top, bottom);
  const std::pair key(dictionary_.expanded(top), dictionary_.expanded(bottom));
  const auto [floor, is_new] = floors_.try_emplace(key, grounding_.floors.size());
  if (is_new) {
    grounding_.floors.push_back({key.first, key.second, dictionary_.expanded(result.quotient),
                                 nonnegative(result.remainder).literal,
                                 opposite(nonnegative(result.remainder - bottom).literal)});
  }
  scope.instance.floors.insert(floor->second);
  return result;
}

Poly Grounder::number(const Term& term, Scope& scope) {
  if (term->kind == Kind::foreign) throw Unexportable(term->text);
  std::vector<Poly> args;
  for (const Term& arg : term->args) args.push_back(number(arg, scope));
  switch (term->kind) {
    case Kind::x: return scope.instance.x;
    case Kind::y: return scope.instance.y;
    case Kind::number: return term->value;
    case Kind::add: return args[0] + args[1];
    case Kind::sub: return args[0] - args[1];
    case Kind::mul: return args[0] * args[1];
    case Kind::div: return divided(args[0], args[1], scope).quotient;
    case Kind::mod: return divided(args[0], args[1], scope).remainder;
    case Kind::neg: return -args[0];
    case Kind::apply: return applied(*term->symbol, args[0], args[1], scope);
    case Kind::variable: break;
    default: return args[0];
  }
  if (scope.bound.contains(term->id)) return scope.bound.at(term->id);
  if (const std::optional<Var> input = dictionary_.input(term->id)) return Poly::variable(*input);
  throw Unexportable("a game or a set in it depends on a variable");
}

Poly Grounder::value_of(const Term& term) {
  Scope scope;
  return number(term, scope);
}

Poly Grounder::value_of(const Symbol& symbol, const Poly& x, const Poly& y) {
  Scope scope;
  return applied(symbol, x, y, scope);
}

Grounder::Grounded Grounder::nonnegative(const Poly& value) {
  const Poly expanded = dictionary_.expanded(value);
  meet(value);
  meet(expanded);
  return {at_least(value, 0), grounding_.circuit.nonnegative(expanded)};
}

Grounder::Grounded Grounder::both(const Grounded& left, const Grounded& right) {
  return {left.formula & right.formula, grounding_.circuit.both(left.literal, right.literal)};
}

Grounder::Grounded Grounder::formula(const Term& term, Scope& scope) {
  const auto negated = [](const Grounded& part) { return Grounded{!part.formula, opposite(part.literal)}; };
  const auto implies = [&](const Grounded& left, const Grounded& right) { return negated(both(left, negated(right))); };
  const Kind kind = term->kind;
  if (kind == Kind::functions) throw Unexportable("it has a statement about a whole sequence inside another statement");
  if (kind == Kind::apply || kind == Kind::foreign) return nonnegative(number(term, scope));
  if (kind == Kind::truth || kind == Kind::falsity) return nonnegative(kind == Kind::truth ? 0 : -1);
  if (kind == Kind::negation) return negated(formula(term->args[0], scope));
  if (kind == Kind::le || kind == Kind::lt || kind == Kind::eq) {
    const Poly left = number(term->args[0], scope);
    const Poly gap = number(term->args[1], scope) - left;
    if (kind == Kind::lt) return negated(nonnegative(-gap));
    const Grounded in_order = nonnegative(gap);
    return kind == Kind::le ? in_order : Grounded{equal(gap, 0), both(in_order, nonnegative(-gap)).literal};
  }
  if (kind == Kind::given || kind == Kind::whenever) {
    const Poly value = number(term->args[0], scope);
    const Restored outer(scope.bound, scope.bound);
    scope.bound[term->id] = value;
    const Grounded body = formula(term->args[1], scope);
    return kind == Kind::given ? both(nonnegative(value), body) : implies(nonnegative(value), body);
  }
  const Grounded left = formula(term->args[0], scope);
  const Grounded right = formula(term->args[1], scope);
  if (kind == Kind::conjunction) return both(left, right);
  if (kind == Kind::disjunction) return implies(negated(left), right);
  Grounded forwards = implies(left, right);
  if (kind == Kind::implication) return forwards;
  return {arithmetic::iff(left.formula, right.formula), both(forwards, implies(right, left)).literal};
}

void Grounder::take(const Premise& premise, const Poly& x, const Poly& y, bool for_z3) {
  const Premise* kept = &premises_.try_emplace(premise.proof, premise).first->second;
  if (!taken_.emplace(kept, dictionary_.expanded(x), dictionary_.expanded(y)).second) return;
  Scope scope{{kept, x, y, {}, {}}, {}};
  const Grounded made = formula(kept->formula, scope);
  if (for_z3) dictionary_.problem().add(arithmetic::Fact::Kind::hypothesis, made.formula);
  Clause clause{Clause::Reason::premise, {made.literal}, {std::ssize(grounding_.instances)}};
  for (const std::size_t floor : scope.instance.floors) {
    for (const Literal guard : {grounding_.floors[floor].low, grounding_.floors[floor].high})
      clause.literals.push_back(opposite(guard));
  }
  scope.instance.x = dictionary_.expanded(x);
  scope.instance.y = dictionary_.expanded(y);
  grounding_.instances.push_back(std::move(scope.instance));
  grounding_.circuit.add(std::move(clause));
}

void Grounder::take_product(const Poly& u, const Poly& v) {
  static const Term rule =
      implies(at_most(whole(0), the_x()), implies(at_most(whole(0), the_y()), at_most(whole(0), the_x() * the_y())));
  take({rule, "@Int.mul_nonneg"}, u, v, false);
}

}  // namespace nimprove::lean
