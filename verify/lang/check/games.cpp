// The checker's games: which kinds, conventions and seeds go together, and what an octal code says.
#include <fmt/format.h>

#include <algorithm>

#include "verify/lang/check/checker.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

solver::Octal read_code(const Span& span) {
  constexpr std::size_t most_digits = 1000;
  constexpr std::string_view form = "a code is 0 or 4, a point, and digits from 0 to 7, as in 0.77 or 4.07";
  const std::string_view text = span.text();
  const std::size_t point = std::min({text.find('.'), text.find("·"), text.size()});
  const std::string_view before = text.substr(0, point);
  const std::string_view after =
      text.substr(std::min(point + (text.substr(point).starts_with('.') ? 1 : 2), text.size()));
  if (after.ends_with("..") || after.ends_with("…"))
    throw InputError(span, "a code with infinitely many digits is not supported",
                     "4.333... is 'lasker', and 0.333... is 'nim'");
  if (after.find_first_not_of("0123456789ABCDEFabcdef") != std::string_view::npos ||
      (before != "0" && before != "4" && (!before.empty() || after.empty())))
    throw InputError(span, fmt::format("'{}' is no octal code", span.brief()), form);
  if (after.find_first_not_of("01234567") != std::string_view::npos) {
    throw InputError(span,
                     fmt::format("'{}' is a hexadecimal code, and hexadecimal games are not supported", span.brief()),
                     "a digit above 7 would let a move leave three heaps");
  }
  if (after.size() > most_digits) throw InputError(span, "a code has at most 1000 digits");
  solver::Octal code{{before == "4" ? solver::Octal::leaves_two : std::uint8_t{0}}};
  for (const char digit : after) code.digits.push_back(static_cast<std::uint8_t>(digit - '0'));
  while (code.digits.size() > 1 && code.digits.back() == 0) code.digits.pop_back();
  return code;
}

solver::Ruleset splitting_ruleset(const Syntax& syntax, solver::Convention convention) {
  const std::string& name = syntax.operators[0];
  solver::Ruleset ruleset = name == "grundy"   ? solver::Ruleset(solver::Grundy())
                            : name == "lasker" ? solver::Ruleset(solver::Lasker())
                                               : read_code(syntax.parts[0].span);
  if (!boundary_of(convention).is_plain()) {
    throw InputError(
        syntax.span, fmt::format("{} play of {} is not supported", name_of(convention).title, described(ruleset)),
        "a splitting game is solved in normal play only, where two heaps have the nim-sum of their values");
  }
  if (syntax.parts.size() > 1) {
    throw InputError(syntax.parts[1].span,
                     fmt::format("{} takes no {}", described(ruleset), syntax.operators[1] == "at" ? "'at'" : "seed"));
  }
  return ruleset;
}

}  // namespace

const Expr& Checker::game(const Syntax& syntax) {
  const solver::Convention convention =
      std::ranges::find(solver::convention_names, syntax.text, &solver::ConventionName::keyword)->convention;
  Expr game{Op::game, Type::game, syntax.span};
  if (syntax.operators[0] != "moves") {
    game.op = Op::splitting_game;
    game.ruleset = splitting_ruleset(syntax, convention);
  } else if (syntax.parts.size() == 1) {
    game.args = {&typed(syntax.parts[0], Type::set)};
    game.ruleset = solver::Subtraction{convention};
  } else if (syntax.parts.size() > 2) {
    throw InputError(syntax.parts[2].span, "a game may have one seed, or moves that depend on the heap, but no more");
  } else if (const Syntax& clause = syntax.parts[1]; syntax.operators[1] == "at") {
    game = bind(Op::game_at, Type::set, syntax.span, clause, domain(clause), syntax.parts[0]);
    game.type = Type::game;
    game.ruleset = solver::HeapDependent{convention};
  } else if (boundary_of(convention).is_plain()) {
    game.args = {&typed(syntax.parts[0], Type::set), &typed(clause, Type::word)};
    game.ruleset = solver::Seeded();
  } else {
    throw InputError(clause.span, fmt::format("a seed in {} play is not supported", name_of(convention).title),
                     "a seed says how play ends, in place of a convention");
  }
  if (game.op != Op::splitting_game) {
    const Expr*& moves = game.args[game.op == Op::game_at ? 1 : 0];
    moves = as_moves(tree_, moves);
  }
  return tree_.add(std::move(game));
}

const Expr& Checker::move_list(const Syntax& syntax) {
  std::vector<const Expr*> numbers;
  std::vector<const Expr*> sets;
  reject_unclear_members(syntax.parts);
  reject_dashes_for_dots(syntax.parts);
  for (const Syntax& item : syntax.parts) {
    const Expr& value = roots_.eliminated(typed(item));
    value.type == Type::number ? numbers.push_back(&value) : sets.push_back(require(Type::set, {&value, item.span}));
  }
  if (!numbers.empty()) sets.push_back(&tree_.add(Op::listed, Type::set, syntax.span, std::move(numbers)));
  return sets.size() == 1 ? *sets[0] : tree_.add(Op::set_union, Type::set, syntax.span, std::move(sets));
}

}  // namespace nimprove::lang
