#include "verify/lang/argument.hpp"

#include "verify/lang/checker.hpp"

namespace nimprove::lang {
namespace {

/// Puts a comma wherever a list has any separator. An empty place stays an error: a move may be missing there.
std::vector<Token> with_commas(const std::vector<Token>& tokens) {
  std::vector<Token> list;
  for (Token token : tokens) {
    if (token.is(";")) token.text = ",";
    if (token.kind == TokenKind::word && !token.text.empty())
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
  const std::size_t first = text.find_first_not_of(" \t\n");
  const std::size_t last = text.find_last_not_of(" \t\n");
  if (first != std::string::npos && text[first] == '[' && text[last] == ']') text[first] = text[last] = ' ';
  return {source.name(), text};
}

}  // namespace

const Expr& read_number(Tree& tree, Source source) {
  Checker checker(tree);
  Parser parser = checker.parser(tokenize(tree.keep(std::move(source)), Dialect::flag));
  const Syntax syntax = parser.expression();
  parser.expect_line_end();
  return checker.check(syntax, Type::number);
}

const Expr& read_game(Tree& tree, const Source& source, solver::Convention convention) {
  const Source& text = tree.keep(without_brackets(source));
  Checker checker(tree);
  Parser parser = checker.parser(with_commas(tokenize(text, Dialect::flag)));
  if (parser.peek().kind == TokenKind::end)
    throw InputError(text.name(), "the set of moves is empty", "list the moves, as in 2,5,7");
  Span whole = parser.peek().span;
  std::vector<const Expr*> numbers;
  std::vector<const Expr*> sets;
  do {
    const Syntax item = parser.expression();
    const Expr& value = checker.check(item);
    if (value.type == Type::number) {
      numbers.push_back(&value);
    } else {
      sets.push_back(require(Type::set, {&value, item.span}));
    }
    whole = whole.through(item.span);
  } while (parser.accept(",") && parser.peek().kind != TokenKind::line_end);
  parser.expect_line_end();
  if (!numbers.empty()) sets.push_back(&tree.add(Op::listed, Type::set, whole, std::move(numbers)));

  Expr game;
  game.op = Op::game;
  game.type = Type::game;
  game.span = whole;
  game.convention = convention;
  game.args = {sets.size() == 1 ? sets[0] : &tree.add(Op::set_union, Type::set, whole, std::move(sets))};
  return tree.add(std::move(game));
}

}  // namespace nimprove::lang
