#include "cli/commands/option_set.hpp"

#include <set>

#include "verify/lang/syntax/parser.hpp"

namespace nimprove::cli {
namespace {

constexpr std::string_view forms = "a position is GAME:HEAP, as in 2,5,7:13, or a set of options, as in '{*1,{*1},*2}'";

/// The lexer has checked that the braces match, and how deep they go.
queries::OptionSet position(lang::Parser& parser) {
  const auto is_natural = [&] {
    return parser.peek().kind == lang::TokenKind::number && parser.peek().text.find_first_of(".e") == std::string::npos;
  };
  queries::OptionSet set;
  if (parser.accept("*") || (is_natural() && parser.peek().text == "0")) {
    set.nim_heap = is_natural() ? Number::parse(parser.take().text) : 1;
    set.written = "*" + set.nim_heap->str();
    return set;
  }
  if (parser.accept("∅")) return {"{}", std::nullopt, {}};
  if (!parser.accept("{")) parser.fail("'*' or '{'", forms);
  for (std::set<std::string> seen; !parser.accept("}");) {
    queries::OptionSet option = position(parser);
    if (!parser.accept(",") && !parser.peek().is("}")) parser.fail("',' or '}'");
    if (!seen.insert(option.written).second) continue;
    set.written += (set.options.empty() ? "" : ",") + option.written;
    set.options.push_back(std::move(option));
  }
  set.written = "{" + set.written + "}";
  return set;
}

}  // namespace

queries::OptionSet read_option_set(const std::string& text) {
  const Source source("POSITION", text);
  lang::Parser parser(lang::tokenize_flag(source), {});
  queries::OptionSet set = position(parser);
  parser.expect_line_end();
  return set;
}

}  // namespace nimprove::cli
