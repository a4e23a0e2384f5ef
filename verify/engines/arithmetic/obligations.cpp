#include "verify/engines/arithmetic/obligations.hpp"

#include <algorithm>

#include "verify/engines/arithmetic/context.hpp"
#include "verify/engines/arithmetic/lowering/lowering.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// The positions of the two parameters that a `gcd` or `lcm` comes down to, if it does.
std::optional<Factored> parameters_of_gcd(const Expr& e, Setting& setting) {
  Context c(setting);
  constrain(c, setting.constraints.size());
  std::optional<Factored> found;
  const Fraction value = term(c, e);
  const auto note = [&](Var v) {
    const auto* gcd = c.problem.meaning_of<meaning::Gcd>(v);
    if (gcd == nullptr) return false;
    const auto first = static_cast<std::size_t>(std::ranges::find(c.parameters, gcd->a) - c.parameters.begin());
    const auto second = static_cast<std::size_t>(std::ranges::find(c.parameters, gcd->b) - c.parameters.begin());
    if (std::max(first, second) < c.parameters.size()) found = {first, second};
    return found.has_value();
  };
  return value.top.has_variable(note) || value.bottom.has_variable(note) ? found : std::nullopt;
}

/// Where the statement uses the gcd of two parameters as a number, writing them as its multiples makes divisions exact.
void choose_factoring(const Expr& leaf, Setting& setting) {
  setting.factored.reset();
  lang::visit(leaf, [&](const Expr& e) {
    if (!setting.factored && e.is_any({Op::gcd, Op::lcm}) && e.closed() && !e.uses_game)
      setting.factored = parameters_of_gcd(e, setting);
    return e.uses_parameters;
  });
}

/// `checked` has the paths whose last step already has an obligation to be defined.
void add_obligations(const Part& part, Setting& setting, std::set<std::vector<Step>>& checked,
                     std::vector<Obligation>& all) {
  choose_factoring(*part.leaf, setting);
  Context c(setting);
  constrain(c, setting.constraints.size());
  for (const Step& step : part.steps) {
    const Formula defined = take(c, step);
    if (!defined.is(true) && checked.insert(c.steps).second)
      all.push_back(conclude(c, step.expr->span.brief() + " is defined", defined));
  }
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
      setting.known = part.is_self_contained() && !setting.lemmas ? std::vector<Part>() : known;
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

bool is_lemma(const Expr& statement) {
  return std::ranges::any_of(parts_if_few(statement), [](const Part& part) {
    return part.leaf->uses_game && part.is_pointwise() && !part.is_description();
  });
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
