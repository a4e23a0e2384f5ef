// Texts that the grammar reads in one way, and that a reader may take in another. Each is refused, with both readings.
//
// The grammar sees only tokens, but a reader also goes by the layout. So `a >= 1 b >= 1` is `a >= 1 * b >= 1` to the
// one and two conditions to the other, and `a+b mod m` is `a + (b mod m)` or `(a + b) mod m`. Brackets, or an operator
// that is written out, always settle the matter.
#include <fmt/format.h>

#include <algorithm>

#include "verify/lang/syntax/refusals.hpp"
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

/// How far apart two things stand. `wide` is `\quad`, or the step from one `$...$` to the next.
enum class Gap { none, space, line, wide };

/// The widest one in the text between two tokens.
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

using Kind = Syntax::Kind;
using Symbols = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view symbol, Symbols symbols) { return std::ranges::count(symbols, symbol) > 0; }

/// Whether this is a chain with no brackets around it, that begins with one of these operators.
bool is_open_chain(const Syntax& syntax, Symbols symbols) {
  return syntax.kind == Kind::chain && !syntax.bracketed && is_one_of(syntax.operators[0], symbols);
}

bool is_name_or_number(const Syntax& syntax) { return syntax.kind == Kind::name || syntax.kind == Kind::number; }
bool is_bare_number(const Syntax& syntax) { return syntax.kind == Kind::number && !syntax.bracketed; }

/// What stands between two neighbours: their operator, if they have one, and the space around it.
Span between(const Syntax& left, const Syntax& right) {
  return {left.span.source, std::min(left.span.end, right.span.begin), right.span.begin};
}
Span after_part(const Syntax& chain, std::size_t i) { return between(chain.parts[i], chain.parts[i + 1]); }
Gap gap_after(const Syntax& chain, std::size_t i) { return gap_in(after_part(chain, i).text()); }

/// The text of a chain's parts `first..last`.
std::string text_of(const Syntax& chain, std::size_t first, std::size_t last) {
  return chain.parts[first].span.through(chain.parts[last].span).brief();
}
std::string text_from(const Syntax& chain, std::size_t first) { return text_of(chain, first, chain.parts.size() - 1); }

/// A place in a term where the space suggests that something new begins: `1 b`, `1 -b`, or a line that starts with `*`.
struct Seam {
  const Syntax* left;
  const Syntax* right;
  Gap gap;
  std::string symbol;  // The operator, or " ".

  /// The text of `whole`, with one thing in place of the space to part it, and another to join it.
  [[nodiscard]] InputError error(const Span& whole, std::string_view parting) const {
    const std::string before = Span{whole.source, whole.begin, left->span.end}.brief();
    const std::string after = Span{whole.source, right->span.begin, whole.end}.brief();
    return two_readings_error(left->span.through(right->span),
                              fmt::format("{}{}{}{}", before, parting, symbol == "-" ? "-" : "", after),
                              fmt::format("{} {} {}", before, symbol == " " ? "*" : symbol, after));
  }
};

bool is_seam(const std::string& symbol, std::string_view between) {
  if (symbol == " ") return gap_in(between) != Gap::none;
  const std::size_t line_end = between.rfind('\n');
  const bool may_be_bullet =
      line_end != std::string_view::npos && between.find_first_not_of(" \t", line_end + 1) != std::string_view::npos;
  if (may_be_bullet || symbol != "-") return may_be_bullet;
  const std::size_t at = std::min({between.rfind('-'), between.rfind("−"), between.rfind("–"), between.size()});
  const Gap before = gap_in(between.substr(0, at));
  return before > Gap::space || (before == Gap::space && gap_in(between.substr(at)) == Gap::none);
}

/// Those outside all brackets, from left to right.
std::vector<Seam> seams_of(const Syntax& term, std::vector<Seam> seams = {}) {
  if (term.bracketed || (term.kind != Kind::chain && (term.kind != Kind::prefix || term.text != "-"))) return seams;
  for (std::size_t i = 0; i < term.parts.size(); ++i) {
    seams = seams_of(term.parts[i], std::move(seams));
    if (i + 1 < term.parts.size() && is_seam(term.operators[i], after_part(term, i).text()))
      seams.push_back({&term.parts[i], &term.parts[i + 1], gap_after(term, i), term.operators[i]});
  }
  return seams;
}

