#include "verify/lang/argument.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/lang/check/checker.hpp"

namespace nimprove::lang {
namespace {

/// Puts a comma wherever a list has any separator. An empty place stays an error: a move may be missing there.
std::vector<Token> with_commas(const std::vector<Token>& tokens) {
  std::vector<Token> list;
  bool in_seed = false;
  for (Token token : tokens) {
    in_seed = in_seed || (token.kind == TokenKind::name && token.text == "after");
    if (token.is(";")) token.text = ",";
    if (!in_seed && token.kind == TokenKind::word && !token.text.empty() &&
        token.text.find_first_of("PN") == std::string::npos)
      token.kind = TokenKind::number;  // A spreadsheet's quotes.
    if (token.kind == TokenKind::number && !list.empty() && list.back().kind == TokenKind::number) {
      list.push_back({TokenKind::symbol, ",", token.span});
    }
    list.push_back(std::move(token));
  }
  return list;
}

/// A list as Python or a paper prints it reads like one without its brackets.
Source without_brackets(const Source& source) {
  std::string text(source.text());
  for (std::size_t depth = 0; depth < max_nesting; ++depth) {
    const std::size_t first = text.find_first_not_of(" \t\n");
    const std::size_t last = text.find_last_not_of(" \t\n");
    if (first == std::string::npos || text[first] != '[' || text[last] != ']') break;
    text[first] = text[last] = ' ';
  }
  return {source.name(), text};
}

bool starts_seed(const Token& token) { return token.text == "after" && std::next(&token)->kind == TokenKind::word; }

/// In a list with no commas, as the shell makes of {2,5,c}, a space separates: "2 5 c" has no product.
std::vector<Token> split_at_spaces(const std::vector<Token>& tokens) {
  if (std::ranges::any_of(tokens, [](const Token& token) { return token.is(",") || token.is(";"); })) return tokens;
  const auto is_operand = [](const Token& token) {
    return token.kind == TokenKind::number || (token.kind == TokenKind::name && !starts_seed(token));
  };
  std::vector<Token> list;
  for (const Token& token : tokens) {
    if (!list.empty() && is_operand(list.back()) && is_operand(token) && list.back().span.end < token.span.begin)
      list.push_back({TokenKind::symbol, ",", token.span});
    list.push_back(token);
  }
  return list;
}

const Expr& read_moves(Tree& tree, Checker& checker, const Source& text, const std::vector<Token>& tokens,
                       const GameFlags& flags) {
  Parser parser = checker.parser(with_commas(tokens));
  if (parser.peek().kind == TokenKind::end)
    throw InputError(text.name(), "the set of moves is empty", "list the moves, as in 2,5,7");
  Syntax game = parser.game_argument();
  if (flags.convention != GameFlags().convention) {
    const std::string_view keyword = name_of(flags.convention).keyword;
    if (game.text != name_of(GameFlags().convention).keyword && game.text != keyword)
      throw InputError(game.span, fmt::format("this is in {} play, and a flag asks for {}", game.text, keyword));
    game.text = keyword;
  }
  if (!flags.seed.empty()) {
    const bool is_bare =
        flags.seed.find_first_of("\"(") == std::string::npos && flags.seed.find("“") == std::string::npos;
    Parser seed = checker.parser(tokenize_flag(tree.keep({"--after", is_bare ? '"' + flags.seed + '"' : flags.seed})));
    game.operators.emplace_back("after");
    game.parts.push_back(seed.expression());
    seed.expect_line_end();
  }
  return checker.check(game);
}

}  // namespace

const Expr& read_number(Tree& tree, Source source) {
  Checker checker(tree);
  Parser parser = checker.parser(tokenize_flag(tree.keep(std::move(source))));
  const Syntax syntax = parser.expression();
  parser.expect_line_end();
  return checker.check(syntax, Type::number);
}

std::vector<const Expr*> read_position(Tree& tree, Source source, const std::string& variable) {
  const Source& text = tree.keep(std::move(source));
  Checker checker(tree);
  if (!variable.empty()) checker.define_variable({TokenKind::name, variable, {&text, 0, 0}});
  Parser parser = checker.parser(tokenize_flag(text));
  std::vector<const Expr*> coordinates;
  do {
    const Syntax syntax = parser.expression();
    const Expr& value = checker.check(syntax);
    if (value.type == Type::tuple && coordinates.empty()) {
      coordinates = meaning(value).args;
      break;
    }
    coordinates.push_back(require(Type::number, {&value, syntax.span}));
  } while (parser.accept(","));
  parser.expect_line_end();
  return coordinates;
}

const Expr& read_game(Tree& tree, const Source& source, const GameFlags& flags) {
  Checker checker(tree);
  const Source& text = tree.keep(without_brackets(source));
  return read_moves(tree, checker, text, tokenize_flag(text), flags);
}

bool may_be_family(const Source& source) {
  Tree tree;
  const Source& text = tree.keep(without_brackets(source));
  return !source.text().starts_with('@') &&
         !Checker(tree).parser(split_at_spaces(tokenize_flag(text))).other_game_follows();
}

GameFamily read_family(Tree& tree, const Source& source, const GameFlags& flags, std::span<const Source> assumptions) {
  const Source& text = tree.keep(without_brackets(source));
  const std::vector<Token> tokens = split_at_spaces(tokenize_flag(text));
  Checker checker(tree);
  if (checker.parser(tokens).other_game_follows()) {
    throw InputError(text.name(), "a family is a set of moves with parameters, and this is another kind of game",
                     "look at it with 'seq' or 'plot', or give it 'params' in a file");
  }
  GameFamily family{};
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::name || starts_seed(token)) continue;
    if (token.text == "octal" && std::next(&token)->is("("))
      throw InputError(token.span, "a family is made of subtraction games, and not an octal game",
                       "use 'period' for that");
    if (token.text == "at" && &token != tokens.data() && std::prev(&token)->ends_operand())
      throw InputError(token.span, "a family has no moves that depend on the heap");
    const Builtin* builtin = find_builtin(token.text);
    const bool is_built_in =
        builtin != nullptr && !builtin->about_game && (builtin->arguments.empty() || std::next(&token)->opens());
    if (is_built_in || std::ranges::count(family.parameters, token.text, &GameFamily::Name::ascii) > 0) continue;
    checker.define_parameter(token, static_cast<std::uint32_t>(family.parameters.size()));
    family.parameters.push_back({token.text, token.span});
  }
  if (family.parameters.empty()) {
    throw InputError(
        text.name(), "these moves have no parameter",
        "write a family such as '{2, 5, c}', with a name that is not built in; for one game, use 'period' or 'seq'");
  }
  family.game = &read_moves(tree, checker, text, tokens, flags);
  for (const Source& assumption : assumptions) {
    Parser parser = checker.parser(tokenize_file(tree.keep(assumption)));
    for (const Syntax& formula : parser.conditions()) {
      family.assumptions.push_back(&checker.check_assumption(formula));
      family.written_assumptions.push_back(formula.span);
    }
    parser.expect_line_end();
    if (parser.peek().kind != TokenKind::end) throw InputError(parser.peek().span, "an assumption is one line");
  }
  return family;
}

}  // namespace nimprove::lang
