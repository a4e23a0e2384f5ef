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
  const auto is_factored = [&](std::size_t i) {
    return given.factored && (i == given.factored->first || i == given.factored->second);
  };
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const std::string& name = declared[i].name;
    parameters.push_back(given.fixed[i]   ? Poly(*given.fixed[i])
                         : is_factored(i) ? input(name + ".part", name + " divided by the common factor")
                                          : input(name));
  }
  if (!given.factored) return;
  const auto [i, j] = *given.factored;
  const Poly common = input("common.factor", fmt::format("gcd({}, {})", declared[i].name, declared[j].name));
  outline.note(fmt::format("{} and {} are written as their gcd times two coprime numbers.", declared[i].declared.text(),
                           declared[j].declared.text()));
  problem.assume_coprime(parameters[i], parameters[j]);
  for (const std::size_t k : {i, j}) parameters[k] = parameters[k] * common;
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
          std::move(c.outline),    c.setting->factored};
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