/// Whether this is `A mod B`, without brackets. Nobody writes a congruence with `%`.
bool is_open_remainder(const Syntax& term) {
  return is_open_chain(term, {"mod"}) && after_part(term, 0).text().find('%') == std::string_view::npos;
}

bool has_remainder(const Syntax& term) {
  return std::ranges::count(term.operators, "mod") > 0 || std::ranges::any_of(term.parts, has_remainder);
}

/// `a = 1 mod 3` and `n^2 = n mod 2` are likelier congruences than remainders. `g(n) = n mod 2` is a remainder.
void check_congruence_with_equals(const Syntax& chain) {
  const std::size_t last = chain.operators.size();
  const Syntax& left = chain.parts[last - 1];
  const Syntax& right = chain.parts[last];
  const Syntax& remainder = is_open_chain(right, {"+", "-"}) ? right.parts[0] : right;
  if (!is_one_of(chain.operators.back(), {"=", "!="}) || !is_open_remainder(remainder) || has_remainder(left)) return;
  const bool is_of_term = &remainder == &right && left.kind == Kind::chain && !left.bracketed;
  if (!is_of_term && !free_names(remainder.parts[0]).empty()) return;
  const std::string modulus = remainder.parts[1].span.through(right.span).brief();
  throw two_readings_error(
      right.span,
      fmt::format("{} {} {} (mod {})", left.span.brief(), chain.operators.back() == "=" ? "≡" : "≢",
                  text_of(remainder, 0, 0), modulus),
      fmt::format("{} {} ({}){}", left.span.brief(), chain.operators.back(), remainder.span.brief(),
                  Span{right.span.source, remainder.span.end, right.span.end}.brief()));
}

void check_relations(const Syntax& chain) {
  const std::size_t last = chain.operators.size();
  for (std::size_t i = 1; i < last; ++i) {
    for (const Seam& seam : seams_of(chain.parts[i])) {
      // In `0 < 2 a < b`, nobody means `0 < 2` as a condition.
      const bool is_first_constant = i == 1 && is_bare_number(chain.parts[0]) && is_bare_number(*seam.left) &&
                                     seam.left->span.begin == chain.parts[1].span.begin && seam.gap == Gap::space;
      const Span& end = chain.kind == Kind::congruence && !chain.bracketed ? chain.span : chain.parts[last].span;
      if (!is_first_constant) throw seam.error(chain.parts[0].span.through(end), " and ");
    }
    const bool ends_are_numbers = chain.parts[i - 1].kind == Kind::number && chain.parts[i + 1].kind == Kind::number;
    if (chain.operators[i - 1] == "!=" && chain.operators[i] == "!=" && !ends_are_numbers) {
      const std::string neighbours = fmt::format("{} and {}", text_of(chain, i - 1, i), text_of(chain, i, i + 1));
      throw two_readings_error(
          chain.span, neighbours,
          fmt::format("{} and {} != {}", neighbours, text_of(chain, i - 1, i - 1), text_of(chain, i + 1, i + 1)));
    }
  }
  check_congruence_with_equals(chain);
}

void check_factors(const Syntax& chain, std::span<const Operand> operands) {
  for (std::size_t i = 0; i + 1 < chain.parts.size(); ++i) {
    const Syntax& left = chain.parts[i];
    const Syntax& right = chain.parts[i + 1];
    const Gap gap = gap_after(chain, i);
    const auto is_label = [](const Syntax& part) { return part.bracketed && is_name_or_number(part); };
    const std::string product = fmt::format("{} * {}", text_of(chain, 0, i), text_from(chain, i + 1));
    const auto error = [&](std::string_view other) {
      return two_readings_error(left.span.through(right.span), other, product);
    };
    // A formula's number, such as (2), comes along when it is pasted.
    if (gap != Gap::none && is_label(right) && i + 2 == chain.parts.size()) throw error(text_of(chain, 0, i));
    if (gap != Gap::none && is_label(left) && i == 0) throw error(text_from(chain, 1));
    if (gap == Gap::wide) throw error(fmt::format("{}, {}", text_of(chain, 0, i), text_from(chain, i + 1)));
    if (gap != Gap::none) continue;
    const Op op = operands[i].expr->op;
    const bool is_defined_number = left.kind == Kind::name && operands[i].expr->arguments.empty() &&
                                   (op == Op::named || (op >= Op::period && op <= Op::outcome_preperiod));
    if (is_defined_number && right.bracketed && right.kind == Kind::name) throw error(text_of(chain, 0, i));
    const bool is_numeric_power =
        is_open_chain(left, {"^"}) && is_bare_number(left.parts[1]) && free_names(left).empty();
    if (is_numeric_power && after_part(left, 0).text() == "^" && right.kind == Kind::name && !right.bracketed)
      throw error(fmt::format("{}^({}{})", text_of(left, 0, 0), left.parts[1].text, right.span.brief()));
  }
}

