// What to type in the place of a form that papers print and the language lacks, such as [0, h) or `F for all n`.
// Each function returns the `help` line of an error, or "" if it knows of none.
#include <fmt/format.h>

#include <algorithm>

#include "verify/base/suggest.hpp"
#include "verify/lang/syntax/refusals.hpp"
#include "verify/lang/syntax/spelling.hpp"

namespace nimprove::lang {
namespace {

/// The texts between the commas of the brackets that open at `start`, of whatever kinds, and the closing one.
std::pair<std::vector<std::string>, char> items_in_brackets(const Source& source, std::size_t start) {
  const std::string_view text = source.text();
  std::vector<std::string> items;
  int depth = 0;
  for (std::size_t at = start + 1, begin = at; at < text.size() && text[at] != '\n'; ++at) {
    const char c = text[at];
    depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    if (depth > 0 || (depth == 0 && c != ',')) continue;
    items.push_back(Span{&source, std::min(text.find_first_not_of(' ', begin), at), at}.brief());
    if (depth < 0) return {items, c};
    begin = at + 1;
  }
  return {items, '\0'};
}

std::string help_for_interval(const Source& source, std::size_t start) {
  const auto [ends, closing] = items_in_brackets(source, start);
  if (ends.size() != 2 || closing == 0) return "write ( ) to group, { } for a set, and floor(x) to round down";
  const bool has_first = source.text()[start] == '[';
  if (ends[1] == "∞" || ends[1] == "inf" || ends[1] == "\\infty")
    return fmt::format("write {{x : x {} {}}} for this interval", has_first ? ">=" : ">", ends[0]);
  return fmt::format("an interval has both its ends: write ({}{}..{}{})", ends[0], has_first ? "" : " + 1", ends[1],
                     closing == ']' ? "" : " - 1");
}

/// The numbers in the `1, 2, 4, 8,` before an ellipsis.
std::vector<std::int64_t> terms_before(std::span<const Token> tokens, std::size_t ellipsis) {
  constexpr std::size_t most_digits = 9;
  std::vector<std::int64_t> terms;
  for (std::size_t at = ellipsis; at >= 2 && tokens[at - 1].is(","); at -= 2) {
    const Token& term = tokens[at - 2];
    const bool is_alone = at == 2 || tokens[at - 3].is_any({",", "{", "game", "="});
    if (term.kind != TokenKind::number || !is_alone || term.text.size() > most_digits ||
        term.text.find_first_of(".e") != std::string::npos)
      return {};
    terms.push_back(std::stoll(term.text));
  }
  std::ranges::reverse(terms);
  return terms;
}

std::string help_for_ellipsis(std::span<const Token> tokens, std::size_t ellipsis) {
  if (ellipsis == 0 || !tokens[ellipsis - 1].is(",")) return "a range has two dots, as in 1..9";
  const std::vector<std::int64_t> terms = terms_before(tokens, ellipsis);
  const auto each_step = [&](const auto& fits) {
    return terms.size() >= 2 && std::ranges::adjacent_find(terms, std::not_fn(fits)) == terms.end();
  };
  const std::string_view domain = tokens[ellipsis + 1].is(",") ? "n in 0..k" : "n >= 0";
  if (each_step([&](auto a, auto b) { return b > a && b - a == terms[1] - terms[0]; })) {
    if (terms[1] - terms[0] == 1 && tokens[ellipsis + 1].is(","))
      return fmt::format("give the rule: write {}..k, with the last member as k", terms[0]);
    return fmt::format("give the rule: write {{{} + {}n for {}}}", terms[0], terms[1] - terms[0], domain);
  }
  if (each_step([&](auto a, auto b) { return a > 0 && b > a && b == a * (terms[1] / terms[0]); })) {
    return fmt::format("give the rule: write {{{}{}^n for {}}}", terms[0] == 1 ? "" : fmt::format("{} * ", terms[0]),
                       terms[1] / terms[0], domain);
  }
  return "give the rule, as in a..b, {2n + 1 for n in 0..k} or {n^2 for n >= 1}";
}

/// For `F for all n >= 1` and `F, ∀n`.
std::string help_for_late_quantifier(std::span<const Token> rest) {
  if (rest[0].is(",")) rest = rest.subspan(1);
  std::string_view keyword;
  if (rest[0].is("forall") || rest[0].is("exists")) {
    keyword = rest[0].text;
    rest = rest.subspan(1);
  } else if (rest[0].is("for")) {
    static const Names determiners{"all", "every", "each", "any", "some"};
    keyword = rest[1].text == "some" ? "exists" : "forall";
    rest = rest.subspan(determiners.contains(rest[1].text) ? 2 : 1);
  } else {
    return "";
  }
  const auto end = std::ranges::find_if(
      rest, [](const Token& token) { return token.ends_line() || token.is(":") || token.is(",") || token.closes(); });
  const bool is_plain = end != rest.begin() && std::none_of(rest.begin(), end, std::mem_fn(&Token::opens));
  return fmt::format("a quantifier comes first: write '{} {}: FORMULA'", keyword,
                     is_plain ? rest[0].span.through(std::prev(end)->span).brief() : "n");
}

/// Whether a backslash stands at this position, with a name directly after it.
bool begins_command(std::span<const Token> tokens, std::size_t position) {
  const Span& backslash = tokens[position].span;
  return backslash.text() == "\\" && tokens[position + 1].kind == TokenKind::name &&
         tokens[position + 1].span.begin == backslash.end;
}

std::string help_for_command(std::string_view name) {
  if (name == "begin") return "write cases as 'if F then A else if G then B else C'";
  if (latex_command(name))
    return fmt::format("'{0}' is one of this file's names, so '\\{0}' takes it from a set; use the symbol itself",
                       name);
  return fmt::format("'\\{}' is not among the LaTeX commands that are read; between sets, '\\' is their difference",
                     name);
}

/// For a word of a sentence, or another name for g.
std::string help_for_english(const std::string& word) {
  if (word == "is") return "write odd(n), even(n) or 'n in primes'";
  if (word == "such" || word == "there") return "write 'exists n: FORMULA'";
  if (word == "when" || word == "whenever" || word == "otherwise") return "write 'if F then A else B'";
  if (word == "G" || word == "SG" || word == "Grundy" || word == "grundy")
    return fmt::format("the nim-value of a heap is g(x); to keep this spelling, add 'let {}(x) = g(x)' above", word);
  return "";
}

}  // namespace

std::string help_for_character(const Span& character, std::size_t last_opened) {
  const std::string_view text = character.text();
  if (text == "[" || text == "]")
    return help_for_interval(*character.source, text == "[" ? character.begin : last_opened);
  if (text == "!") return "write factorial(n), or 'not F'";
  if (text == "±") return "write both cases, with 'or' between them";
  if (text == "~") return "write a space, or 'not F'";
  if (text == "∑") return "write sum(EXPR for i in 1..n)";
  if (text == "⊊") return "write 'A ⊆ B and A != B'";
  return text == "ℤ" || text == "⁺" ? std::string(numbers_help) : "";
}

std::string help_for_subscript(const Span& start) {
  const std::string name = Span{start.source, start.begin, start.end - 2}.brief();
  if (name.empty()) return "write {w(n) : n >= 1} for the terms of a sequence";
  if (name.ends_with("sum")) return "write sum(EXPR for i in 1..n)";
  if (name.ends_with("min") || name.ends_with("max")) return fmt::format("write {}({{EXPR for i in SET}})", name);
  const auto [items, closing] = items_in_brackets(*start.source, start.end - 1);
  return fmt::format("for a term of a sequence, define 'let {0}(n) = ...' and write {0}({1})", name,
                     items.size() == 1 ? items[0] : "n");
}

std::string help_for_token(std::span<const Token> tokens, std::size_t position) {
  const Token& found = tokens[position];
  if (found.ends_line()) return "";
  if (begins_command(tokens, position)) return help_for_command(tokens[position + 1].text);
  std::size_t next = position;
  while (found.is(",") && (tokens[next].is(",") || tokens[next].kind == TokenKind::number)) ++next;
  if (tokens[next].is("...")) return help_for_ellipsis(tokens, next);
  if (found.is("if") && position > 0 && tokens[position - 1].ends_operand())
    return "the condition comes first: write 'if F then G'";
  // In `a \approx 2` the parser has read a difference of sets before it stops.
  if (found.kind == TokenKind::number && position >= 2 && begins_command(tokens, position - 2))
    return help_for_command(tokens[position - 1].text);
  return help_for_late_quantifier(tokens.subspan(position));
}

std::string help_for_name(const std::string& unknown, const Span& place, std::span<const std::string> names,
                          std::span<const std::string> functions, const std::string& defining) {
  const auto is_known = [&](const std::string& name) { return std::ranges::count(names, name) > 0; };
  if (defining.ends_with("_" + unknown)) {
    return fmt::format("a sequence is a function: write 'let {}({}) = ...'",
                       defining.substr(0, defining.size() - unknown.size() - 1), unknown);
  }
  if (const std::size_t mark = unknown.rfind('_'); mark != std::string::npos && mark > 0 && mark + 1 < unknown.size()) {
    const std::string stem = unknown.substr(0, mark);
    const std::string subscript = unknown.substr(mark + 1);
    if (std::ranges::count(functions, stem) > 0 || stem == "g")
      return fmt::format("a subscript is part of a name; for the function, write {}({})", stem, subscript);
    if (!is_known(stem + subscript) &&
        (is_known(subscript) || (subscript.size() == 1 && !is_digit(static_cast<unsigned char>(subscript[0])))))
      return fmt::format(
          "a subscript is part of a name; for a term of a sequence, define 'let {0}({1}) = ...' and write {0}({1})",
          stem, subscript);
  }
  for (const std::string& first : names) {
    if (unknown.starts_with(first) && is_known(unknown.substr(first.size())))
      return fmt::format("for a product, write '{} * {}'", first, unknown.substr(first.size()));
  }
  if (std::string help = help_for_english(unknown); !help.empty()) return help;
  std::vector<std::string> candidates(names.begin(), names.end());
  // An unknown 'n' or 'p' is a number that was not declared, and no misspelling of these sets.
  for (const Builtin& known : builtins()) {
    if (known.op != Op::hot && known.op != Op::cold) candidates.emplace_back(known.name);
  }
  const std::string_view text = place.source->text();
  if (place.begin > 0 && text[place.begin - 1] == '\\' && unknown.size() > 2 && !latex_command(unknown))
    return help_for_command(unknown);
  if (std::string nearest = suggest(unknown, candidates); !nearest.empty()) return nearest;
  const std::string written = place.brief();
  if (text.substr(place.end).starts_with('('))
    return fmt::format("for a function, add 'let {}(n) = ...' above", written);
  return fmt::format(
      "for every {0}, begin with 'forall {0}:'; for some, 'exists {0}:'; for a parameter, add 'params {0}' above",
      written);
}

void reject_negative_start(const Syntax& binder) {
  for (std::size_t i = 0; i < binder.operators.size(); ++i) {
    const Syntax& bound = binder.parts[i];
    const bool is_negative = bound.kind == Syntax::Kind::prefix && bound.text == "-";
    if (is_negative && binder.operators[i][0] == '>' && !(binder.operators[i] == ">" && bound.parts[0].text == "1")) {
      throw InputError(bound.span, "a variable is a natural number, and cannot start below 0",
                       "shift it: for -2 <= i <= 2, take j <= 4, and write j - 2 for i");
    }
  }
}

InputError shared_bounds_error(const Span& variable) {
  return {variable, fmt::format("it is unclear whether the bound applies to '{}'", variable.text()),
          "give each variable its own bounds, as in '0 <= i < a, 0 <= j < a', or its own quantifier"};
}

InputError condition_or_variable_error(const Span& binder, std::string_view name, std::string_view place) {
  return {binder,
          fmt::format("'{}' already has a meaning, so this can be read in two ways: as a condition on it, or as a new "
                      "variable",
                      name),
          fmt::format("put a condition {}, or else give the variable a new name", place)};
}

}  // namespace nimprove::lang
