#include "verify/lang/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "verify/base/restored.hpp"
#include "verify/lang/syntax/refusals.hpp"
#include "verify/lang/syntax/syntax.hpp"

namespace nimprove::lang {

const Expr& Checker::finished(const Expr& line) {
  reject_lost_integers(line);
  return roots_.eliminated(line);
}

const Expr& Checker::check_assumption(const Syntax& syntax) {
  const Expr& assumption = typed(syntax, Type::formula);
  reject_misleading_premise(assumption);
  return finished(assumption);
}

const Expr& Checker::typed(const Syntax& syntax) {
  const Restored deeper(depth_, depth_ + 1);
  if (depth_ > 8 * max_nesting)
    throw InputError(syntax.span, "with its definitions expanded, this is nested deeper than the limit of 2048");
  switch (syntax.kind) {
    case Kind::number: return number(syntax);
    case Kind::word: return word(syntax);
    case Kind::name: return name(syntax);
    case Kind::call: return call(syntax);
    case Kind::member: return member(syntax);
    case Kind::prefix: return prefix(syntax);
    case Kind::condition: return condition(syntax);
    case Kind::listed: return listed(syntax);
    case Kind::binding: return binding(syntax);
    case Kind::binder: return domain(syntax);
    case Kind::forever:
      return tree_.add(Op::forever, Type::infinite_word, syntax.span, {&typed(syntax.parts[0], Type::word)});
    case Kind::naturals: return *Derivation(tree_, syntax.span).naturals();
    case Kind::chain:
    case Kind::congruence: return chain(syntax);
    case Kind::either: return either(syntax);
    case Kind::builder: return builder(syntax);
    case Kind::tuple: return tuple(syntax);
    case Kind::loops: return *loops(syntax, 1, [&] { return member_of_tuples(operand(syntax.parts[0])); });
    case Kind::tuple_binder:
    case Kind::sum:
    case Kind::rules: solver::invariant_broken("only their own form holds these parts", __func__);
    case Kind::move_list: return move_list(syntax);
    case Kind::game: break;
  }
  return game(syntax);
}

std::vector<Operand> Checker::operands(const Syntax& syntax) {
  Tree::require_room(syntax.parts.size(), syntax.span);  // Before so many nodes are made.
  std::vector<Operand> all;
  for (const Syntax& part : syntax.parts) all.push_back(operand(part));
  return all;
}

const Expr& Checker::chain(const Syntax& syntax) {
  if (const Expr* compared = tuple_relation(syntax)) return *compared;
  reject_unclear_relations(syntax);
  const std::vector<Operand> given = operands(syntax);
  if (syntax.operators[0] == among_values)
    return tree_.add(Op::member, Type::formula, syntax.span, {given[0].expr, given[1].expr});
  reject_unclear_chain(syntax, given);
  if (syntax.kind == Kind::congruence)
    return apply_relations(tree_, syntax.span, given, syntax.operators, require(Type::number, given.back()));
  const Expr& joined = apply_chain(tree_, syntax.span, given, syntax.operators);
  if (joined.op == Op::concat) reading_.note(syntax);
  if (std::ranges::count(syntax.operators, "|") > 0) reading_.note_bars(syntax, joined.type != Type::formula);
  return joined;
}

const Expr& Checker::tuple(const Syntax& syntax) {
  reject_unclear_members(syntax.parts);
  Derivation::Args coordinates;
  for (const Syntax& part : syntax.parts) coordinates.push_back(&typed(part, Type::number));
  return *Tuples(tree_, syntax.span).tuple(std::move(coordinates));
}

/// Like a member of any set, it is undefined where it is negative or a fraction.
const Expr* Checker::member_of_tuples(const Operand& given) {
  Derivation::Args coordinates = meaning(*require(Type::tuple, given)).args;
  for (const Expr*& each : coordinates) each = guarded_coordinate(tree_, each);
  return Tuples(tree_, given.span).tuple(std::move(coordinates));
}

/// `(p, q) = (h, 0)`, `(p, q) in {(1, 2), (3, 4)}` and their negations, in which the parts may have any type and sign.
/// Null for any other chain.
const Expr* Checker::tuple_relation(const Syntax& syntax) {
  const Syntax& left = syntax.parts[0];
  const Syntax& right = syntax.parts[1];
  const std::string& symbol = syntax.operators[0];
  const bool is_member = symbol.ends_with("in") && right.kind == Kind::listed && !right.parts.empty();
  const std::span others = is_member ? std::span(right.parts) : std::span(&right, 1);
  const auto is_tuple = [](const Syntax& part) { return part.kind == Kind::tuple; };
  if (syntax.parts.size() > 2 || !is_tuple(left) || !std::ranges::all_of(others, is_tuple) ||
      (!is_member && symbol != "=" && symbol != "!="))
    return nullptr;
  const Derivation make(tree_, syntax.span);
  const std::vector<Operand> own = operands(left);
  Derivation::Args matches;
  for (const Syntax& other : others) matches.push_back(&equal_tuples(tree_, syntax.span, own, operands(other)));
  const Expr* positive = matches.size() == 1 ? matches[0] : make.formula(Op::disjunction, matches);
  return symbol == "=" || symbol == "in" ? positive : make.formula(Op::negation, {positive});
}

const Expr& Checker::either(const Syntax& syntax) {
  try {
    return typed(syntax.parts[0]);
  } catch (const TypeError&) {
    const Expr& second = typed(syntax.parts[1]);
    reading_.note(syntax);
    return second;
  }
}

const Expr& Checker::label(const std::string& name, const Span& span, const Expr& value,
                           const std::vector<const Expr*>& arguments, const Expr* function) {
  Expr node{.op = Op::named, .type = value.type, .span = span, .args = {&value}, .text = name};
  node.function = function;
  node.arguments = arguments;
  return tree_.add(std::move(node));
}

const Expr& Checker::number(const Syntax& syntax) {
  reject_point_for_thousands(syntax);
  try {
    return tree_.literal(Number::parse_decimal(syntax.text), syntax.span);
  } catch (const NumberTooLarge& error) {
    throw InputError(syntax.span, error.what());
  }
}

const Expr& Checker::word(const Syntax& syntax) {
  std::string digits = syntax.text;
  std::ranges::replace(digits, 'P', '0');
  std::ranges::replace(digits, 'N', '1');
  const bool has_outcomes = digits != syntax.text;
  if (has_outcomes && syntax.text.find_first_not_of("PN") != std::string::npos)
    throw InputError(syntax.span, "a word holds either nim-values or the outcomes P and N, and this has both");
  const std::uint32_t mark = has_outcomes ? 1 : 0;
  return tree_.add({.op = Op::digits, .type = Type::word, .span = syntax.span, .text = digits, .index = mark});
}

const Expr& Checker::prefix(const Syntax& syntax) {
  if (syntax.text == "√") return roots_.root(typed(syntax.parts[0], Type::number), syntax.span);
  if (syntax.text == "|") {
    const Derivation make(tree_, syntax.span);
    const Operand inner = operand(syntax.parts[0]);
    return inner.expr->type == Type::set ? *make.size(inner.expr)
                                         : *make.number(Op::abs, {require(Type::number, inner)});
  }
  const Type type = syntax.text == "not" ? Type::formula : Type::number;
  const Op op = syntax.text == "not" ? Op::negation : syntax.text == "-" ? Op::negate : find_builtin(syntax.text)->op;
  return tree_.add(op, type, syntax.span, {&typed(syntax.parts[0], type)});
}

const Expr& Checker::condition(const Syntax& syntax) {
  const Expr& test = typed(syntax.parts[0], Type::formula);
  const Expr& yes = typed(syntax.parts[1]);
  if (syntax.parts.size() == 2) {
    if (yes.type == Type::formula) return tree_.add(Op::implies, Type::formula, syntax.span, {&test, &yes});
    throw TypeError(syntax.span, fmt::format("this 'if' gives {}, so it needs an 'else'", described(yes.type)),
                    "write 'if F then A else B'");
  }
  const Operand no = operand(syntax.parts[2]);
  if (no.expr->type == Type::formula && yes.type != Type::formula) {
    throw TypeError(no.span,
                    fmt::format("the 'then' branch is {}, but the 'else' branch is a formula", described(yes.type)),
                    "'else' reaches as far right as it can; put the 'if' in brackets");
  }
  const Tuples make(tree_, syntax.span);
  make.require_length(yes, no.expr->arity);
  if (yes.type == Type::tuples || no.expr->type == Type::tuples) {
    return *make.several({make.only_if(&test, require_tuples(make, {&yes, syntax.parts[1].span})),
                          make.only_if(make.formula(Op::negation, {&test}), require_tuples(make, no))});
  }
  const Expr* other = require(yes.type, no);
  if (yes.type != Type::tuple) return *make.choice(&test, &yes, other);
  Derivation::Args coordinates;
  for (std::size_t i = 0; i < yes.arity; ++i)
    coordinates.push_back(make.choice(&test, meaning(yes).args[i], meaning(*other).args[i]));
  return *make.tuple(std::move(coordinates));
}

const Expr& Checker::listed(const Syntax& syntax) {
  std::vector<const Expr*> members;
  reject_unclear_members(syntax.parts);
  reject_dashes_for_dots(syntax.parts);
  bool has_tuples = false;
  for (const Syntax& part : syntax.parts) {
    const Operand given = operand(part);
    has_tuples |= members.empty() && given.expr->type == Type::tuple;
    members.push_back(has_tuples                       ? member_of_tuples(given)
                      : given.expr->op == Op::interval ? given.expr
                                                       : guarded(tree_, require(Type::number, given), part.span));
  }
  if (has_tuples) return *Tuples(tree_, syntax.span).several(std::move(members));
  return tree_.add(Op::listed, Type::set, syntax.span, std::move(members));
}

const Expr& Checker::builder(const Syntax& syntax) {
  const Syntax set = with_binders(syntax, [this](const std::string& name) { return is_known(name); });
  for (const Syntax& condition : conditions_of(syntax)) {
    const bool is_of_name = condition.operators == std::vector<std::string>{"in"} &&
                            condition.parts[0].kind == Kind::name && condition.parts[1].text == "N";
    if (is_of_name) reject_n_for_naturals(typed(condition.parts[1]));
  }
  return with_sign_check(tree_, typed(set));
}

const Expr& Checker::domain(const Syntax& binder) {
  const Span& span = binder.span;
  const Derivation make(tree_, span);
  const Expr* set = nullptr;
  const Expr* low = nullptr;
  const Expr* high = nullptr;
  for (std::size_t i = 0; i < binder.operators.size() && binder.operators[i] != "where"; ++i) {
    const std::string& relation = binder.operators[i];
    const Expr* bound = &typed(binder.parts[i], relation == "in" ? Type::set : Type::number);
    if (relation == "<") bound = make.number(Op::add, {make.number(Op::ceil, {bound}), make.constant(-1)});
    if (relation == ">") bound = make.number(Op::add, {make.number(Op::floor, {bound}), make.constant(1)});
    if (relation == "in") reject_n_for_naturals(*bound);
    (relation == "in" ? set : relation[0] == '<' ? high : low) = bound;
  }
  if (set == nullptr) {
    if (low == nullptr) low = make.constant(0);
    set = high == nullptr ? make.set(Op::from, {low})
                          : make.set(Op::interval, {guarded_start(tree_, low, low->span), high});
  }
  if (binder.operators.empty() || binder.operators.back() != "where") return *set;
  return bind(Op::where, Type::set, span, binder, *set, binder.parts.back());
}

const Expr& Checker::bind(Op op, Type type, const Span& span, const Syntax& binder, const Expr& domain,
                          const Syntax& body) {
  Expr node{.op = op, .type = type, .span = span, .text = binder.text, .index = tree_.new_variable()};
  const Restored outer(scope_, scope_);
  scope_.locals.emplace_back(binder.text, &leaf(Op::variable, binder.span, binder.text, node.index));
  node.args = {&domain, &typed(body, op == Op::image ? Type::number : op == Op::where ? Type::formula : type)};
  if (op == Op::image) node.args[1] = guarded(tree_, node.args[1], body.span);
  if (const Expr* heaps = natural_part(tree_, &domain); heaps != &domain && is_used_as_heap(node.arg(1), node.index))
    node.args[0] = heaps;
  return tree_.add(std::move(node));
}

void Checker::reject_hidden_local(const Syntax& binder, std::string_view place) const {
  if (!binder.may_be_condition) return;
  for (const std::string& name : names_in(binder)) {
    if (find_local(name) != nullptr) throw condition_or_variable_error(binder.span, name, place);
  }
}

const Expr& Checker::binding(const Syntax& syntax) {
  static const std::map<std::string, std::pair<Op, Type>> kinds{
      {"forall", {Op::forall, Type::formula}},   {"exists", {Op::exists, Type::formula}},
      {"for", {Op::image, Type::set}},           {"where", {Op::where, Type::set}},
      {"concat", {Op::concat_over, Type::word}}, {"sum", {Op::sum, Type::number}}};
  const auto [op, type] = kinds.at(syntax.text);
  reject_unclear_quantifier(syntax);
  reject_hidden_local(syntax.parts[0], "after the colon");
  if (const Syntax& binder = syntax.parts[0]; binder.kind == Kind::tuple_binder) {
    const Tuples make(tree_, syntax.span);
    const auto body = [&] { return &typed(syntax.parts[1], Type::formula); };
    return *make.quantified(op, names_in(binder), *require_tuples(make, operand(binder.parts[1])),
                            [&](const Derivation::Args& point) { return at_point(binder.parts[0], point, body); });
  }
  return bind(op, type, syntax.span, syntax.parts[0], domain(syntax.parts[0]), syntax.parts[1]);
}

}  // namespace nimprove::lang