/// `b/2a` divides by 2a, but `n/2 (n + 1)` and `1/2(n + 1)` may be halves.
void check_divisors(const Syntax& chain) {
  for (std::size_t i = 1; i < chain.parts.size(); ++i) {
    const Syntax& divisor = chain.parts[i];
    if (!is_one_of(chain.operators[i - 1], {"/", "//"}) || !is_open_chain(divisor, {" "})) continue;
    for (std::size_t k = 0; k + 1 < divisor.parts.size(); ++k) {
      const bool is_coefficient = k == 0 && is_bare_number(chain.parts[i - 1]) && is_bare_number(divisor.parts[0]) &&
                                  divisor.parts[1].kind != Kind::name;
      if (gap_after(divisor, k) == Gap::none && !is_coefficient) continue;
      const std::string start = fmt::format("{} {}", text_of(chain, 0, i - 1), chain.operators[i - 1]);
      throw two_readings_error(divisor.span, fmt::format("{} ({})", start, divisor.span.brief()),
                               fmt::format("{} {} * {}", start, text_of(divisor, 0, k), text_from(divisor, k + 1)));
    }
  }
}

/// Whether a term is a quotient or a remainder whose operator has space around it.
bool is_spaced_division(const Syntax& term) {
  if (!is_open_chain(term, {"*", "/", "//", "mod"})) return false;
  for (std::size_t i = 0; i < term.operators.size(); ++i) {
    if (term.operators[i] != "*" && gap_after(term, i) != Gap::none) return true;
  }
  return false;
}

/// In `a+b mod m`, `x + 1 mod m` and `c mod b+1`, the sum may be meant to come first.
void check_summands(const Syntax& chain) {
  for (std::size_t i = 0; i + 1 < chain.parts.size(); ++i) {
    const Syntax& left = chain.parts[i];
    const Syntax& right = chain.parts[i + 1];
    const std::string& symbol = chain.operators[i];
    const bool is_tight = gap_after(chain, i) == Gap::none;
    if (symbol == "+" && right.span.text().starts_with('-') && after_part(chain, i).text().ends_with('+')) {
      const std::string start = text_of(chain, 0, i);
      throw two_readings_error(left.span.through(right.span), fmt::format("{} + ({})", start, right.span.brief()),
                               "both cases of ±, with 'or' between them");
    }
    if ((is_open_remainder(right) && is_bare_number(right.parts[0])) || (is_tight && is_spaced_division(right))) {
      const std::string start = fmt::format("{} {}", text_of(chain, 0, i), symbol);
      throw two_readings_error(
          chain.parts[0].span.through(right.span),
          fmt::format("({} {}) {} {}", start, text_of(right, 0, 0), right.operators[0], text_from(right, 1)),
          fmt::format("{} ({})", start, right.span.brief()));
    }
    if (is_tight && is_spaced_division(left)) {
      const std::size_t last = left.operators.size();
      const std::string end = fmt::format("{} {}", symbol, right.span.brief());
      throw two_readings_error(
          left.span.through(right.span),
          fmt::format("{} {} ({} {})", text_of(left, 0, last - 1), left.operators.back(), text_from(left, last), end),
          fmt::format("({}) {}", left.span.brief(), end));
    }
  }
}

/// Many readers let ∩ bind tighter than ∪.
void check_set_operators(const Syntax& chain) {
  const auto cup = std::ranges::find(chain.operators, "∪");
  const auto cap = std::find(cup, chain.operators.end(), "&");
  if (cap == chain.operators.end()) return;
  const auto i = static_cast<std::size_t>(cup - chain.operators.begin());
  const auto k = static_cast<std::size_t>(cap - chain.operators.begin());
  throw two_readings_error(chain.span, fmt::format("({}) ∩ {}", text_of(chain, 0, k), text_from(chain, k + 1)),
                           fmt::format("{} ∪ ({})", text_of(chain, 0, i), text_from(chain, i + 1)));
}

