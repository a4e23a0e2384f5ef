// The typing rules of the infix operators.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "verify/lang/check/forms.hpp"

namespace nimprove::lang {
namespace {

using Operands = std::span<const Operand>;
using Operators = std::span<const std::string>;

std::string_view advice(Type wanted, Type found) {
  if (found == Type::tuple || (wanted == Type::tuple && found == Type::number)) {
    return "write gcd(a, b) for a greatest common divisor, {2, 5} for a set, and (a + 1..b - 1) for an open interval";
  }
  if (wanted == Type::set && found == Type::number) return "a set of one number is written {n}";
  if (wanted == Type::formula && found == Type::number) return "compare it with something; after 'else', use brackets";
  if (wanted == Type::infinite_word && found == Type::word) return "end it with (...)^inf, or use starts_with(WORD)";
  if (wanted == Type::word && found == Type::infinite_word) return "an infinite word can only come last";
  if (wanted == Type::word && found == Type::number) return "digits need quotes, and a longer exponent needs brackets";
  if (wanted == Type::number && found == Type::formula) return "formulas are compared with 'iff'";
  if (wanted == Type::number && found == Type::game) return "the nim-value of a heap in the game H is H.g(x)";
  if (wanted == Type::number && found == Type::set)
    return "write 'x in A' for a member, |A| for the size, and A + 1 for a shift";
  return "";
}

std::vector<const Expr*> require_all(Type type, Operands operands) {
  std::vector<const Expr*> args;
  for (const Operand& operand : operands) args.push_back(require(type, operand));
  return args;
}

/// `in`, `=` or `⊆`, of which one side is a tuple or a set of them. `=` between tuples is left out.
const Expr* relation_of_tuples(const Tuples& make, const Operand& left, std::string_view symbol, const Operand& right) {
  if (symbol == "in") {
    const Expr& point = meaning(*require(Type::tuple, left));
    return make.contains(*require_tuples(make, right), point.args);
  }
  const Expr& one = *require_tuples(make, left);
  const Expr& other = *require_tuples(make, right);
  const Expr* within = make.subset(one, other);
  return symbol == "⊆" ? within : make.formula(Op::conjunction, {within, make.subset(other, one)});
}

/// `|`, `&` and `\` on sets of tuples.
const Expr* combined_tuples(const Tuples& make, Op op, Operands operands) {
  Derivation::Args sets;
  for (const Operand& operand : operands) sets.push_back(require_tuples(make, operand));
  if (op == Op::set_union) return make.several(std::move(sets));
  return make.mapped(*sets[0], [&](const Derivation::Args& point) {
    const Expr* is_in_both = make.contains(*sets[1], point);
    return make.only_if(op == Op::intersection ? is_in_both : make.formula(Op::negation, {is_in_both}),
                        make.tuple(point));
  });
}

/// A relation that is written without "not". `modulus` is for "≡".
const Expr* relation(Tree& tree, const Span& span, const Operand& left, std::string_view symbol, const Operand& right,
                     const Expr* modulus) {
  static const std::map<std::string_view, Op> of_numbers{
      {"=", Op::equal},   {"!=", Op::not_equal},     {"<", Op::less},    {"<=", Op::less_equal},
      {">", Op::greater}, {">=", Op::greater_equal}, {"∣", Op::divides}, {"|", Op::divides}};
  const Derivation make(tree, span);
  const Type type = left.expr->type;
  const auto typed = [&](Op op, Type first, Type second) {
    return make.formula(op, {require(first, left), require(second, right)});
  };
  if (symbol == "=" && type == Type::tuple) {
    std::array<std::vector<Operand>, 2> sides;
    for (const Expr* part : meaning(*left.expr).args) sides[0].push_back({part, left.span});
    for (const Expr* part : meaning(*require(type, right)).args) sides[1].push_back({part, right.span});
    return &equal_tuples(tree, span, sides[0], sides[1]);
  }
  if ((symbol == "in" || symbol == "=" || symbol == "⊆") && (is_of_tuples(type) || right.expr->type == Type::tuples))
    return relation_of_tuples(Tuples(tree, span), left, symbol, right);
  if (symbol == "⊆") {
    const Expr* part = require(Type::set, left);
    return make.formula(Op::subset, {part, natural_part(tree, require(Type::set, right))});
  }
  if (symbol == "⊇") return relation(tree, span, right, "⊆", left, modulus);
  if (symbol == "in") {
    const Expr* x = require(Type::number, left);
    return membership(tree, span, x, require(Type::set, right));
  }
  if (symbol == "≡") {
    const Expr* x = require(Type::number, left);
    return make.congruent(x, require(Type::number, right), modulus);
  }
  if (symbol == "=" && type == Type::set) return typed(Op::set_equal, type, type);
  if (symbol != "=" || !left.expr->is_word()) return typed(of_numbers.at(symbol), Type::number, Type::number);
  const Type both = right.expr->type == Type::infinite_word ? Type::infinite_word : type;
  const Expr* same = typed(Op::word_equal, both, both);
  if (meaning(*left.expr).op == Op::sequence) reject_outcomes(*right.expr);
  if (meaning(*right.expr).op == Op::sequence) reject_outcomes(*left.expr);
  return same;
}

const Expr& sum_chain(Tree& tree, const Span& span, Operands operands, Operators operators) {
  const auto term = [&](std::size_t i) {
    const Expr* value = require(Type::number, operands[i]);
    return i > 0 && operators[i - 1] == "-" ? &tree.add(Op::negate, Type::number, operands[i].span, {value}) : value;
  };
  // "c + A" is "A + c".
  const std::size_t set_at = operators[0] == "+" && operands[0].expr->type == Type::number ? 1 : 0;
  if (operands[set_at].expr->type == Type::set) {
    const Expr* set = operands[set_at].expr;
    // Sets are added first, since a shift drops what falls below 0.
    std::vector<std::size_t> order(operands.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return operands[i].expr->type != Type::set; });
    for (const std::size_t i : order) {
      if (i == set_at) continue;
      const Derivation make(tree, span.through(operands[std::max(i, set_at)].span));
      const bool is_set = operands[i].expr->type == Type::set;
      if (is_set && operators[i - 1] == "-") {
        throw TypeError(operands[i].span, "'-' between two sets can be read in two ways",
                        "write A \\ B for the members of A outside B, or {x - y : x in A, y in B, x >= y}");
      }
      set = is_set ? make.sumset(set, operands[i].expr) : make.set(Op::shift, {set, term(i)});
    }
    return *set;
  }
  std::vector<const Expr*> terms;
  for (std::size_t i = 0; i < operands.size(); ++i) terms.push_back(term(i));
  return tree.add(Op::add, Type::number, span, std::move(terms));
}

const Expr& concatenation(Tree& tree, const Span& span, Operands operands) {
  std::vector<const Expr*> words = require_all(Type::word, operands.first(operands.size() - 1));
  const Type type = operands.back().expr->type == Type::infinite_word ? Type::infinite_word : Type::word;
  words.push_back(require(type, operands.back()));
  return tree.add(Op::concat, type, span, std::move(words));
}

/// A run of factors. One of them may be a set, whose members are then multiplied.
const Expr* product_of(const Derivation& make, Operands factors, bool side_by_side) {
  const auto set = std::ranges::find(factors, Type::set, [](const Operand& factor) { return factor.expr->type; });
  if (set == factors.end()) return make.number(Op::multiply, require_all(Type::number, factors));
  if (side_by_side && set + 1 != factors.end()) {
    throw TypeError(set->span, fmt::format("'{}' is a set, and no operator follows it", set->span.brief()),
                    "write 'x in A' for a member, k * A for the multiples, and A \\ B, with spaces, for a difference");
  }
  std::vector<Operand> others(factors.begin(), set);
  others.insert(others.end(), set + 1, factors.end());
  if (set->expr->op == Op::hot) reject_n_for_naturals(*set->expr);
  Derivation::Args numbers = require_all(Type::number, others);
  return make.scaled(numbers.size() == 1 ? numbers[0] : make.number(Op::multiply, std::move(numbers)), set->expr);
}

bool is_set_of_zero(const Expr* set) {
  return set->op == Op::listed && set->args.size() == 1 && set->arg(0).is_literal(0);
}

/// The operands of an operation, with what natural_sets.cpp asks of those that make a set.
std::vector<const Expr*> as_natural_sets(Tree& tree, Op op, std::vector<const Expr*> args, const Span& first) {
  if (op == Op::interval) args[0] = guarded_start(tree, args[0], first);
  const bool adds_zero = op == Op::set_union && args.size() == 2 && std::ranges::any_of(args, is_set_of_zero);
  if (op == Op::difference || adds_zero) reject_n_for_naturals(*args[adds_zero && is_set_of_zero(args[0]) ? 1 : 0]);
  const auto is_below_zero_too = [](const Expr* set) { return has_negative_heaps(*set); };
  if ((op == Op::difference || op == Op::intersection) && std::ranges::none_of(args, is_below_zero_too)) {
    // One side that holds only natural numbers is enough.
    const Expr* right = std::exchange(args[1], natural_part(tree, args[1]));
    if (op == Op::intersection && right == args[1]) args[0] = natural_part(tree, args[0]);
  }
  return args;
}

/// Operators whose operands all have one type. A run of an associative one makes a single node.
const Expr& uniform_chain(Tree& tree, const Span& span, Operands operands, Operators operators) {
  struct Rule {
    Op op;
    Type operand;
    Type result;
    bool associative;
  };
  static const std::map<std::string, Rule> rules{
      {"iff", {Op::iff, Type::formula, Type::formula, false}},
      {"implies", {Op::implies, Type::formula, Type::formula, false}},
      {"or", {Op::disjunction, Type::formula, Type::formula, true}},
      {"and", {Op::conjunction, Type::formula, Type::formula, true}},
      {"|", {Op::set_union, Type::set, Type::set, true}},
      {"∪", {Op::set_union, Type::set, Type::set, true}},
      {"&", {Op::intersection, Type::set, Type::set, false}},
      {"\\", {Op::difference, Type::set, Type::set, false}},
      {"..", {Op::interval, Type::number, Type::set, false}},
      {"*", {Op::multiply, Type::number, Type::number, true}},
      {" ", {Op::multiply, Type::number, Type::number, true}},
      {"/", {Op::divide, Type::number, Type::number, false}},
      {"//", {Op::divide, Type::number, Type::number, false}},
      {"mod", {Op::mod, Type::number, Type::number, false}},
      {"^", {Op::power, Type::number, Type::number, false}},
  };
  Operand left = operands[0];
  for (std::size_t i = 0; i < operators.size();) {
    const std::string& symbol = operators[i];
    const Rule& rule = rules.at(symbol);
    std::vector<Operand> run{left};
    do {
      run.push_back(operands[++i]);
    } while (rule.associative && i < operators.size() && rules.at(operators[i]).op == rule.op);
    left.span = i == operators.size() ? span : operands[0].span.through(operands[i].span);
    const Tuples make(tree, left.span);
    const auto has_tuples = [](const Operand& each) { return each.expr->type == Type::tuples; };
    left.expr = rule.op == Op::multiply ? product_of(make, run, symbol == " ")
                : rule.operand == Type::set && std::ranges::any_of(run, has_tuples)
                    ? combined_tuples(make, rule.op, run)
                    : &tree.add(rule.op, rule.result, left.span,
                                as_natural_sets(tree, rule.op, require_all(rule.operand, run), run[0].span));
    if (symbol == "//") left.expr = make.number(Op::floor, {left.expr});
  }
  return *left.expr;
}

}  // namespace

