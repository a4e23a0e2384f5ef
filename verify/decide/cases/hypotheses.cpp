#include "verify/decide/cases/hypotheses.hpp"

#include <algorithm>

#include "verify/engines/words/evaluation/case_evaluator.hpp"
#include "verify/engines/words/restriction.hpp"

namespace nimprove::decide {
namespace {

using lang::Expr;
using lang::Op;
using words::Case;

bool is_positive_literal(const Expr& written) {
  const Expr& e = lang::meaning(written);
  return e.op == Op::literal && e.value.is_integer() && e.value > 0;
}

/// Whether it evidently has a value at every instance; if `is_whole`, an integer.
bool is_total(const Expr& e, bool is_whole = false) {
  const auto all_total = [&](bool are_whole) {
    return std::ranges::all_of(e.args, [&](const Expr* arg) { return is_total(*arg, are_whole); });
  };
  switch (e.op) {
    case Op::literal: return !is_whole || e.value.is_integer();
    case Op::parameter: return true;
    case Op::named:
    case Op::add:
    case Op::negate:
    case Op::multiply: return all_total(is_whole);
    case Op::divide: return !is_whole && is_positive_literal(e.arg(1)) && is_total(e.arg(0));
    case Op::mod:
    case Op::power: return is_positive_literal(e.arg(1)) && is_total(e.arg(0), is_whole);
    case Op::gcd: return e.arg(0).type == lang::Type::number && all_total(true);
    default: break;
  }
  constexpr std::array plain{Op::floor,   Op::ceil,    Op::negation, Op::conjunction, Op::disjunction,
                             Op::implies, Op::divides, Op::member,   Op::interval};
  return (lang::is_comparison(e.op) || std::ranges::count(plain, e.op) > 0) && all_total(false);
}

/// The parts of the case that may meet the hypothesis, or nothing if all of it does.
std::optional<std::vector<Case>> parts_for(const Expr& hypothesis, const Case& instances, Budget& budget) {
  words::Conditions conditions(&instances, budget);
  const bool holds = words::CaseEvaluator(instances.parameters(), conditions).formula(hypothesis);
  const auto is_ensured = [&](const words::Polynomial& condition) { return instances.ensures(condition); };
  if (std::ranges::all_of(conditions.collected(), is_ensured))
    return holds ? std::nullopt : std::optional(std::vector<Case>());
  auto [inside, parts] = words::restrict(instances, conditions.collected());
  if (holds) std::ranges::move(inside, std::back_inserter(parts));
  return std::move(parts);
}

std::ptrdiff_t wide_bounds(const Case& instances) {
  return std::ranges::count_if(instances.variables(), [&](words::Variable v) {
    return instances.bounds(v).high && *instances.bounds(v).high - instances.bounds(v).low >= few_values;
  });
}

}  // namespace

Hypotheses::Hypotheses(const sweep::Space& space, const Expr& statement) {
  for (const Expr* constraint : space.constraints())
    (constraint->uses_game ? others_ : constraints_).push_back({constraint, is_total(*constraint)});
  for (const Expr* premise : lang::premises(statement)) {
    const Expr& whole = lang::meaning(*premise);
    for (const Expr* part : whole.op == Op::conjunction ? whole.args : std::vector{premise})
      others_.push_back({part, is_total(*part)});
  }
}

Hypotheses::Settled Hypotheses::settle(const Case& instances, bool is_strict, Budget& budget) const {
  Settled settled;
  const auto splits = [&](const Hypothesis& hypothesis) {
    const bool may_skip = hypothesis.may_be_skipped && !is_strict;
    try {
      settled.parts = parts_for(*hypothesis.formula, instances, budget);
    } catch (const words::GivesUp&) {
      if (!may_skip) throw;
      settled.has_skipped = true;
    }
    const auto is_bounded_anew = [&](const Case& part) { return wide_bounds(part) > wide_bounds(instances); };
    if (may_skip && settled.parts && std::ranges::any_of(*settled.parts, is_bounded_anew)) {
      settled.parts.reset();
      settled.has_skipped = true;
    }
    return settled.parts.has_value();
  };
  std::exception_ptr trouble;  // It does not count where another constraint is false.
  for (const Hypothesis& constraint : constraints_) {
    try {
      if (splits(constraint)) return settled;
    } catch (const words::GivesUp&) {
      if (!trouble) trouble = std::current_exception();
    }
  }
  if (trouble) std::rethrow_exception(trouble);
  for (const Hypothesis& hypothesis : others_) {
    if (hypothesis.formula->uses_game || !settled.rest.empty()) {
      settled.rest.push_back(hypothesis.formula);
    } else if (splits(hypothesis)) {
      break;
    }
  }
  return settled;
}

}  // namespace nimprove::decide
