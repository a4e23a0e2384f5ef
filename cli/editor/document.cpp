#include "cli/editor/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verify/lang/check/forms.hpp"
#include "verify/lang/syntax/named_games.hpp"
#include "verify/lang/syntax/spelling.hpp"

namespace nimprove::editor {
namespace {

using Line = lang::Reading::Line;

bool has(const Span& span, std::size_t offset) {
  return span.source != nullptr && span.begin <= offset && offset <= span.end;
}

std::string signature_of(const lang::Builtin& builtin) {
  std::vector<std::string_view> arguments;
  for (const lang::Type type : builtin.arguments) arguments.push_back(described(type));
  if (arguments.empty()) return std::string(described(builtin.result));
  return fmt::format("takes {}{}, and gives {}", fmt::join(arguments, " and "),
                     builtin.arity == lang::Builtin::Arity::fixed ? "" : " or more", described(builtin.result));
}

}  // namespace

Document::Document(const std::string& name, std::string_view text) : draft_(lang::read_draft({name, text})) {
  // Reading drops a byte-order mark and the second half of CRLF. It makes a line of U+2028 too, which the protocol does
  // not.
  const std::string_view read = theory().text;
  Position here;
  char32_t previous = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = next_character(text, offset);
    const bool ends_crlf = c == '\n' && std::exchange(previous, c) == '\r';
    previous = c;
    if (ends_crlf) continue;
    if (std::size_t end = positions_.size(); c != U'\uFEFF' && end < read.size()) {
      next_character(read, end);
      positions_.resize(end, here);
    }
    here = c == '\n' || c == '\r' ? Position{here.line + 1, 0}
                                  : Position{here.line, here.character + (c > 0xFFFF ? 2 : 1)};
  }
  positions_.resize(read.size() + 1, here);
}

std::size_t Document::offset_of(Position place) const {
  const auto after = std::ranges::upper_bound(positions_, place);
  if (after == positions_.begin()) return 0;
  return static_cast<std::size_t>(std::ranges::lower_bound(positions_, *std::prev(after)) - positions_.begin());
}

std::span<const Line> Document::lines() const {
  return theory().reading ? theory().reading->lines() : std::span<const Line>();
}

Extent Document::heading_of(const lang::Statement& statement) const {
  const Span& written = statement.written;
  return extent_of(written.begin, written.begin + std::min(written.text().find(':'), written.text().size()));
}

const lang::Reading::Use* Document::use_at(Position place) const {
  return lines().empty() ? nullptr : theory().reading->use_at(*lines().front().written.source, offset_of(place));
}

std::optional<Extent> Document::definition_at(Position place) const {
  const lang::Reading::Use* use = use_at(place);
  if (use == nullptr || use->declared.source != use->name.source) return std::nullopt;
  return extent_of(use->declared.begin, use->declared.end);
}

const lang::Statement* Document::statement_at(Position place) const {
  const auto& all = theory().statements;
  const auto found =
      std::ranges::find_if(all, [offset = offset_of(place)](const auto& each) { return has(each.written, offset); });
  return found == all.end() ? nullptr : &*found;
}

std::string Document::reading_at(Position place) const {
  const auto lines_at = [&](std::size_t offset, bool only_definitions) {
    std::vector<std::string> texts;
    for (const Line& line : lines()) {
      if (has(line.written, offset) && (!only_definitions || line.kind == Line::Kind::definition))
        texts.push_back(theory().reading->text_of(line));
    }
    return fmt::format("{}", fmt::join(texts, "\n"));
  };
  const lang::Reading::Use* use = use_at(place);
  if (std::string defined = use != nullptr ? lines_at(use->declared.begin, true) : ""; !defined.empty()) return defined;
  const lang::Statement* statement = statement_at(place);
  return statement != nullptr && !lines().empty() ? theory().read_as(*statement) : lines_at(offset_of(place), false);
}

std::pair<std::vector<Completion>, Position> Document::completions_at(Position place) const {
  using enum Completion::Kind;
  const std::string_view text = theory().text;
  std::size_t start = offset_of(place);
  const auto is_in_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || (c & 0x80) != 0;
  };
  // The word is the longest name that ends here. In `2a` and `x≤a` that is the `a`.
  const std::size_t end = start;
  while (start > 0 && is_in_word(text[start - 1])) --start;
  for (std::size_t next = start; start < end; start = next) {
    if (lang::starts_name(next_character(text, next)) && (lang::take_name(text, next = start), next >= end)) break;
  }
  // Straight after a name or a bracket, a backslash may be the difference of two sets.
  const bool is_latex = start > 0 && text[start - 1] == '\\' &&
                        (start == 1 || std::string_view(" \t\n({,=+-*/<>^").find(text[start - 2]) != std::string::npos);
  std::vector<Completion> all;
  for (const auto& [symbol, name] : lang::greek_letters())
    all.push_back({symbol, letter, std::string(name), (is_latex ? "\\" : "") + std::string(name)});
  if (is_latex) return {all, positions_[start - 1]};
  lang::Names own;
  const auto add = [&](std::string_view name, Completion::Kind kind, std::string detail) {
    if (own.emplace(name).second) all.push_back({std::string(name), kind, std::move(detail)});
  };
  for (const lang::Parameter& each : theory().parameters) add(each.declared.text(), variable, "a parameter");
  for (const Line& line : lines()) {
    if (line.kind == Line::Kind::definition)
      add(line.name, line.head.find('(') == std::string::npos ? variable : function, line.written.brief());
  }
  for (const lang::Builtin& each : lang::builtins())
    add(each.name, each.arguments.empty() ? constant : function, signature_of(each));
  for (const lang::NamedGame& each : lang::named_games) add(each.name, constant, std::string(each.rules));
  for (const std::string_view each : lang::keywords()) add(each, keyword, "");
  return {all, positions_[start]};
}

}  // namespace nimprove::editor