bool has_double_arrow(const Syntax& implication) {
  return has_any(after_part(implication, 0).text(),
                 {"⇒", "⟹", "⇔", "⟺", "=>", "\\implies", "\\iff", "Rightarrow", "Leftrightarrow", "\\Long"});
}

/// `A implies B and C implies D` may be two implications, and so may `A ⇒ B ⇒ C`. Few readers rank ⇒ and ⇔.
void check_arrows(const Syntax& chain) {
  const bool nests_left = is_open_chain(chain.parts[0], {"implies"});
  const Syntax& inner = chain.parts[nests_left ? 0 : 1];
  if (!is_open_chain(inner, {"implies"})) return;
  const Syntax& middle = inner.parts[nests_left ? 1 : 0];
  const Span whole = chain.parts[0].span.through(chain.parts[1].span);
  const auto up_to = [&](const Syntax& part) { return Span{whole.source, whole.begin, part.span.end}.brief(); };
  const auto from = [&](const Syntax& part) { return Span{whole.source, part.span.begin, whole.end}.brief(); };
  const std::string nested =
      nests_left ? fmt::format("({}) iff {}", inner.span.brief(), text_from(chain, 1))
                 : fmt::format("{} {} ({})", text_of(chain, 0, 0), chain.operators[0], inner.span.brief());
  if (is_open_chain(middle, {"and", "or"})) {
    const std::size_t last = middle.operators.size();
    throw two_readings_error(
        middle.span,
        fmt::format("({}) {} ({})", up_to(middle.parts[last - 1]), middle.operators[0], from(middle.parts[last])),
        nested);
  }
  if (!has_double_arrow(chain) || !has_double_arrow(inner)) return;
  if (chain.operators[0] == "implies")
    throw two_readings_error(whole, fmt::format("({}) and ({})", up_to(middle), from(middle)), nested);
  throw two_readings_error(whole,
                           nests_left ? fmt::format("{} implies ({})", text_of(inner, 0, 0), from(middle))
                                      : fmt::format("({}) implies {}", up_to(middle), text_from(inner, 1)),
                           nested);
}

void check_dashes(const Syntax& value, bool is_alone) {
  if (!is_open_chain(value, {"+", "-"})) return;
  for (std::size_t i = 0; i < value.operators.size(); ++i) {
    if (value.operators[i] != "-") continue;
    const bool is_tight = gap_after(value, i) == Gap::none;
    const bool is_dash = after_part(value, i).text().find("–") != std::string_view::npos;
    const bool starts_with_number = i == 0 && is_bare_number(value.parts[0]);
    const bool is_of_numbers = starts_with_number && value.parts.size() == 2 && is_bare_number(value.parts[1]);
    if ((is_tight && (is_dash || is_of_numbers || (starts_with_number && is_alone))) || (is_dash && is_of_numbers)) {
      const auto with = [&](std::string_view symbol) {
        return fmt::format("{}{}{}", text_of(value, 0, i), symbol, text_from(value, i + 1));
      };
      throw two_readings_error(value.span, with(".."), with(" - "));
    }
  }
}

/// The comparison at one end of `A and B and C`.
const Syntax& outermost_condition(const Syntax& formula, bool last) {
  if (!is_open_chain(formula, {"and", "or", "implies", "iff"})) return formula;
  return outermost_condition(last ? formula.parts.back() : formula.parts.front(), last);
}

bool share_a_name(const Syntax& one, const Syntax& other) {
  const Names names = free_names(other);
  return std::ranges::any_of(free_names(one), [&](const std::string& name) { return names.contains(name); });
}

}  // namespace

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

void reject_unclear_relations(const Syntax& chain) {
  if (chain.kind == Kind::congruence || is_relation(chain.operators[0])) check_relations(chain);
}

void reject_unclear_chain(const Syntax& chain, std::span<const Operand> operands) {
  const std::string& symbol = chain.operators[0];
  const Type first = operands[0].expr->type;
  if (symbol == "|" && first == Type::number) return check_relations(chain);
  const auto is_formula = [](const Operand& operand) { return operand.expr->type == Type::formula; };
  if (symbol == " " && first == Type::number && std::ranges::none_of(operands, is_formula))
    return check_factors(chain, operands);
  if (is_one_of(symbol, {"*", "/", "//", "mod"})) return check_divisors(chain);
  if (is_one_of(symbol, {"+", "-", "⊕"})) return check_summands(chain);
  if (is_one_of(symbol, {"implies", "iff"})) return check_arrows(chain);
  check_set_operators(chain);
}

