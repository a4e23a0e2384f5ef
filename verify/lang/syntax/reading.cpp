#include "verify/lang/syntax/reading.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "solver/ruleset.hpp"
#include "verify/base/number.hpp"

namespace nimprove::lang {
namespace {

using Kind = Syntax::Kind;

/// Whether the text of this is closed on both sides, so that no operator can take it apart.
bool is_one_thing(const Syntax& syntax) {
  constexpr std::array open_ended{Kind::chain, Kind::congruence, Kind::forever, Kind::condition, Kind::game};
  if (syntax.kind == Kind::prefix) return syntax.text == "floor" || syntax.text == "ceil";
  if (syntax.kind == Kind::binding) return syntax.text != "forall" && syntax.text != "exists";
  return std::ranges::count(open_ended, syntax.kind) == 0;
}

/// Whether the operators are arithmetic ones, which a comma or a brace ends without brackets.
bool is_arithmetic(const Syntax& syntax) {
  static const Names symbols{"+", "-", "⊕", "*", "/", "//", "mod", " ", "^", ".."};
  return syntax.kind == Kind::chain && symbols.contains(syntax.operators[0]);
}

/// The operator as it is shown. Two spellings of one operation are the same here.
std::string_view spelt(const std::string& symbol) {
  return symbol == " " ? "*" : symbol == "∪" ? "|" : std::string_view(symbol);
}

/// Whether the second operator takes all that comes before it as its left side, and the text should show that.
bool groups_left(const std::string& first, const std::string& second) {
  static const Names grouping{"*", "/", "//", "mod", "|", "&", "\\"};
  const bool is_run = spelt(first) == spelt(second) && (spelt(first) == "*" || spelt(first) == "|");
  return grouping.contains(spelt(second)) && !is_run;
}

/// A flag may have `4e7`, which a file would read as a product, and `024` after a comma would be refused.
std::string plain_number(const std::string& literal) {
  if (literal.find('.') != std::string::npos && literal.find('e') == std::string::npos) return literal;
  const Number value = Number::parse_decimal(literal);
  return value.is_integer() ? value.str() : "(" + value.str() + ")";
}

}  // namespace

const Syntax& Reading::chosen(const Syntax& syntax) const {
  return syntax.kind != Kind::either ? syntax : syntax.parts[noted_.contains(place_of(syntax)) ? 1 : 0];
}

std::string Reading::operand(const Syntax& syntax) const {
  return is_one_thing(chosen(syntax)) ? text(syntax) : "(" + text(syntax) + ")";
}

std::string Reading::list(std::span<const Syntax> items) const {
  std::vector<std::string> texts;
  for (const Syntax& item : items) texts.push_back(is_arithmetic(item) ? text(item) : operand(item));
  return fmt::format("{}", fmt::join(texts, ", "));
}

std::string Reading::chain(const Syntax& syntax) const {
  const std::vector<std::string>& symbols = syntax.operators;
  const bool joins_words = symbols[0] == " " && noted_.contains(place_of(syntax));
  std::string written = operand(syntax.parts[0]);
  std::size_t brackets = 0;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    if (i > 0 && groups_left(symbols[i - 1], symbols[i])) {
      written += ')';
      ++brackets;
    }
    const bool is_tight = joins_words || symbols[i] == "^" || symbols[i] == "..";
    written += is_tight ? symbols[i] : fmt::format(" {} ", spelt(symbols[i]));
    written += operand(syntax.parts[i + 1]);
  }
  if (syntax.kind == Kind::congruence) written += fmt::format(" (mod {})", text(syntax.parts.back()));
  return std::string(brackets, '(') + written;
}

std::string Reading::prefix(const Syntax& syntax) const {
  const Syntax& inner = syntax.parts[0];
  if (syntax.text == "floor") return fmt::format("⌊{}⌋", text(inner));
  if (syntax.text == "ceil") return fmt::format("⌈{}⌉", text(inner));
  if (syntax.text == "√") return fmt::format("√({})", text(inner));
  if (syntax.text == "|") return inner.kind == Kind::name ? "|" + text(inner) + "|" : "|(" + text(inner) + ")|";
  return (syntax.text == "not" ? "not " : "-") + operand(inner);
}

