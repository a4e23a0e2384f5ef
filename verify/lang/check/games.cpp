// The checker's games: which forms, conventions and seeds go together, and the rules that a name or a code stands for.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "verify/base/restored.hpp"
#include "verify/base/suggest.hpp"
#include "verify/lang/check/checker.hpp"
#include "verify/lang/syntax/named_games.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

/// The digit for each number of tokens that a move takes, from 0 on.
std::vector<int> read_code(const Span& span) {
  constexpr std::size_t most_digits = 1000;
  constexpr std::string_view form =
      "a code is 0 or 4, a point, and digits from 0 to 9 or A to F, as in 0.77, 4.07 or 0.3F";
  const std::string_view text = span.text();
  const std::size_t point = std::min({text.find('.'), text.find("·"), text.size()});
  const std::string_view before = text.substr(0, point);
  const std::string_view after =
      text.substr(std::min(point + (text.substr(point).starts_with('.') ? 1 : 2), text.size()));
  if (after.ends_with("..") || after.ends_with("…"))
    throw InputError(span, "a code with infinitely many digits is not supported",
                     "4.333... is 'lasker', and 0.333... is 'nim'; type the rules of any other");
  if (after.find_first_not_of("0123456789ABCDEFabcdef") != std::string_view::npos ||
      (before != "0" && before != "4" && (!before.empty() || after.empty())))
    throw InputError(span, fmt::format("'{}' is no octal code", span.brief()), form);
  if (after.size() > most_digits) throw InputError(span, "a code has at most 1000 digits");
  std::vector<int> digits{before == "4" ? 4 : 0};
  for (const char digit : after) digits.push_back(std::stoi(std::string(1, digit), nullptr, 16));
  return digits;
}

/// This is Guy and Smith's notation: the bits of a digit say whether the move may leave 0, 1, 2 or 3 heaps.
std::string rules_of_code(const Span& span) {
  constexpr std::array by_heaps_left{" to [] where x = {0}", " to x - {0} where x > {0}",
                                     " to [i, x - {0} - i] for i >= 1 where 2i <= x - {0}",
                                     " to [i, j, x - {0} - i - j] for i >= 1, j >= i where i + 2j <= x - {0}"};
  std::string rules;
  for (std::size_t taken = 0; const int digit : read_code(span)) {
    for (std::size_t heaps = 0; heaps < by_heaps_left.size(); ++heaps) {
      if ((digit >> heaps & 1) != 0) rules += fmt::format(fmt::runtime(by_heaps_left.at(heaps)), taken);
    }
    ++taken;
  }
  return "(x)" + (rules.empty() ? " to [] where false" : rules);
}

/// Only a set of numbers can have a sink, a seed or `at`.
void require_no_clause(const Syntax& game, solver::Convention convention) {
  if (boundary_of(convention).moves_pass_zero) {
    throw InputError(game.span, "sink play is for a set of moves on one heap",
                     "in rules, write a move into the sink as 'to max(x - s, 0) where x >= 1'");
  }
  if (game.parts.size() > 1) {
    throw InputError(game.parts[1].span, fmt::format("only a set of moves on one heap takes {}",
                                                     game.operators[1] == "at" ? "'at'" : "a seed"));
  }
}

}  // namespace

/// It is read as if it stood in a file of its own, so no name of the user's changes it.
const Expr& Checker::built_in_game(const Syntax& syntax) {
  const Syntax& written = syntax.parts[0];
  const std::string rules = syntax.operators[0] == "octal"
                                ? rules_of_code(written.span)
                                : std::string(std::ranges::find(named_games, written.text, &NamedGame::name)->rules);
  Checker apart(tree_);
  Syntax meant = apart.parser(tokenize_file(tree_.keep({written.span.brief(), "game " + rules}))).expression();
  meant.text = syntax.text;
  meant.span = syntax.span;
  return apart.game(meant);
}

