#include "verify/lang/natural_sets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/lang/typesetting.hpp"

namespace nimprove::lang {
namespace {

/// Whether a number is written as -1 or -2a are.
bool has_minus_sign(const Expr& number) {
  const Expr& e = meaning(number);
  if (e.op == Op::ceil) return has_minus_sign(e.arg(0));
  return e.op == Op::negate && is_evidently_nonnegative(e.arg(0));
}

/// Whether a list or an interval has a guard of its own.
bool has_guard(const Expr& e) {
  if (e.op == Op::listed) return std::ranges::any_of(e.args, [](const Expr* member) { return has_guard(*member); });
  return e.op == Op::nonnegative || (e.op == Op::interval && has_guard(e.arg(0)));
}

/// Whether the set is found by a search that has a guard in it, as {x - y : x in A, y in B} is.
bool hides_guard(const Expr& set) {
  const Expr& e = meaning(set);
  if (e.op == Op::set_union || e.op == Op::intersection || e.op == Op::difference)
    return std::ranges::any_of(e.args, [](const Expr* part) { return hides_guard(*part); });
  if (e.op != Op::where) return false;
  const Expr* test = e.args[1];
  while (test->op == Op::exists) test = test->args[1];
  return test->op == Op::member && test->arg(1).op == Op::image && test->arg(1).arg(1).op == Op::nonnegative;
}

const Expr* among_integers(const Derivation& make, const Expr* x, const Expr& e) {
  if (e.type == Type::number) return make.formula(Op::equal, {x, &unguarded(e)});
  Derivation::Args parts;
  if (e.op == Op::listed) {
    for (const Expr* member : e.args) parts.push_back(among_integers(make, x, *member));
    return parts.size() == 1 ? parts[0] : make.formula(Op::disjunction, std::move(parts));
  }
  parts = {make.formula(Op::less_equal, {&unguarded(e.arg(0)), x}), make.formula(Op::less_equal, {x, e.args[1]})};
  if (may_be_fraction(*x)) parts.push_back(make.formula(Op::equal, {x, make.number(Op::floor, {x})}));
  return make.formula(Op::conjunction, std::move(parts));
}

bool is_parameter_or_variable(const Expr& e) { return e.op == Op::parameter || e.op == Op::variable; }

/// Whether there are no heaps below 0 in this game.
bool ends_at_zero(const Expr& game) {
  const Expr& e = meaning(game);
  if (e.op == Op::condition) return false;
  const auto is_plain = [](const auto& rules) { return rules.convention != solver::Convention::sink; };
  return solver::match(
      e.ruleset, [&](const solver::Subtraction& rules) { return is_plain(rules); },
      [&](const solver::HeapDependent& rules) { return is_plain(rules); }, [](const solver::Seeded&) { return false; },
      [](const auto&) { return true; });
}

}  // namespace

const Expr* guarded(Tree& tree, const Expr* member, const Span& span) {
  return is_evidently_nonnegative(*member) ? member : Derivation(tree, span).number(Op::nonnegative, {member});
}

const Expr* guarded_start(Tree& tree, const Expr* start, const Span& span) {
  if (is_evidently_nonnegative(*start)) return start;
  return guarded(tree, may_be_fraction(*start) ? Derivation(tree, span).number(Op::ceil, {start}) : start, span);
}

const Expr* natural_part(Tree& tree, const Expr* set) {
  std::vector<const Expr*> args = set->args;
  const auto strip = [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) args[i] = natural_part(tree, args[i]);
  };
  switch (set->op) {
    case Op::nonnegative: return has_minus_sign(set->arg(0)) ? set : args[0];
    case Op::listed:
    case Op::set_union:
    case Op::intersection:
    case Op::difference: strip(0, args.size()); break;
    case Op::interval: strip(0, 1); break;
    case Op::condition: strip(1, set->type == Type::set ? 3 : 1); break;
    case Op::image: strip(1, 2); break;
    // The next three are the parts of {y where exists i in A: y in {f(i, j) for j in B}}.
    case Op::where: strip(0, 2); break;
    case Op::exists: strip(1, 2); break;
    case Op::member: strip(1, set->arg(0).op == Op::variable ? 2 : 1); break;
    default: break;
  }
  return &tree.with_args(*set, std::move(args));
}