std::string Reading::binder(const Syntax& syntax) const {
  const std::vector<std::string>& symbols = syntax.operators;
  const bool is_between = symbols.size() > 1 && symbols[1] != "where";
  std::string written = syntax.text;
  if (is_between) written = fmt::format("{} {} {}", operand(syntax.parts[0]), reversed_order(symbols[0]), written);
  for (std::size_t i = is_between ? 1 : 0; i < symbols.size(); ++i)
    written += fmt::format(" {} {}", symbols[i], operand(syntax.parts[i]));
  return written;
}

std::string Reading::binding(const Syntax& syntax) const {
  const std::string variable = text(syntax.parts[0]);
  const std::string body = operand(syntax.parts[1]);
  if (syntax.text == "forall" || syntax.text == "exists") return fmt::format("{} {}: {}", syntax.text, variable, body);
  if (syntax.text == "where") return fmt::format("{{{} where {}}}", variable, body);
  if (syntax.text == "for") return fmt::format("{{{} for {}}}", body, variable);
  return fmt::format("{}({} for {})", syntax.text, body, variable);
}

/// The parts of rules or of loops, each after its word.
std::string Reading::clauses(const Syntax& syntax) const {
  std::string written = operand(syntax.parts[0]);
  for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
    const std::string& word = syntax.operators[i];
    written += (word == "for" && i > 1 ? ", " : " " + word + " ") + operand(syntax.parts[i]);
  }
  return written;
}

std::string Reading::game(const Syntax& syntax) const {
  const Syntax& rules = syntax.parts[0];
  std::string written =
      "game " + (syntax.operators[0] == "octal" ? fmt::format("octal({})", rules.span.text()) : operand(rules));
  for (std::size_t i = 1; i < syntax.parts.size(); ++i)
    written += fmt::format(" {} {}", syntax.operators[i], operand(syntax.parts[i]));
  return syntax.text == solver::convention_names.front().keyword ? written : written + " " + syntax.text;
}

std::string Reading::text(const Syntax& syntax) const {
  const std::vector<Syntax>& parts = syntax.parts;
  switch (syntax.kind) {
    case Kind::number: return plain_number(syntax.text);
    case Kind::word: return '"' + syntax.text + '"';
    case Kind::name: return noted_.contains(place_of(syntax)) ? "𝒩" : syntax.text;
    case Kind::call: return fmt::format("{}({})", syntax.text, list(parts));
    case Kind::member: return operand(parts[0]) + "." + text(parts[1]);
    case Kind::chain:
    case Kind::congruence: return chain(syntax);
    case Kind::tuple: return "(" + list(parts) + ")";
    case Kind::naturals: return "ℕ";
    case Kind::prefix: return prefix(syntax);
    case Kind::forever: return operand(parts[0]) + "^inf";
    case Kind::condition:
      return fmt::format("if {} then {}{}", operand(parts[0]), operand(parts[1]),
                         parts.size() > 2 ? " else " + operand(parts[2]) : "");
    case Kind::move_list:
    case Kind::listed: return "{" + list(parts) + "}";
    case Kind::builder: return fmt::format("{{{} : {}}}", operand(parts[0]), list(std::span(parts).subspan(1)));
    case Kind::binding: return binding(syntax);
    case Kind::binder: return binder(syntax);
    case Kind::tuple_binder: return text(parts[0]) + " in " + operand(parts[1]);
    case Kind::sum: return "[" + list(parts) + "]";
    case Kind::loops: return syntax.operators[0] == "to" ? clauses(syntax) : "{" + clauses(syntax) + "}";
    case Kind::rules: return clauses(syntax);
    case Kind::game: return game(syntax);
    case Kind::either: break;
  }
  return text(chosen(syntax));
}

const Reading::Use* Reading::use_at(const Source& source, std::size_t offset) const {
  const auto after = uses_.upper_bound({&source, offset});
  const Use* use = after == uses_.begin() ? nullptr : &std::prev(after)->second;
  return use != nullptr && use->name.source == &source && offset <= use->name.end ? use : nullptr;
}

std::string Reading::of_statement(const std::string& name) const {
  // From the last line up, since a line uses only the definitions above it.
  std::vector<std::string> kept;
  Names used;
  Names ranged;
  for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
    if (line->kind == Line::Kind::statement && line->name != name) continue;
    if (line->kind == Line::Kind::definition && !used.contains(line->name)) continue;
    if (line->kind == Line::Kind::range && !ranged.insert(line->name).second) continue;
    kept.push_back(text_of(*line));
    if (line->expression) used.merge(free_names(*line->expression));
  }
  return fmt::format("{}", fmt::join(kept.rbegin(), kept.rend(), "\n"));
}

}  // namespace nimprove::lang
