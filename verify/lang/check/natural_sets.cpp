// Sets hold natural numbers, but their writers may think of integers. No member may vanish unseen.
//
// So a member that may be negative, such as the `a - 5` of {a - 5, 3}, stands under an `Op::nonnegative`, and is an
// error wherever it is negative. That guard is left out where the text asks for natural numbers only, as in
// `x in {a - 5, 3}` or `P & (x - 2..x + 2)`, since there the set of integers gives the same answer.
//
// The name N is the other place where a paper's sets differ from ours: here it is the N-positions.
#include <algorithm>

#include "verify/lang/check/forms.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

/// Marks the `if` whose test is there only to meet the guards of a set.
constexpr std::string_view sign_check = "sign check";

/// Marks gcd(n, 0), which is n if that is a natural number, and is undefined for a fraction.
constexpr const char* whole_member = "a member of a set";

/// Whether a number is never positive, and is written to be negative, as -1, -a/2 and -a - 1 are.
bool has_minus_sign(const Expr& number) {
  const Expr& e = meaning(number);
  const auto is_natural = [](const Expr* arg) { return is_evidently_nonnegative(*arg); };
  switch (e.op) {
    case Op::negate: return is_natural(e.args[0]);
    case Op::add:
    case Op::floor:
    case Op::ceil: return std::ranges::all_of(e.args, [](const Expr* arg) { return has_minus_sign(*arg); });
    case Op::multiply:
    case Op::divide: return has_minus_sign(e.arg(0)) && std::all_of(e.args.begin() + 1, e.args.end(), is_natural);
    default: return false;
  }
}

/// Whether a list or an interval has a guard of its own.
bool has_guard(const Expr& e) {
  if (e.op == Op::listed) return std::ranges::any_of(e.args, [](const Expr* member) { return has_guard(*member); });
  return e.op == Op::nonnegative || (e.op == Op::interval && has_guard(e.arg(0)));
}

/// For `exists i in A: y in IMAGE`, a formula that is true, and asks for IMAGE at every i. Null if that has no guard.
const Expr* every_image(Tree& tree, const Expr& test) {
  const Derivation make(tree, test.span);
  if (test.op == Op::member) {
    if (test.arg(1).op != Op::image || test.arg(1).arg(1).op != Op::nonnegative) return nullptr;
    return make.formula(Op::disjunction,
                        {make.formula(Op::member, {make.constant(0), test.args[1]}), make.formula(Op::truth, {})});
  }
  const Expr* inner = test.op == Op::exists ? every_image(tree, test.arg(1)) : nullptr;
  if (inner == nullptr) return nullptr;
  Expr all = test;
  all.op = Op::forall;
  return &tree.with_args(all, {test.args[0], inner});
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

/// Whether there are no heaps below 0 in this game.
bool ends_at_zero(const Expr& game) {
  const Expr& e = meaning(game);
  if (e.op == Op::condition) return false;
  const auto is_plain = [](const auto& rules) { return !solver::boundary_of(rules.convention).moves_pass_zero; };
  return solver::match(
      e.ruleset, [&](const solver::Subtraction& rules) { return is_plain(rules); },
      [&](const solver::ByRules& rules) { return is_plain(rules); }, [](const solver::Seeded&) { return false; });
}

void reject_negative_value(const Expr& condition) {
  const Expr& e = meaning(condition);
  if (e.op == Op::conjunction || e.op == Op::disjunction) {
    for (const Expr* part : conjuncts(e)) {
      for (const Expr* option : part->op == Op::disjunction ? part->args : std::vector{part})
        reject_negative_value(*option);
    }
  }
  if (!is_comparison(e.op) || e.op == Op::not_equal) return;
  const bool is_upward = e.op == Op::less || e.op == Op::less_equal;
  const Expr& low = meaning(e.arg(is_upward ? 0 : 1));
  if (!has_minus_sign(low) || !e.arg(is_upward ? 1 : 0).is_any({Op::parameter, Op::variable})) return;
  const bool is_strict = e.op == Op::less || e.op == Op::greater;
  if (is_strict && low.op == Op::negate && low.arg(0).op == Op::literal && low.arg(0).value <= 1) return;
  throw InputError(e.span, "parameters and variables are natural numbers, and cannot start below 0",
                   "shift it: for -2 <= i <= 2, take j <= 4, and write j - 2 for i");
}

}  // namespace

bool has_negative_heaps(const Expr& set) {
  const Expr& e = meaning(set);
  return (e.op == Op::cold || e.op == Op::hot) && !ends_at_zero(e.arg(0));
}