const Expr* as_moves(Tree& tree, const Expr* set) {
  std::vector<const Expr*> args = set->args;
  if (set->op == Op::interval || set->op == Op::image) {
    const Expr*& member = args[set->op == Op::image ? 1 : 0];
    member = &unguarded(*member);
  } else if (set->op == Op::listed || set->op == Op::set_union ||
             (set->op == Op::condition && set->type == Type::set)) {
    for (const Expr*& part : args) part = as_moves(tree, part);
  }
  return &unguarded(tree.with_args(*set, std::move(args)));
}

const Expr& of_integers(Tree& tree, Expr e) {
  e.of_integers = true;
  e.depth = e.cost = 1;
  return tree.add(std::move(e));
}

const Expr* membership(Tree& tree, const Span& span, const Expr* x, const Expr* set) {
  const Derivation make(tree, span);
  if (is_evidently_nonnegative(*x)) return make.formula(Op::member, {x, natural_part(tree, set)});
  if (has_guard(*set)) return &of_integers(tree, *among_integers(make, x, *set));
  // No engine searches for a negative number, so the guard inside would stay silent.
  return make.formula(Op::member, {hides_guard(*set) ? guarded(tree, x, span) : x, set});
}

bool is_used_as_heap(const Expr& body, std::uint32_t variable) {
  const auto is_it = [&](const Expr& e) { return meaning(e).op == Op::variable && meaning(e).index == variable; };
  bool found = false;
  visit(body, [&](const Expr& e) {
    if (e.op == Op::nim_value || e.op == Op::remoteness) found |= is_it(e.arg(1)) && ends_at_zero(e.arg(0));
    if (e.op == Op::member && is_it(e.arg(0))) {
      const Expr& positions = meaning(e.arg(1));
      found |= (positions.op == Op::cold || positions.op == Op::hot) && ends_at_zero(positions.arg(0));
    }
    return !found && e.uses(variable);
  });
  return found;
}

void reject_misleading_premise(const Expr& premise) {
  for (const Expr* part : conjuncts(premise)) {
    if (part->op == Op::member && part->arg(0).op == Op::parameter) reject_n_for_naturals(part->arg(1));
    const bool is_upward = part->op == Op::less || part->op == Op::less_equal;
    if (!is_upward && part->op != Op::greater && part->op != Op::greater_equal) continue;
    const Expr& low = meaning(part->arg(is_upward ? 0 : 1));
    if (!has_minus_sign(low) || !is_parameter_or_variable(part->arg(is_upward ? 1 : 0))) continue;
    const bool is_strict = part->op == Op::less || part->op == Op::greater;
    if (is_strict && low.arg(0).op == Op::literal && low.arg(0).value <= 1) continue;
    throw InputError(part->span, "parameters and variables are natural numbers, and cannot start below 0",
                     "shift it: for -2 <= i <= 2, take j <= 4, and write j - 2 for i");
  }
}

void reject_lost_integers(const Expr& line) {
  visit(line, [&](const Expr& e) {
    if (e.op == Op::nonnegative && has_minus_sign(e.arg(0))) {
      throw InputError(e.span, "a set holds natural numbers only, so it can be read with this member or without it",
                       "to keep it, shift the set: for e in {-1, 1}, take k in {0, 2} and write k - 1 for e, and write "
                       "(A - 1) | (A + 1) for A + {-1, 1}; or else leave it out");
    }
    if (e.op == Op::implies) reject_misleading_premise(e.arg(0));
    if (e.op == Op::exists || e.op == Op::where) reject_misleading_premise(e.arg(1));
    return e.op != Op::named || !e.arguments.empty() || &e == &line;  // A `let` was checked on its own line.
  });
}

void reject_n_for_naturals(const Expr& set) {
  if (set.op == Op::shift || set.op == Op::difference || set.op == Op::intersection || set.op == Op::set_union)
    return reject_n_for_naturals(set.arg(0));
  if (set.op != Op::hot || set.span.text().find('.') != std::string_view::npos || is_in_script(set.span)) return;
  throw InputError(set.span, "this can be read in two ways: 'N' may be the natural numbers, or the N-positions",
                   "write ℕ or 'naturals' for 0, 1, 2, ..., or else '{x where x in N}' for the N-positions");
}

}  // namespace nimprove::lang
