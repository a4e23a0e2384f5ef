#include "verify/engines/arithmetic/parts.hpp"

#include <algorithm>

#include "verify/engines/arithmetic/polynomial.hpp"

namespace nimprove::arithmetic {
namespace {

bool has_outer_variables(const Expr& e) {
  const auto inner = [](const Expr* arg) { return has_outer_variables(*arg); };
  if (e.is_any({Op::named, Op::conjunction})) return std::ranges::any_of(e.args, inner);
  if (e.is_any({Op::implies, Op::condition})) return std::any_of(e.args.begin() + 1, e.args.end(), inner);
  return Part{{}, &e}.is_pointwise();
}

void split(const Expr& formula, std::vector<Step> steps, std::vector<Part>& parts) {
  constexpr std::size_t max_parts = 1000;
  if (parts.size() > max_parts) throw TooComplex();
  const Expr& e = lang::meaning(formula);
  const auto under = [&](Step step, const Expr& inner) { split(inner, followed_by(steps, step), parts); };
  if (e.op == Op::implies) return under({Step::Kind::assume, e.args[0]}, e.arg(1));
  if (e.op == Op::condition) {
    under({Step::Kind::assume, e.args[0]}, e.arg(1));
    return under({Step::Kind::deny, e.args[0]}, e.arg(2));
  }
  if (e.op == Op::conjunction && has_outer_variables(e)) {
    for (const Expr* arg : e.args) split(*arg, steps, parts);
    return;
  }
  if (e.op != Op::forall || !has_outer_variables(e.arg(1))) return parts.push_back({std::move(steps), &e});
  const std::vector<const Expr*> members = members_one_by_one(e);
  if (members.empty()) return under({Step::Kind::bind, &e}, e.arg(1));
  for (const Expr* member : members) under({Step::Kind::bind, &e, member}, e.arg(1));
}

bool asks_only_at(const Expr& e, std::uint32_t heap);

/// Whether what a set or word has at a heap depends on the nim-value of that heap alone.
bool is_local(const Expr& e) {
  if (!e.uses_game) return true;
  if (e.op == Op::game) return std::ranges::none_of(e.args, &Expr::uses_game);
  if (e.op == Op::where) return is_local(e.arg(0)) && asks_only_at(e.arg(1), e.index);
  return e.is_any({Op::named, Op::cold, Op::hot, Op::sequence, Op::set_union, Op::intersection, Op::difference}) &&
         std::ranges::all_of(e.args, [](const Expr* arg) { return is_local(*arg); });
}

bool asks_only_at(const Expr& e, std::uint32_t heap) {
  if (!e.uses_game) return true;
  if (e.op == Op::nim_value)
    return lang::meaning(e.arg(1)).is_variable(heap) && is_local(e.arg(0)) && !e.arg(0).uses(heap);
  if (e.op == Op::member && e.arg(1).uses_game) return lang::meaning(e.arg(0)).is_variable(heap) && is_local(e.arg(1));
  return std::ranges::all_of(e.args, [&](const Expr* arg) {
    return !arg->uses_game ||
           ((arg->type == lang::Type::number || arg->type == lang::Type::formula) && asks_only_at(*arg, heap));
  });
}

/// Whether one side of `e` is the operation `op`, and the other says nothing of a game.
bool determines(const Expr& e, Op op) {
  return (lang::meaning(e.arg(0)).op == op && !e.arg(1).uses_game) ||
         (lang::meaning(e.arg(1)).op == op && !e.arg(0).uses_game);
}

bool is_local(const Part& part) {
  if (!part.is_pointwise()) return false;
  if (lang::is_about_heaps(part.leaf->op))
    return std::ranges::all_of(part.leaf->args, [](const Expr* arg) { return is_local(*arg); });
  const Expr& binder = part.claim();
  return is_local(binder.arg(0)) && asks_only_at(binder.arg(1), binder.index);
}

/// Whether the leaf gives the nim-value of every heap, or with `prefix` of every heap up to some point.
bool gives_values(const Part& part, bool prefix) {
  const Expr& leaf = *part.leaf;
  if (leaf.op == Op::classes || (prefix && leaf.op == Op::starts_with)) {
    return std::none_of(leaf.args.begin() + 1, leaf.args.end(), [](const Expr* arg) { return arg->uses_game; });
  }
  if (leaf.op == Op::word_equal) return determines(leaf, Op::sequence);
  if (leaf.op != Op::forall || !is_local(part)) return false;
  const Expr& domain = leaf.arg(0);
  const bool is_run = domain.op == Op::from || (prefix && domain.op == Op::interval);
  const Expr& body = lang::meaning(leaf.arg(1));
  return is_run && domain.arg(0).is_literal(0) && body.op == Op::equal && determines(body, Op::nim_value);
}

}  // namespace

bool Part::is_pointwise() const {
  return lang::is_about_heaps(leaf->op) || leaf->op == Op::forall ||
         (leaf->op == Op::negation && claim().op == Op::exists);
}

bool Part::is_description() const {
  return leaf->uses_game && is_local(*this) && std::ranges::none_of(steps, [](const Step& step) {
           return step.kind == Step::Kind::bind || step.expr->uses_game;
         });
}

bool Part::is_complete() const { return gives_values(*this, false); }

bool Part::is_self_contained() const {
  if (std::ranges::any_of(steps, [](const Step& step) { return step.expr->uses_game; })) return false;
  return !leaf->uses_game || gives_values(*this, true) ||
         (leaf->op == Op::set_equal && (determines(*leaf, Op::cold) || determines(*leaf, Op::hot)));
}

std::vector<const Expr*> Part::games() const {
  std::vector<const Expr*> found;
  lang::visit(*leaf, [&](const Expr& e) {
    if (e.type == lang::Type::game) found.push_back(&e);
    return e.uses_game && e.type != lang::Type::game;
  });
  return found;
}

std::vector<const Expr*> members_one_by_one(const Expr& forall) {
  const Expr& domain = lang::meaning(forall.arg(0));
  const auto is_number = [](const Expr* member) { return member->type == lang::Type::number; };
  return domain.op == Op::listed && std::ranges::all_of(domain.args, is_number) ? domain.args
                                                                                : std::vector<const Expr*>();
}

std::vector<Part> parts_of(const Expr& statement) {
  std::vector<Part> parts;
  split(statement, {}, parts);
  return parts;
}

}  // namespace nimprove::arithmetic
