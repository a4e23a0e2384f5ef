// The checker's rules: `game (x, y) to ...` as it is typed, and as the other forms of a game stand for it.
#include "verify/lang/rules.hpp"

#include <fmt/format.h>

#include "verify/base/restored.hpp"
#include "verify/lang/check/checker.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

using Args = Derivation::Args;

/// `body` gives the test for a position and then the options, as one `only_if`.
const Expr& game_on(Tree& tree, const Span& span, std::span<const std::string> names, solver::Convention convention,
                    const Tuples::AtPoint& body) {
  const Tuples make(tree, span);
  Args position;
  const Derivation::Body further = [&](const Expr* coordinate) {
    if (coordinate != nullptr) position.push_back(coordinate);
    return position.size() == names.size() ? body(position)
                                           : make.for_each(names[position.size()], make.naturals(), further);
  };
  Expr game{.op = Op::rules, .type = Type::game, .span = span, .args = {further(nullptr)}};
  game.ruleset = solver::ByRules{convention};
  game.arity = names.size();
  return tree.add(std::move(game));
}

const Expr* option_of(Tree& tree, const Span& span, Args positions) {
  return &tree.add(Op::option, Type::tuples, span, std::move(positions));
}

const Expr* minus(const Derivation& make, const Expr* a, const Expr* b) {
  return make.number(Op::add, {a, make.number(Op::negate, {b})});
}

/// The moves of a rule `to x - TERM`, with at most one loop, if they are the same for every heap x. Null otherwise.
const Expr* amounts_of(Tree& tree, const Expr& rule, std::uint32_t heap) {
  const Expr& option = rule.op == Op::for_each ? rule.arg(1) : rule;
  if (option.op != Op::option || option.args.size() != 1 || (&option != &rule && rule.arg(0).uses(heap)))
    return nullptr;
  const Expr& left = option.arg(0).arg(0);
  if (left.op != Op::add || !left.arg(0).is_variable(heap)) return nullptr;
  Args taken;
  for (const Expr* term : std::span(left.args).subspan(1)) {
    if (term->op != Op::negate || term->uses(heap)) return nullptr;
    taken.push_back(term->args[0]);
  }
  const Derivation make(tree, left.span);
  const Expr* amount = taken.size() == 1 ? taken[0] : make.number(Op::add, taken);
  if (&option == &rule) return make.set(Op::listed, {amount});
  if (amount->is_variable(rule.index)) return rule.args[0];
  if (!amount->uses(rule.index)) return nullptr;
  return &tree.add({Op::image, Type::set, rule.span, {rule.args[0], amount}, 0, rule.text, rule.index});
}

/// Whether a set has a member for all parameters. A subtraction game needs one.
bool is_evidently_inhabited(const Expr& set) {
  const Expr& e = meaning(set);
  const auto has_member = [](const Expr* part) { return part->type == Type::number || is_evidently_inhabited(*part); };
  if (e.op == Op::interval)
    return e.arg(0).op == Op::literal && e.arg(1).op == Op::literal && ceil(e.arg(0).value) <= e.arg(1).value;
  if (e.op == Op::image) return has_member(e.args[0]);
  if (e.op == Op::listed || e.op == Op::set_union) return std::ranges::any_of(e.args, has_member);
  return e.is_any({Op::from, Op::library_set, Op::selection});
}

/// A subtraction game in the place of rules that only say as much, so that every prover has it.
const Expr& simplest(Tree& tree, const Expr& game) {
  const Rules rules(game);
  if (game.arity > 1 || rules.is_position->op != Op::truth) return game;
  Args numbers;
  Args sets;
  for (const Expr* rule : rules.options->args) {
    const Expr* amounts = amounts_of(tree, *rule, rules.coordinates[0]->index);
    if (amounts == nullptr) return game;
    rule->op == Op::option ? numbers.push_back(amounts->args[0]) : sets.push_back(amounts);
  }
  const Derivation make(tree, game.span);
  if (!numbers.empty()) sets.push_back(make.set(Op::listed, numbers));
  const Expr* moves = sets.size() == 1 ? sets[0] : make.set(Op::set_union, sets);
  if (!is_evidently_inhabited(*moves)) return game;
  Expr plain{Op::game, Type::game, game.span, {as_moves(tree, moves)}};
  plain.ruleset = solver::Subtraction{rules.convention};
  return tree.add(std::move(plain));
}

/// Whether the name stands alone as a coordinate.
bool is_coordinate_of(const Syntax& option, const std::string& name) {
  if (option.kind != Syntax::Kind::tuple && option.kind != Syntax::Kind::sum)
    return option.kind == Syntax::Kind::name && option.text == name;
  return std::ranges::any_of(option.parts, [&](const Syntax& part) { return is_coordinate_of(part, name); });
}

}  // namespace

Rules::Rules(const Expr& game) : convention(std::get<solver::ByRules>(game.ruleset).convention) {
  const Expr* inside = game.args[0];
  for (; coordinates.size() < game.arity; inside = inside->args[1]) coordinates.push_back(inside);
  is_position = inside->args[0];
  options = inside->args[1];
}