const Expr* require(Type type, const Operand& operand) {
  const Type found = operand.expr->type;
  if (found == type) return operand.expr;
  throw TypeError(operand.span,
                  fmt::format("expected {}, but '{}' is {}", described(type), operand.span.brief(), described(found)),
                  advice(type, found));
}

const Expr* require_tuples(const Tuples& make, const Operand& operand) {
  const Expr& set = meaning(*operand.expr);
  return set.op == Op::listed && set.args.empty() ? make.several({}) : require(Type::tuples, operand);
}

bool is_relation(std::string_view symbol) {
  return symbol.find_first_of("<=>") != std::string::npos || symbol.starts_with("not ") || symbol == "in" ||
         symbol == "⊆" || symbol == "⊇" || symbol == "∣";
}

void reject_outcomes(const Expr& word) {
  visit(word, [](const Expr& part) {
    if (part.op == Op::digits && part.index == 1) {
      throw TypeError(part.span, "these are outcomes, but they are compared with nim-values",
                      "write 'outcomes = WORD', or use digits");
    }
    return part.is_word();
  });
}

const Expr& apply_relations(Tree& tree, const Span& span, Operands operands, Operators operators, const Expr* modulus) {
  std::vector<const Expr*> links;
  for (std::size_t i = 0; i < operators.size(); ++i) {
    const Operand& left = operands[i];
    const Operand& right = operands[i + 1];
    const Span place = modulus != nullptr && operators.size() == 1 ? span : left.span.through(right.span);
    std::string_view symbol = operators[i];
    const bool is_negated = symbol.starts_with("not ") || (symbol == "!=" && left.expr->type != Type::number);
    if (is_negated) symbol = symbol == "!=" ? "=" : symbol.substr(4);
    const Expr* link = relation(tree, place, left, symbol, right, modulus);
    links.push_back(is_negated ? &tree.add(Op::negation, Type::formula, place, {link}) : link);
  }
  return links.size() == 1 ? *links[0] : tree.add(Op::conjunction, Type::formula, span, std::move(links));
}

