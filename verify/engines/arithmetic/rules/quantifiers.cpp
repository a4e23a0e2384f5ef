// A quantifier inside a formula is unrolled, solved, or else replaced by a flag with a witness and a few instances.
#include <fmt/format.h>

#include "verify/engines/arithmetic/guess/guess.hpp"
#include "verify/engines/arithmetic/rules/rules.hpp"

namespace nimprove::arithmetic {
namespace {

/// `flag` is above 0 where the instances hold at every natural number at which they are defined.
struct Universal {
  const Expr* formula;
  std::optional<Poly> value;
  std::map<std::uint32_t, Poly> variables;
  Poly flag;
  Probe probe;
};

Partial<Formula> instance_at(Context& c, const Expr& e, const std::optional<Poly>& value, const Poly& point) {
  return c.collect([&] { return value ? !is_value_at(c, e, point, *value) : instance(c, e, point); });
}

/// The points that suit it, and then those that the whole statement has.
std::vector<Poly> points_for(Context& c, const Universal& universal, const std::vector<Poly>& shared) {
  const Expr& e = *universal.formula;
  std::vector<Poly> points = promising_points(c, e, universal.probe);
  const auto add = [&](const Poly& point) {
    if (std::ranges::count(points, point) == 0 &&
        !point.has_variable([&](Var v) { return universal.probe.has_made(v); }))
      points.push_back(point);
  };
  std::ranges::for_each(shared, add);
  if (lang::binds(e.op) && (e.arg(0).op == Op::interval || e.arg(0).op == Op::from)) {
    for (const Expr* end : e.arg(0).args) add(c.collect([&] { return floor(c, term(c, *end)); }).value);
  }
  return points;
}

/// A hypothesis may have come from the same definition as the goal, with other values for what are now outer variables.
bool is_in_other_scope(const Context& c, const Universal& universal) {
  return std::ranges::any_of(c.outer_variables, [&](const auto& outer) {
    const auto own = universal.variables.find(outer.first);
    return own != universal.variables.end() && own->second != outer.second;
  });
}

/// In `exists n: x = w(n) and ...` with w increasing, n can only be the anchor of x.
std::optional<Poly> only_candidate(Context& c, const Expr& binder) {
  if (binder.op != Op::exists) return std::nullopt;
  for (const Expr* conjunct : lang::conjuncts(binder.arg(1))) {
    if (conjunct->op != Op::equal || conjunct->arg(0).uses(binder.index) == conjunct->arg(1).uses(binder.index))
      continue;
    const std::size_t side = conjunct->arg(0).uses(binder.index) ? 0 : 1;
    const std::size_t found = bracket(c, binder, conjunct->arg(side));
    if (const auto& growth = brackets(c)[found].growth; !growth || growth->kind == Growth::Kind::weak) continue;
    return anchor(c, found, c.collect([&] { return floor(c, term(c, conjunct->arg(1 - side))); }).value).index;
  }
  return std::nullopt;
}

}  // namespace

Formula universal(Context& c, const Expr& e, const std::optional<Poly>& value) {
  if (const auto members = lang::binds(e.op) && !value ? candidates(c, e.arg(0)) : std::nullopt) {
    std::vector<Formula> parts;
    for (const Poly& member : *members) parts.push_back(instance(c, e, member));
    c.problem.record({use::Quantifier{&e, *members}});
    return all_of(parts);
  }
  const std::string name = lang::binds(e.op) ? e.text : "x";
  const auto at = [&](const Poly& point) { return instance_at(c, e, value, point); };
  // It must be defined everywhere. A trial on a copy keeps the problem small where that is evident.
  if (Context trial = c; !instance_at(trial, e, value, trial.fresh(name, true)).defined.is(true)) {
    c.require(at(c.fresh(name, true)).defined);
  }
  if (const auto candidate = only_candidate(c, e)) return at(*candidate).value;

  const std::string says = value ? "lacks " + c.problem.show(*value) : e.op == Op::exists ? "is false" : "is true";
  const Poly flag = c.problem.opaque("all", fmt::format("above 0 if '{}' {}", e.span.brief(), says), false);
  const Poly witness = c.problem.opaque(name, "a witness for " + c.problem.show(flag), true);
  auto& waiting = c.state<std::vector<Universal>>();
  const std::size_t outside = waiting.size();
  c.witnesses.push_back(witness);
  const Partial<Formula> there = at(witness);
  c.problem.define(above(flag, 0) | !(there.defined & there.value));
  Probe probe{variable_of(witness), static_cast<Var>(c.problem.variables().size()), {there.value}};
  for (std::size_t i = outside; i < waiting.size(); ++i) probe.formulas.push_back(waiting[i].probe.formulas.front());
  waiting.push_back({&e, value, c.variables, flag, std::move(probe)});
  c.outline.note(fmt::format("`{}` is used at a few values of its variable.", e.span.brief()));
  std::vector<Poly> values = c.values_for(e);
  if (value) values.push_back(*value);
  c.problem.record({use::Quantifier{&e, {}, witness, std::move(values)}});
  constexpr std::string_view unsettled =
      "its variable was tried at the values that solve its equations and at those that the statement has, and these do "
      "not settle it; name the value that does, in a statement without this quantifier";
  c.doubt = OutsideFragment(e, unsettled).what();
  return above(flag, 0);
}

void instantiate_universals(Context& c) {
  constexpr std::size_t most_shared = 6;
  constexpr std::size_t most_instances = 100;
  std::vector<Poly> shared = c.witnesses;
  shared.resize(std::min(shared.size(), most_shared));
  shared.emplace_back(0);
  // An instance may hold further quantifiers.
  std::size_t instances = 0;
  for (int round = 0; round < 3; ++round) {
    for (const Universal& universal : std::exchange(c.state<std::vector<Universal>>(), {})) {
      if (round > 0 && instances > most_instances) return;
      if (is_in_other_scope(c, universal)) continue;
      const Expr& e = *universal.formula;
      const Restored outer(c.variables, universal.variables);
      const std::vector<Poly> points = points_for(c, universal, shared);
      for (const Poly& point : points) {
        const Partial<Formula> there = instance_at(c, e, universal.value, point);
        c.problem.define(implies(above(universal.flag, 0) & c.problem.nonnegative(point) & there.defined, there.value));
      }
      instances += points.size();
      c.problem.record({use::Quantifier{&e, points}});
    }
  }
}

}  // namespace nimprove::arithmetic