void reject_unclear_members(std::span<const Syntax> members) {
  for (const Syntax& member : members) {
    for (const Seam& seam : seams_of(member)) {
      const bool is_list_without_commas =
          members.size() == 1 && is_name_or_number(*seam.left) && is_name_or_number(*seam.right);
      if (seam.symbol == " " && (seam.gap > Gap::space || is_list_without_commas)) throw seam.error(member.span, ", ");
    }
  }
}

void reject_missing_to(const Syntax& rules) {
  for (std::size_t i = 0; i < rules.parts.size(); ++i) {
    const Syntax& part = rules.parts[i];
    if (i > 0 && rules.kind == Kind::chain && rules.operators[0] == " " && gap_after(rules, i - 1) == Gap::line) {
      throw InputError(part.span, "this can be read in two ways: as a new rule, or as a factor of the line before",
                       "begin the line with 'to', or else with '*'");
    }
    if (!part.bracketed) reject_missing_to(part);
  }
}

void reject_dashes_for_dots(std::span<const Syntax> members) {
  for (const Syntax& member : members) check_dashes(member, members.size() == 1);
}

void reject_unclear_quantifier(const Syntax& binding) {
  const Syntax& body = binding.parts[1];
  if (binding.text != "exists" || !is_open_chain(body, {"implies"})) return;
  const Span whole = binding.span;
  std::string head = Span{whole.source, whole.begin, std::max(whole.begin, body.span.begin)}.brief();
  if (binding.bracketed) head.erase(0, 1);
  throw two_readings_error(body.span, fmt::format("({}{}) implies {}", head, text_of(body, 0, 0), text_from(body, 1)),
                           fmt::format("{}({})", head, body.span.brief()));
}

void reject_loose_comma(const Syntax& before, const Syntax& after) {
  if (!is_open_chain(before, {"or", "implies", "iff"})) return;
  const std::size_t last = before.operators.size();
  throw two_readings_error(before.span.through(after.span),
                           fmt::format("({}), {}", before.span.brief(), after.span.brief()),
                           fmt::format("{} {} ({} and {})", text_of(before, 0, last - 1), before.operators.back(),
                                       text_from(before, last), after.span.brief()));
}

void reject_shared_bounds(const Syntax& before, const Syntax& after) {
  const Syntax& first = outermost_condition(before, true);
  const Syntax& second = outermost_condition(after, false);
  if (!is_open_chain(first, {"<", "<=", ">", ">="}) || !is_open_chain(second, {"<", "<=", ">", ">=", "in"})) return;
  const std::size_t last = first.operators.size();
  const Syntax& one = first.parts[last];
  const Syntax& other = second.parts[0];
  const bool starts_with_constant = free_names(first.parts[0]).empty();
  const bool goes_on = second.operators[0] == "in" ? starts_with_constant && last == 1
                                                   : second.operators[0][0] == first.operators.back()[0];
  const bool are_names = one.kind == Kind::name && other.kind == Kind::name;
  if (!goes_on || !(are_names || starts_with_constant) || free_names(one).empty() || free_names(other).empty()) return;
  if (share_a_name(one, second) || share_a_name(other, first)) return;
  throw two_readings_error(
      one.span.through(other.span), fmt::format("{} and {}", first.span.brief(), second.span.brief()),
      fmt::format("{} {} {} and {} {} {}", first.span.brief(), second.operators[0], text_from(second, 1),
                  text_of(first, 0, last - 1), first.operators.back(), second.span.brief()));
}

void reject_point_for_thousands(const Syntax& number) {
  // An exact number has no use for a last decimal 0.
  const std::string& text = number.text;
  const std::size_t point = text.find('.');
  if (point > 3 || text.size() != point + 4 || text.starts_with('0') || !text.ends_with('0')) return;
  if (text.find('e') != std::string::npos) return;
  std::string decimal = text.substr(0, text.find_last_not_of('0') + 1);
  if (decimal.ends_with('.')) decimal.pop_back();
  throw two_readings_error(number.span, text.substr(0, point) + text.substr(point + 1), decimal);
}

}  // namespace nimprove::lang