const Expr& with_sign_check(Tree& tree, const Expr& set) {
  const Expr* test = set.op == Op::where ? every_image(tree, set.arg(1)) : nullptr;
  if (test == nullptr) return set;
  Expr domain{Op::condition, Type::set, set.span, {test, set.args[0], set.args[0]}};
  domain.text = sign_check;
  return tree.with_args(set, {&tree.add(std::move(domain)), natural_part(tree, set.args[1])});
}

const Expr* guarded(Tree& tree, const Expr* member, const Span& span) {
  return is_evidently_nonnegative(*member) ? member : Derivation(tree, span).number(Op::nonnegative, {member});
}

const Expr* guarded_coordinate(Tree& tree, const Expr* coordinate) {
  const Span& span = coordinate->span;
  const Expr* natural = guarded(tree, coordinate, span);
  if (!may_be_fraction(*coordinate)) return natural;
  return &tree.add({.op = Op::gcd, .span = span, .args = {natural, &tree.literal(0, span)}, .text = whole_member});
}

const Expr* bare_coordinate(const Expr* guarded) {
  return &unguarded(guarded->op == Op::gcd && guarded->text == whole_member ? guarded->arg(0) : *guarded);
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
    case Op::condition:
      if (set->text == sign_check) return args[1];
      strip(1, set->type == Type::set ? 3 : 1);
      break;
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
  return tree.add(std::move(e));
}

const Expr* membership(Tree& tree, const Span& span, const Expr* x, const Expr* set) {
  const Derivation make(tree, span);
  if (may_be_fraction(*x)) reject_n_for_naturals(*set);
  if (is_evidently_nonnegative(*x)) return make.formula(Op::member, {x, natural_part(tree, set)});
  if (has_guard(*set)) return &of_integers(tree, *among_integers(make, x, *set));
  if (const Expr& positions = meaning(*set); has_negative_heaps(positions)) {
    const Expr* value = make.number(Op::nim_value, {positions.args[0], x});
    return &of_integers(tree,
                        *make.formula(positions.op == Op::cold ? Op::equal : Op::not_equal, {value, make.constant(0)}));
  }
  return make.formula(Op::member, {x, set});
}

bool is_used_as_heap(const Expr& body, std::uint32_t variable) {
  bool found = false;
  visit(body, [&](const Expr& e) {
    if (found || !e.uses(variable)) return false;
    // What comes after a test may be for the heaps alone, and the test for the other numbers.
    if (e.is_any({Op::condition, Op::conjunction, Op::disjunction, Op::implies})) {
      found = is_used_as_heap(e.arg(0), variable);
      return false;
    }
    if (e.is_any({Op::nim_value, Op::remoteness}))
      found = meaning(e.arg(1)).is_variable(variable) && ends_at_zero(e.arg(0));
    if (e.op == Op::member && e.text != unwritten && meaning(e.arg(0)).is_variable(variable))
      found = meaning(e.arg(1)).is_any({Op::cold, Op::hot}) && !has_negative_heaps(e.arg(1));
    return true;
  });
  return found;
}

void reject_misleading_premise(const Expr& premise) {
  reject_negative_value(premise);
  for (const Expr* part : conjuncts(premise)) {
    const bool is_of_parameter = (part->op == Op::member && part->arg(0).op == Op::parameter) ||
                                 (part->op == Op::subset && meaning(part->arg(0)).op == Op::selection);
    if (is_of_parameter) reject_n_for_naturals(part->arg(1));
  }
}

void reject_lost_integers(const Expr& line) {
  visit(line, [&](const Expr& e) {
    if (e.op == Op::nonnegative && has_minus_sign(e.arg(0))) {
      throw InputError(e.span, "a set holds natural numbers only, so it can be read with this member or without it",
                       "to keep it, shift the set: for e in {-1, 1}, take k in {0, 2} and write k - 1 for e, and write "
                       "(A - 1) | (A + 1) for A + {-1, 1}; or else leave it out");
    }
    if (e.op == Op::implies || e.op == Op::only_if) reject_misleading_premise(e.arg(0));
    if (e.op == Op::exists || e.op == Op::where) reject_misleading_premise(e.arg(1));
    return e.op != Op::named || !e.arguments.empty() || &e == &line;  // A `let` was checked on its own line.
  });
}

void reject_n_for_naturals(const Expr& set) {
  if (set.op == Op::intersection) reject_n_for_naturals(set.arg(1));
  if (set.is_any({Op::shift, Op::difference, Op::intersection, Op::set_union}))
    return reject_n_for_naturals(set.arg(0));
  if (set.op != Op::hot || set.span.text().find('.') != std::string_view::npos || is_in_script(set.span)) return;
  throw InputError(set.span, "this can be read in two ways: 'N' may be the natural numbers, or the N-positions",
                   "write ℕ or 'naturals' for 0, 1, 2, ..., or else '{x where x in N}' for the N-positions");
}

}  // namespace nimprove::lang
