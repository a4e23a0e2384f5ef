#include "verify/engines/arithmetic/obligations.hpp"

#include <algorithm>

#include "verify/engines/arithmetic/context.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// The positions of the two parameters that a `gcd` or `lcm` comes down to, if it does.
std::optional<Rewriting::Factored> parameters_of_gcd(const Expr& e, Setting& setting) {
  Context c(setting);
  constrain(c, setting.constraints.size());
  std::optional<Rewriting::Factored> found;
  const Fraction value = term(c, e);
  const std::function<bool(Var)> note = [&](Var v) {
    if (const auto* choice = c.problem.meaning_of<meaning::Choice>(v))
      return choice->yes.has_variable(note) || choice->no.has_variable(note);
    const auto* gcd = c.problem.meaning_of<meaning::Gcd>(v);
    if (gcd == nullptr) return false;
    const auto first = static_cast<std::size_t>(std::ranges::find(c.inputs, gcd->a) - c.inputs.begin());
    const auto second = static_cast<std::size_t>(std::ranges::find(c.inputs, gcd->b) - c.inputs.begin());
    if (std::max(first, second) < c.inputs.size()) found = {first, second};
    return found.has_value();
  };
  return value.top.has_variable(note) || value.bottom.has_variable(note) ? found : std::nullopt;
}

/// The sets {w(n) for n ...} in a formula.
std::vector<const Expr*> brackets_in(const Expr& formula) {
  std::vector<const Expr*> found;
  lang::visit(formula, [&](const Expr& e) {
    if (e.op == Op::image && e.arg(0).op == Op::from) found.push_back(&e);
    return true;
  });
  return found;
}

/// Whether it is made of sums and products of natural numbers, and of parameters other than this one.
bool is_plain_without(const Expr& e, std::size_t parameter) {
  if (e.op == Op::literal) return e.value.is_integer() && e.value >= 0;
  if (e.op == Op::parameter) return e.index != parameter;
  return e.is_any({Op::named, Op::add, Op::multiply}) &&
         std::ranges::all_of(e.args, [&](const Expr* arg) { return is_plain_without(*arg, parameter); });
}

/// The first quotient or remainder of one parameter by others in the term of such a set.
std::optional<Rewriting::Divided> division_in(std::span<const Expr* const> brackets) {
  std::optional<Rewriting::Divided> found;
  for (const Expr* set : brackets) {
    lang::visit(set->arg(1), [&](const Expr& e) {
      const Expr& ratio = e.op == Op::floor ? lang::meaning(e.arg(0)) : e;
      if (found || ratio.op != (e.op == Op::floor ? Op::divide : Op::mod)) return !found;
      const Expr& top = lang::meaning(ratio.arg(0));
      if (top.op == Op::parameter && ratio.arg(1).uses_parameters && is_plain_without(ratio.arg(1), top.index))
        found = {top.index, ratio.args[1]};
      return true;
    });
  }
  return found;
}

/// Where a set divides one parameter by others, its stride shows only in terms of the quotient and the remainder. Where
/// the statement uses the gcd of two parameters as a number, writing them as its multiples makes divisions exact.
void choose_rewriting(const Expr& leaf, Setting& setting) {
  std::vector<const Expr*> brackets = brackets_in(leaf);
  for (const Part& known : setting.known) std::ranges::copy(brackets_in(*known.leaf), std::back_inserter(brackets));
  const bool are_free = std::ranges::none_of(setting.fixed, [](const auto& value) { return value.has_value(); });
  Rewriting& rewriting = setting.rewriting = {are_free ? division_in(brackets) : std::nullopt, std::nullopt};
  lang::visit(leaf, [&](const Expr& e) {
    if (!rewriting.factored && e.is_any({Op::gcd, Op::lcm}) && e.closed() && !e.uses_game)
      rewriting.factored = parameters_of_gcd(e, setting);
    return e.uses_parameters;
  });
}