const Expr& equal_tuples(Tree& tree, const Span& span, Operands left, Operands right) {
  if (left.size() != right.size())
    throw InputError(span, fmt::format("a tuple of {} is compared with one of {}", left.size(), right.size()));
  std::vector<const Expr*> links;
  for (std::size_t i = 0; i < left.size(); ++i) links.push_back(relation(tree, span, left[i], "=", right[i], nullptr));
  return tree.add(Op::conjunction, Type::formula, span, std::move(links));
}

const Expr& apply_chain(Tree& tree, const Span& span, Operands operands, Operators operators) {
  const std::string& symbol = operators[0];
  const bool divides = operands[0].expr->type == Type::number && operands[1].expr->type == Type::number &&
                       std::ranges::count(operators, "|") == std::ssize(operators);
  if (divides || is_relation(symbol)) return apply_relations(tree, span, operands, operators);
  if (const auto nim_sums = std::ranges::count(operators, "⊕"); nim_sums > 0) {
    if (nim_sums == std::ssize(operators))
      return tree.add(Op::bit_xor, Type::number, span, require_all(Type::number, operands));
    throw InputError(span, "it is unclear whether '⊕' binds tighter than '+' and '-'", "add brackets");
  }
  if (symbol == "+" || symbol == "-") return sum_chain(tree, span, operands, operators);
  if (symbol == " " && operands[0].expr->is_word()) return concatenation(tree, span, operands);
  if (symbol == "^" && operands[0].expr->is_word()) {
    return tree.add(Op::repeat, Type::word, span,
                    {require(Type::word, operands[0]), require(Type::number, operands[1])});
  }
  if (symbol == "iff" && operators.size() > 1) {
    // On paper this says that all are equivalent; in logic it says that an even number are false.
    throw InputError(span, "a chain of 'iff' can be read in two ways",
                     "write '(A iff B) and (B iff C)', or add brackets");
  }
  return uniform_chain(tree, span, operands, operators);
}

}  // namespace nimprove::lang
