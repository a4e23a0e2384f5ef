// Takes the hypotheses that lead to a goal, and turns the goal into an obligation or has it proved as a side condition.
#include "verify/engines/arithmetic/context.hpp"

#include <fmt/format.h>

#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {

Context::Context(Setting& given) : setting(&given) {
  NIMPROVE_ASSERT(given.fixed.size() == given.theory.parameters.size(), "each parameter is either fixed or free");
  const auto input = [this](std::string name, std::string note = {}) {
    return problem.add({std::move(name), std::move(note), meaning::Input{}, true, false});
  };
  const auto& declared = given.theory.parameters;
  const auto& [divided, factored] = given.rewriting;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const bool is_divided = divided && i == divided->position;
    const std::string name = declared[i].name + (is_divided ? ".rest" : "");
    names.push_back(fmt::format("{}{}", is_divided ? "the remainder of " : "", declared[i].declared.text()));
    const bool is_factored = factored && (i == factored->first || i == factored->second);
    parameters.push_back(given.fixed[i] ? Poly(*given.fixed[i])
                         : is_factored  ? input(name + ".part", names[i] + " divided by the common factor")
                                        : input(name, is_divided ? names[i] : ""));
  }
  inputs = parameters;
  const Poly quotient = divided ? input(declared[divided->position].name + ".times", "its quotient") : 0;
  if (factored) {
    const auto [i, j] = *factored;
    const Poly common = input("common.factor", fmt::format("the gcd of {} and {}", names[i], names[j]));
    outline.note(fmt::format("`{}` and `{}` are written as their gcd times two coprime numbers.", names[i], names[j]));
    problem.assume_coprime(parameters[i], parameters[j]);
    for (const std::size_t k : {i, j}) parameters[k] = parameters[k] * common;
  }
  if (!divided) return;
  outline.note(fmt::format("`{}` is written as a multiple of `{}`, plus a remainder.",
                           declared[divided->position].declared.text(), divided->divisor->span.brief()));
  const Poly divisor = term(*this, *divided->divisor).top;
  const Poly remainder = parameters[divided->position];
  parameters[divided->position] = problem.dividend_of({quotient, remainder}, divisor);
  // A fraction cancels the gcd, so that quotient is noted too. Its remainder is below its divisor if the gcd is
  // positive. If the gcd is 0, the coprime parts may be taken as 1 and 0, with 0 for the remainder.
  if (const Poly shared = common_factor(remainder, divisor); remainder != inputs[divided->position] && shared != 1)
    problem.dividend_of({quotient, *divide_exactly(remainder, shared)}, *divide_exactly(divisor, shared));
}

std::vector<Poly> Context::values_for(const Expr& e) const {
  std::vector<Poly> values;
  for (const std::uint32_t variable : e.free) values.push_back(variables.at(variable));
  return values;
}

Formula constrain(Context& c, std::size_t count) {
  std::vector<Formula> defined;
  for (; c.constraints < count; ++c.constraints) {
    const Expr& constraint = *c.setting->constraints[c.constraints];
    try {
      if (constraint.uses_game) throw OutsideFragment(constraint, "an assumption about the game is not used");
      const auto encoded = c.collect([&] { return formula(c, constraint); });
      c.grant(implies(encoded.defined, encoded.value), "assume " + constraint.span.brief());
      defined.push_back(encoded.defined);
    } catch (const OutsideFragment& error) {
      c.doubt = error.what();
    }
  }
  c.premises = c.problem.facts().size();
  return all_of(defined);
}

Formula take(Context& c, const Step& step) {
  const Expr& e = *step.expr;
  Poly value;
  const auto encoded = c.collect([&] {
    if (step.kind != Step::Kind::bind) return step.kind == Step::Kind::assume ? formula(c, e) : !formula(c, e);
    value = step.member != nullptr ? integer(c, *step.member) : c.fresh(e.text, true);
    if (step.member == nullptr) c.problem.note_outer(value);
    return member(c, e.arg(0), value);
  });
  const std::string note = step.kind == Step::Kind::bind ? "the bounds of " + e.text : e.span.brief();
  c.grant(implies(encoded.defined, encoded.value), step.kind == Step::Kind::deny ? "not " + note : note);
  if (step.kind == Step::Kind::bind) {
    c.variables[e.index] = c.outer_variables[e.index] = value;
    c.point.push_back(value);
    c.witnesses.push_back(value);
  }
  c.outline.conditions.push_back(step.kind == Step::Kind::assume ? note
                                 : step.kind == Step::Kind::deny ? "not (" + note + ")"
                                 : step.member != nullptr        ? e.text + " = " + step.member->span.brief()
                                                                 : "any " + e.text);
  c.steps.push_back(step);
  c.premises = c.problem.facts().size();
  return encoded.defined;
}

Obligation conclude(Context c, std::string title, const Formula& goal) {
  apply_descriptions(c);
  instantiate_universals(c);
  apply_descriptions(c);
  apply_congruence(c);
  std::vector<Formula> roots{goal};
  for (const Poly& variable : c.point) roots.push_back(at_least(variable, 0));
  c.problem.slice(std::move(roots), c.premises);
  return {std::move(title),        std::move(c.problem), goal,
          std::move(c.parameters), std::move(c.point),   std::move(c.doubt),
          std::move(c.outline),    c.setting->rewriting};
}

Proof proves(const Context& c, std::string title, const Formula& goal) {
  Obligation side = conclude(c, std::move(title), goal);
  return goal.is(true) ? std::make_shared<const Obligation>(std::move(side)) : c.setting->proves(side);
}

Formula eventually(const Context& c, const Poly& heap, const Formula& goal) {
  std::set<Poly> growing;
  visit(c.problem.formulas({goal}), [&](const Formula& part) {
    const Number slope = part.poly().coefficient({variable_of(heap)});
    if (slope != 0 && !c.problem.varies(part.poly() - slope * heap)) growing.insert(part.poly() * slope.sign());
  });
  std::vector<Formula> passed;
  for (const Poly& poly : growing) passed.push_back(above(poly, 0));
  return implies(all_of(passed), goal);
}

}  // namespace nimprove::arithmetic