void Checker::reject_unknown_game(const Syntax& moves) {
  const Syntax& name = moves.kind == Kind::move_list && moves.parts.size() == 1 ? moves.parts[0] : moves;
  if (name.kind != Kind::name || is_known(name.text) || definitions_.contains(name.text)) return;
  std::vector<std::string> games;
  for (const NamedGame& game : named_games) games.emplace_back(game.name);
  for (const Builtin& known : builtins()) {
    if (known.op == Op::library_set) games.emplace_back(known.name);
  }
  const std::string list = fmt::format("the named games are {}", fmt::join(games, ", "));
  for (const auto& [own, definition] : definitions_) games.push_back(own);
  const std::string nearest = suggest(name.text, games);
  throw InputError(name.span, fmt::format("unknown name '{}'", name.span.brief()),
                   nearest.empty() ? list : fmt::format("{} ({})", nearest, list));
}

const Expr& Checker::game(const Syntax& syntax) {
  const solver::Convention convention =
      std::ranges::find(solver::convention_names, syntax.text, &solver::ConventionName::keyword)->convention;
  const Syntax& written = syntax.parts[0];
  if (syntax.operators[0] != "moves") {
    require_no_clause(syntax, convention);
    return syntax.operators[0] == "rules" ? rules(written, syntax.span, convention) : built_in_game(syntax);
  }
  if (syntax.parts.size() > 2)
    throw InputError(syntax.parts[2].span, "a game may have one seed, or moves that depend on the heap, but no more");
  if (syntax.operators.back() == "at") {
    return taking_game(tree_, syntax.span, syntax.parts[1].text, convention, [&](const Expr* heap) {
      const Restored outer(scope_, scope_);
      scope_.locals.emplace_back(syntax.parts[1].text, heap);
      return &typed(written, Type::set);
    });
  }
  reject_unknown_game(written);
  const Operand moves = operand(written);
  if (moves.expr->type == Type::tuples && moves.expr->arity > 0) {
    require_no_clause(syntax, convention);
    return vector_game(tree_, syntax.span, *moves.expr, convention);
  }
  if (moves.expr->type == Type::tuple)
    throw InputError(written.span, "this game has no rule", "add one such as 'to (x - 1, y)', on an indented line");
  Expr game{Op::game, Type::game, syntax.span, {as_moves(tree_, require(Type::set, moves))}};
  game.ruleset = solver::Subtraction{convention};
  if (syntax.parts.size() == 1) return tree_.add(std::move(game));
  if (!boundary_of(convention).is_plain()) {
    throw InputError(syntax.parts[1].span, fmt::format("a seed in {} play is not supported", name_of(convention).title),
                     "a seed says how play ends, in place of a convention");
  }
  game.args.push_back(&typed(syntax.parts[1], Type::word));
  game.ruleset = solver::Seeded();
  return tree_.add(std::move(game));
}

const Expr& Checker::move_list(const Syntax& syntax) {
  std::vector<const Expr*> numbers;
  std::vector<const Expr*> sets;
  std::vector<const Expr*> vectors;
  reject_unclear_members(syntax.parts);
  reject_dashes_for_dots(syntax.parts);
  for (const Syntax& item : syntax.parts) {
    const Expr& value = roots_.eliminated(typed(item));
    if (is_of_tuples(value.type) ? !numbers.empty() || !sets.empty() : !vectors.empty())
      throw InputError(item.span, "the moves are either all numbers or all tuples");
    // One tuple alone is more likely a list of moves in round brackets.
    if (is_of_tuples(value.type) && (syntax.parts.size() > 1 || value.type == Type::tuples)) {
      vectors.push_back(&value);
    } else {
      value.type == Type::number ? numbers.push_back(&value) : sets.push_back(require(Type::set, {&value, item.span}));
    }
  }
  if (!vectors.empty()) return *Tuples(tree_, syntax.span).several(std::move(vectors));
  if (!numbers.empty()) sets.push_back(&tree_.add(Op::listed, Type::set, syntax.span, std::move(numbers)));
  return sets.size() == 1 ? *sets[0] : tree_.add(Op::set_union, Type::set, syntax.span, std::move(sets));
}

}  // namespace nimprove::lang
