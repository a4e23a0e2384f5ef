#include "verify/lang/syntax/typesetting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "verify/lang/syntax/spelling.hpp"

namespace nimprove::lang {
namespace {

/// The text from the end of the token before to the end of this one.
std::string_view with_lead(std::span<const Token> tokens, std::size_t i) {
  const Span& own = tokens[i].span;
  const std::size_t begin = i > 0 ? std::min(tokens[i - 1].span.end, own.begin) : 0;
  std::string_view text = own.source->text().substr(begin, own.end - begin);
  if (text.find('#') != std::string_view::npos) text.remove_prefix(std::min(text.rfind('\n'), text.size()));
  return text;
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

/// Whether an `implies` or `iff` stands on that side of the token, within the same brackets.
bool has_arrow_beside(std::span<const Token> tokens, std::size_t i, bool after) {
  const std::size_t reach = after ? tokens.size() - 1 - i : i;
  int depth = 0;
  for (std::size_t distance = 1; distance <= reach && depth >= 0; ++distance) {
    const Token& token = tokens[after ? i + distance : i - distance];
    if (token.ends_line()) break;
    if (depth == 0 && (token.is("implies") || token.is("iff"))) return true;
    if (token.opens() || token.closes()) depth += token.opens() == after ? 1 : -1;
  }
  return false;
}

/// In print, a wide space or a word parts two implications. Here `and` binds tighter than they do.
void check_connective(std::span<const Token> tokens, std::size_t i) {
  const std::string_view lead = with_lead(tokens, i);
  const bool is_wide = has_any(lead, {"\\quad", "\\qquad"});
  if (!is_wide && !has_any(lead, {"\\text", "\\mbox", "\\mathrm"})) return;
  if (has_arrow_beside(tokens, i, false) && (is_wide || has_arrow_beside(tokens, i, true))) {
    throw InputError(tokens[i].span,
                     fmt::format("it is unclear whether this '{}' ends the implication before it", tokens[i].text),
                     "add brackets");
  }
}

/// `1,024` is one number, or two.
void check_thousands(std::span<const Token> tokens, std::size_t i) {
  const std::string& digits = tokens[i].text;
  if (digits.size() != 3 || digits[0] != '0' || digits[1] == '.' || i == 0) return;
  const Token& before = tokens[i > 1 && tokens[i - 1].is(",") ? i - 2 : i - 1];
  if (before.kind != TokenKind::number || before.text[0] == '0') return;
  throw two_readings_error(before.span.through(tokens[i].span), before.text + digits,
                           fmt::format("{}, {}", before.text, digits.substr(digits[1] == '0' ? 2 : 1)));
}

}  // namespace

Gap gap_in(std::string_view text) {
  Gap widest = Gap::none;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto starts = [&](std::initializer_list<std::string_view> parts) {
      return std::ranges::any_of(parts, [&](std::string_view part) { return rest.starts_with(part); });
    };
    const char32_t c = next_character(text, at);
    if (starts({"\\quad", "\\qquad", "$", "\\)", "\u2001", "\u2003"})) return Gap::wide;
    if (c == '#') at = std::min(text.find('\n', at), text.size());
    if (is_blank(c) || starts({"\\,", "\\:", "\\;"})) widest = std::max(widest, Gap::space);
    if (c == '\n') widest = Gap::line;
  }
  return widest;
}

bool is_in_script(const Span& name) {
  constexpr std::size_t reach = 12;
  const std::string_view text = name.source->text();
  std::string_view lead = text.substr(name.begin - std::min(name.begin, reach), std::min(name.begin, reach));
  lead = lead.substr(0, lead.find_last_not_of("{ ") + 1);
  std::size_t at = std::min(name.text().find_first_not_of("( "), name.text().size() - 1);
  const char32_t first = next_character(name.text(), at);
  return (first >= U'𝒜' && first <= U'𝒵') || lead.ends_with("\\mathcal") || lead.ends_with("\\mathscr") ||
         has_any(name.text(), {"\\mathcal", "\\mathscr"});
}

InputError two_readings_error(const Span& span, std::string_view one, std::string_view other) {
  return {span, "this can be read in two ways", fmt::format("write '{}', or else '{}'", one, other)};
}

void reject_lost_typesetting(std::span<const Token> tokens) {
  Names in_script;  // On this line.
  Names plain;      // The same, and the user's own P and N, which a paper sets apart from the positions.
  Names own_positions;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.ends_line()) {
      in_script.clear();
      plain = own_positions;
    }
    if (token.is("and") || token.is("or")) check_connective(tokens, i);
    if (token.kind == TokenKind::number) check_thousands(tokens, i);
    if (token.kind != TokenKind::name) continue;
    (is_in_script(token.span) ? in_script : plain).insert(token.text);
    if (in_script.contains(token.text) && plain.contains(token.text)) {
      throw InputError(token.span, fmt::format("'{0}' in script and a plain '{0}' would be one name", token.text),
                       "rename one of them, or write both in the same way");
    }
    if ((token.text == "P" || token.text == "N") && i > 0 && tokens[i - 1].is("let") && plain.contains(token.text))
      own_positions.insert(token.text);
  }
}

}  // namespace nimprove::lang