const Expr& taking_game(Tree& tree, const Span& span, const std::string& heap, solver::Convention convention,
                        const Derivation::Body& moves_at) {
  return game_on(tree, span, std::span(&heap, 1), convention, [&](const Args& position) {
    const Expr* x = position[0];
    const Expr* written = moves_at(x);
    const Tuples make(tree, written->span);
    const Expr* moves = as_moves(tree, written);
    if (moves != written) moves = make.set(Op::checked_moves, {moves});
    const auto to = [&](const Expr* left) { return option_of(tree, written->span, {make.tuple({left})}); };
    Args rules{make.for_each("s", moves, [&](const Expr* move) { return to(minus(make, x, move)); })};
    if (boundary_of(convention).moves_pass_zero) {
      const Expr* longer = make.set(Op::intersection, {make.set(Op::from, {x}), moves});
      const auto any = [&](const Expr*) { return make.formula(Op::truth, {}); };
      rules.push_back(make.only_if(make.bind(Op::exists, Type::formula, "s", longer, any), to(make.constant(0))));
    }
    const Expr* has_token = make.formula(Op::greater_equal, {x, make.constant(1)});
    return make.only_if(make.formula(Op::truth, {}), make.only_if(has_token, make.several(rules)));
  });
}

const Expr& vector_game(Tree& tree, const Span& span, const Expr& moves, solver::Convention convention) {
  return game_on(tree, span, std::span(coordinate_names).first(moves.arity), convention, [&](const Args& position) {
    const Tuples make(tree, span);
    return make.only_if(make.formula(Op::truth, {}), make.mapped(moves, [&](const Args& move) {
      Args left;
      for (std::size_t i = 0; i < move.size(); ++i) left.push_back(minus(make, position[i], bare_coordinate(move[i])));
      return option_of(tree, span, {make.tuple(std::move(left))});
    }));
  });
}

const Expr* as_rules(Tree& tree, const Expr& game) {
  const Expr& e = meaning(game);
  if (e.op == Op::rules) return &e;
  const auto* plain = e.op == Op::game ? std::get_if<solver::Subtraction>(&e.ruleset) : nullptr;
  if (plain == nullptr) return nullptr;
  return &taking_game(tree, e.span, "x", plain->convention, [&](const Expr*) { return e.args[0]; });
}

const Expr* Checker::at_point(const Syntax& names, const Args& point, const std::function<const Expr*()>& inside) {
  const Restored outer(scope_, scope_);
  for (std::size_t i = 0; i < point.size(); ++i) scope_.locals.emplace_back(names.parts[i].text, point[i]);
  return inside();
}

const Expr* Checker::loops(const Syntax& rule, std::size_t next, const std::function<const Expr*()>& innermost) {
  if (next == rule.parts.size()) return innermost();
  const Syntax& clause = rule.parts[next];
  const Tuples make(tree_, clause.span);
  const auto rest = [&] { return loops(rule, next + 1, innermost); };
  if (rule.operators[next] == "where") {
    const Expr* test = &typed(clause, Type::formula);
    return make.only_if(test, rest());
  }
  reject_hidden_local(clause, "after 'where'");
  if (clause.kind == Kind::tuple_binder) {
    const Expr& set = *require_tuples(make, operand(clause.parts[1]));
    make.require_length(set, clause.parts[0].parts.size());
    return make.mapped(set, [&](const Args& point) { return at_point(clause.parts[0], point, rest); });
  }
  const Expr* values = &domain(clause);
  // A negative coordinate makes no option, so there it is no fault.
  if (rule.operators[0] == "to" && is_coordinate_of(rule.parts[0], clause.text)) values = natural_part(tree_, values);
  return make.for_each(clause.text, values, [&](const Expr* variable) {
    const Restored outer(scope_, scope_);
    scope_.locals.emplace_back(clause.text, variable);
    return rest();
  });
}

const Expr* Checker::option(const Syntax& written, std::size_t dimension) {
  const std::span parts = written.kind == Kind::sum ? std::span(written.parts) : std::span(&written, 1);
  reject_unclear_members(parts);
  Args positions;
  for (const Syntax& part : parts) {
    const Operand given = operand(part);
    const bool is_tuple = given.expr->type == Type::tuple;
    positions.push_back(is_tuple ? &meaning(*given.expr)
                                 : Tuples(tree_, part.span).tuple({require(Type::number, given)}));
    if (positions.back()->arity == dimension) continue;
    throw InputError(part.span,
                     fmt::format("a position of this game has {} coordinate{}, but this has {}", dimension,
                                 dimension == 1 ? "" : "s", positions.back()->arity),
                     dimension == 1 ? "write [A, B] for a sum of two heaps" : "");
  }
  return option_of(tree_, written.span, std::move(positions));
}

const Expr& Checker::rules(const Syntax& syntax, const Span& span, solver::Convention convention) {
  const std::vector<std::string> names = names_in(syntax.parts[0]);
  if (names.size() > coordinate_names.size())
    throw InputError(syntax.parts[0].span, "a position has at most 8 coordinates");
  reject_missing_to(syntax);
  const auto body = [&] {
    const Tuples make(tree_, span);
    const bool has_test = syntax.operators[1] == "where";
    const Expr* is_position = has_test ? &typed(syntax.parts[1], Type::formula) : make.formula(Op::truth, {});
    Args all;
    for (const Syntax& rule : std::span(syntax.parts).subspan(has_test ? 2 : 1))
      all.push_back(loops(rule, 1, [&] { return option(rule.parts[0], names.size()); }));
    return make.only_if(is_position, make.several(std::move(all)));
  };
  return simplest(tree_, game_on(tree_, span, names, convention,
                                 [&](const Args& position) { return at_point(syntax.parts[0], position, body); }));
}

}  // namespace nimprove::lang