/// Whether a description is for another case. To leave that out loses nothing, and spares the rules all its sets.
bool is_for_other_case(const Context& c, const Part& description) {
  if (c.steps.empty() || description.steps.empty() || brackets_in(*description.leaf).empty()) return false;
  Context trial = c;
  try {
    for (const Step& step : description.steps) take(trial, step);
  } catch (const OutsideFragment&) {
    return false;
  }
  return proves(trial, description.leaf->span.brief() + " is about another case", truth(false)) != nullptr;
}

/// `checked` has the paths whose last step already has an obligation to be defined.
void add_obligations(const Part& part, Setting& setting, std::set<std::vector<Step>>& checked,
                     std::vector<Obligation>& all) {
  choose_rewriting(*part.leaf, setting);
  Context c(setting);
  constrain(c, setting.constraints.size());
  for (const Step& step : part.steps) {
    const Formula defined = take(c, step);
    if (!defined.is(true) && checked.insert(c.steps).second)
      all.push_back(conclude(c, step.expr->span.brief() + " is defined", defined));
  }
  std::vector<Part> useful = setting.known;
  std::erase_if(useful, [&](const Part& known) { return is_for_other_case(c, known); });
  if (!useful.empty()) setting.known = std::move(useful);
  if (part.leaf->op != Op::classes) return all.push_back(obligation_for(c, part, std::nullopt));
  // A nim-value is at most the number of moves, so with more classes than that, no other value occurs.
  const std::size_t classes = part.leaf->args.size() - 1;
  Context trial = c;
  const bool covered = classes > rules(trial, part.leaf->arg(0)).moves.size();
  for (std::size_t value = covered ? classes : classes + 1; value-- > 0;)  // The hardest first.
    all.push_back(obligation_for(c, part, value));
}

std::vector<Part> parts_if_few(const Expr& statement) {
  try {
    return parts_of(statement);
  } catch (const TooComplex&) {
    return {};
  }
}

}  // namespace

std::vector<Obligation> obligations_of(const Expr& statement, Setting setting) {
  return within_limits(statement, [&] {
    std::vector<Obligation> all;
    std::set<std::vector<Step>> checked;
    std::vector<Part> known = std::exchange(setting.known, {});
    Context c(setting);
    const Formula defined = constrain(c, setting.constraints.size());
    if (!defined.is(true)) all.push_back(conclude(c, "the assumptions are defined", defined));
    for (const Part& part : parts_of(statement)) {
      setting.known = part.is_self_contained() ? std::vector<Part>() : known;
      add_obligations(part, setting, checked, all);
      // If a part is false then so is the statement, so the parts after it may rest on it.
      if (part.is_description()) known.push_back(part);
    }
    return all;
  });
}

Obligation no_instance(std::span<const Expr* const> premises, Setting setting) {
  for (const Expr* premise : premises)
    std::ranges::copy(lang::conjuncts(*premise), std::back_inserter(setting.constraints));
  const auto encode = [&] {
    Context c(setting);
    constrain(c, setting.constraints.size());
    return conclude(c, "no instance meets the assumptions", truth(false));
  };
  return setting.constraints.empty() ? encode() : within_limits(*setting.constraints.front(), encode);
}

std::vector<Part> descriptions_in(const Expr& statement) {
  std::vector<Part> parts = parts_if_few(statement);
  std::erase_if(parts, [](const Part& part) { return !part.is_description(); });
  return parts;
}

bool rests_on_itself(const Expr& statement) {
  const std::vector<Part> parts = parts_if_few(statement);
  const auto description = std::ranges::find_if(parts, &Part::is_description);
  return description != parts.end() &&
         !std::all_of(description + 1, parts.end(), std::mem_fn(&Part::is_self_contained));
}

bool wants_descriptions(const Expr& statement) {
  return !std::ranges::all_of(parts_if_few(statement), &Part::is_self_contained);
}

}  // namespace nimprove::arithmetic
