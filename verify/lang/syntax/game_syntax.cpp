// The parser's games. A game is a node whose operators name its parts. The first is "moves", "rules", "named" with a
// name, or "octal" with the code as a number. Then may come "at" with a binder, or "after" with a word. None of these
// words is reserved, nor is `to`: where the file gives one a meaning, it has that.
#include <fmt/format.h>

#include <algorithm>

#include "solver/ruleset.hpp"
#include "verify/base/restored.hpp"
#include "verify/lang/syntax/named_games.hpp"
#include "verify/lang/syntax/parser.hpp"
#include "verify/lang/syntax/refusals.hpp"

namespace nimprove::lang {
namespace {

using Kind = Syntax::Kind;

Syntax game_of(std::string role, Syntax part) {
  const Span span = part.span;
  Syntax game = make_syntax(Kind::game, span, std::string(solver::convention_names.front().keyword), std::move(part));
  game.operators.push_back(std::move(role));
  return game;
}

/// The number of tokens, from `first` on, that make up a code without `octal( )` around it; or 0. `4.0` and `0.5E1`
/// may be codes or single moves, and are refused.
std::size_t bare_code_length(const Parser& parser) {
  std::size_t length = 1;
  while (parser.peek(length).span.begin == parser.peek(length - 1).span.end && !parser.peek(length).ends_line())
    ++length;
  if (!parser.peek(length).ends_line() && !parser.peek(length).is("misere") && !parser.peek(length).is("sink"))
    return 0;
  const Span code = parser.peek().span.through(parser.peek(length - 1).span);
  std::string_view text = code.text();
  const bool may_be_four = text.starts_with('4');
  if (may_be_four || text.starts_with('0')) text.remove_prefix(1);
  const std::size_t point = text.starts_with('.') ? 1 : text.starts_with("·") && !may_be_four ? 2 : 0;
  // An ellipsis may end a code. Two points before a digit make an interval, such as 4..7.
  std::string_view digits = text.substr(point);
  while (digits.ends_with('.')) digits.remove_suffix(1);
  if (may_be_four && point > 0 && text.substr(point).find_first_not_of('0') == std::string_view::npos)
    throw two_readings_error(code, "{4}", "octal(4.0)");
  if (point == 0 || digits.empty() || digits.find_first_not_of("0123456789ABCDEFabcdef") != std::string_view::npos)
    return 0;
  if (length == 1 && digits.find_first_of("eE") != std::string_view::npos)
    throw two_readings_error(code, fmt::format("{{{}}}", code.text()), fmt::format("octal({})", code.text()));
  return length;
}

}  // namespace

bool Parser::is_free_word(std::size_t ahead, std::string_view word) const {
  const Token& token = peek(ahead);
  return token.kind == TokenKind::name && token.text == word && role_of(token) == Role::other &&
         std::ranges::count(locals_, word) == 0;
}

/// Even a parameter that is called `at` cannot be a factor before an unknown name, nor one called `after` before a
/// word.
bool Parser::clause_follows() const {
  if (peek().kind != TokenKind::name) return false;
  if (peek().text == "after") return is_free_word(0, "after") || peek(1).kind == TokenKind::word;
  return peek().text == "at" && (is_free_word(0, "at") || (is_free_word(1, peek(1).text) && peek(2).ends_line()));
}

/// With a parameter that is called `to`, `(a) to` is a product.
bool Parser::rules_follow() const {
  const std::size_t length = names_ahead();
  return length > 0 && (peek(length).is("where") || (length > 3 ? is_rule_word(length) : is_free_word(length, "to")));
}

bool Parser::other_game_follows() const {
  const auto is_named = [this](const NamedGame& game) { return is_free_word(0, game.name) && peek(1).ends_line(); };
  return rules_follow() || std::ranges::any_of(named_games, is_named);
}

Syntax Parser::rule() {
  take();
  if (!peek().is("[")) return take_loops(nested(Level::sets), "to");
  Syntax sum = make_syntax(Kind::sum, take().span, "");
  while (!peek().is("]") && (sum.parts.empty() || accept(","))) sum.parts.push_back(enclosed());
  if (!accept("]")) fail("',' or ']'");
  sum.span = since(sum.span);
  return take_loops(std::move(sum), "to");
}

Syntax Parser::rules() {
  Enclosure enclosure = enclosure_;
  enclosure.in_game = enclosure.in_rules = true;
  const Restored outer(enclosure_, enclosure);
  const Restored outer_locals(locals_, locals_);
  Syntax all{Kind::rules, peek().span, "", {}, {""}};
  std::ranges::copy(names_in(all.parts.emplace_back(tuple_of_names())), std::back_inserter(locals_));
  if (accept("where")) {
    all.operators.emplace_back("where");
    all.parts.push_back(nested());
  }
  if (!is_rule_word(0)) fail("'to'", "a rule is written 'to (x - k, y) for k >= 1', on an indented line");
  while (is_rule_word(0)) {
    if (!is_free_word(0, "to"))
      throw InputError(peek().span, "'to' has a meaning in this file, so it cannot begin a rule",
                       "rename the other 'to'");
    all.operators.emplace_back("to");
    all.parts.push_back(rule());
  }
  all.span = since(all.span);
  return all;
}

std::optional<Syntax> Parser::other_game() {
  if (rules_follow()) return game_of("rules", rules());
  for (const NamedGame& game : named_games) {
    if (is_free_word(0, game.name)) return game_of("named", named(false));
  }
  const Span start = peek().span;
  if (const std::size_t length = bare_code_length(*this); length > 0) {
    position_ += length;
    return game_of("octal", make_syntax(Kind::number, since(start), ""));
  }
  if (!is_free_word(0, "octal")) return std::nullopt;
  take();
  expect("(");
  if (peek().is(")")) fail("a code such as 0.77");
  const Span first = peek().span;
  while (!peek().is(")") && !peek().ends_line()) take();
  Syntax game = game_of("octal", make_syntax(Kind::number, since(first), ""));
  game.span = start.through(expect(")").span);
  return game;
}

void Parser::take_clauses(Syntax& game) {
  // The first convention is the default, and is not written.
  const auto names = std::span(solver::convention_names);
  while (true) {
    if (clause_follows()) {
      const bool is_seed = game.operators.emplace_back(take().text) == "after";
      if (is_seed) {
        game.parts.push_back(enclosed(Level::sign, {.in_game = true}));
      } else {
        const Token& heap = expect_name("a name for the heap, as in 'at x'");
        game.parts.push_back(make_syntax(Kind::binder, heap.span, heap.text));
      }
    } else if (game.text == names.front().keyword && peek().kind != TokenKind::word &&
               std::ranges::count(names.subspan(1), peek().text, &solver::ConventionName::keyword) > 0) {
      game.text = take().text;
    } else {
      return;
    }
  }
}

Syntax Parser::game(const Token& keyword) {
  std::optional<Syntax> game = other_game();
  if (!game) {
    Enclosure enclosure = enclosure_;
    enclosure.in_game = true;
    game = game_of("moves", enclosed(Level::sets, enclosure));
  }
  take_clauses(*game);
  game->span = since(keyword.span);
  return std::move(*game);
}

Syntax Parser::game_argument() {
  const Span start = peek().span;
  std::optional<Syntax> game = other_game();
  if (!game) {
    Syntax list = make_syntax(Kind::move_list, start, "");
    do {
      list.parts.push_back(whole({}, {.in_game = true}));
    } while (accept(",") && peek().kind != TokenKind::line_end);
    list.span = start.through(list.parts.back().span);
    game = game_of("moves", std::move(list));
  }
  take_clauses(*game);
  if (game->parts.size() > 1) game->span = since(start);
  expect_line_end();
  return std::move(*game);
}

}  // namespace nimprove::lang
