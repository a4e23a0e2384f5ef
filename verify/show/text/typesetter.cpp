#include "verify/show/text/typesetter.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "verify/lang/check/forms.hpp"
#include "verify/lang/syntax/parser.hpp"
#include "verify/lang/syntax/spelling.hpp"
#include "verify/show/text/markup.hpp"

namespace nimprove::print {
namespace {

using Form = lang::Syntax::Kind;

/// A line may break before it.
std::string in_words(std::string_view words) { return fmt::format("\\allowbreak\\mbox{{ {} }}", words); }

/// "W0" is W with the subscript 0, and "delta" is a Greek letter. A literal name is as it is typed.
std::string name_in_latex(std::string name, bool is_function = false, bool is_literal = false) {
  const std::size_t marks = name.find_last_not_of('\'') + 1;
  const std::string primes = name.substr(marks);
  name.resize(marks);
  const std::size_t end = std::min(name.find_first_of("_0123456789"), name.size());
  std::string stem = name.substr(0, end);
  const auto is_ascii = [](char c) { return c > 0 && c != '\''; };
  const bool is_greek =
      !stem.empty() && lang::is_greek(stem) && stem != "omicron" &&
      (stem[0] >= 'a' ||
       std::string_view("Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega").find(stem) != std::string::npos);
  if (is_literal || (stem.size() != 1 && !is_greek) || !std::ranges::all_of(name, is_ascii))
    return fmt::format("\\mathop{{\\mbox{{\\{} {}}}}}\\nolimits{}", is_function ? "upshape" : "itshape",
                       latex_text(name), primes);
  if (is_greek) stem = "\\" + (stem == "phi" || stem == "epsilon" ? "var" + stem : stem) + " ";
  const std::string subscript = name.substr(end + (name[end] == '_' ? 1 : 0));
  const bool is_number = subscript.find_first_not_of("0123456789") == std::string::npos;
  return stem +
         (subscript.empty() ? ""
                            : fmt::format("_{{\\{}{{{}}}}}", is_number ? "mathrm" : "mathit", latex_text(subscript))) +
         primes;
}

/// Empty unless mathematics has a sign for the function.
std::optional<std::string> between_marks(std::string_view function, const std::string& inner) {
  if (function == "floor") return "\\lfloor " + inner + "\\rfloor ";
  if (function == "ceil") return "\\lceil " + inner + "\\rceil ";
  if (function == "abs" || function == "|") return "\\mathopen|" + inner + "\\mathclose|";
  if (function == "sqrt" || function == "√") return "\\sqrt{" + inner + "}";
  return std::nullopt;
}

/// A line may break after every tenth letter.
std::string word_in_latex(std::string_view letters) {
  constexpr std::size_t piece = 10;
  std::string text = fmt::format("\\mathtt{{{}}}", letters.substr(0, piece));
  for (std::size_t at = piece; at < letters.size(); at += piece)
    text += fmt::format("\\allowbreak\\mathtt{{{}}}", letters.substr(at, piece));
  return text;
}

std::string symbol_in_latex(const std::string& symbol) {
  static const std::map<std::string, std::string> known{{"<=", "\\le"},
                                                        {">=", "\\ge"},
                                                        {"!=", "\\ne"},
                                                        {"in", "\\in"},
                                                        {"not in", "\\notin"},
                                                        {"⊆", "\\subseteq"},
                                                        {"⊇", "\\supseteq"},
                                                        {"∣", "\\mid"},
                                                        {"|", "\\mid"},
                                                        {"≡", "\\equiv"},
                                                        {"∪", "\\cup"},
                                                        {"&", "\\cap"},
                                                        {"\\", "\\setminus"},
                                                        {"⊕", "\\oplus"},
                                                        {"*", "\\cdot"},
                                                        {"mod", "\\bmod"},
                                                        {"..", "\\mathinner{\\ldotp\\ldotp}"},
                                                        {"implies", "\\Rightarrow"},
                                                        {"iff", "\\Leftrightarrow"},
                                                        {"//", "\\mathbin{\\mathrm{div}}"},
                                                        {" ", ""}};
  if (symbol == "and" || symbol == "or" || symbol == "where") return in_words(symbol);
  if (known.contains(symbol)) return known.at(symbol);
  return symbol.starts_with("not ") ? "\\mathrel{\\not" + symbol_in_latex(symbol.substr(4)) + "}" : symbol;
}

}  // namespace

Typesetter::Typesetter(const lang::Theory& theory) : reading_(*theory.reading) {
  const Source source("", theory.text);
  for (const lang::Token& token : lang::tokenize_file(source)) {
    if (token.kind == lang::TokenKind::name) by_look_[name_in_latex(token.text)].insert(token.text);
  }
  for (const lang::Reading::Line& line : reading_.lines()) {
    if (line.kind != lang::Reading::Line::Kind::definition) continue;
    (line.head.find('(') != std::string::npos ? functions_ : values_).insert(line.name);
    if (is_set(*line.expression)) sets_.insert(line.name);
  }
  for (const lang::Parameter& each : theory.parameters) {
    values_.insert(each.name);
    if (each.set != nullptr) sets_.insert(each.name);
  }
}

std::vector<std::string> Typesetter::foreign_names() const {
  std::vector<std::string> names;
  for (const auto& [look, alike] : by_look_) {
    std::ranges::copy_if(alike, std::back_inserter(names), [&](const std::string& each) {
      return !values_.contains(each) && !functions_.contains(each);
    });
  }
  return names;
}

/// `x1` and `x_1` must not look alike.
std::string Typesetter::name(const std::string& text, bool is_function) const {
  const auto alike = by_look_.find(name_in_latex(text));
  return name_in_latex(text, is_function, alike != by_look_.end() && alike->second != lang::Names{text});
}

/// As a factor or a base, where a sum or a word of several letters needs brackets that the file has not.
std::string Typesetter::factor(const Syntax& written, bool is_base) const {
  const Syntax& syntax = reading_.chosen(written);
  const bool is_loose = syntax.kind == Form::word
                            ? is_base && syntax.text.size() != 1
                            : syntax.kind == Form::binding && (syntax.text == "sum" || syntax.text == "concat");
  return is_loose ? "(" + bare(syntax) + ")" : formula(syntax);
}

bool Typesetter::is_set(const Syntax& written) const {
  const Syntax& syntax = reading_.chosen(written);
  const auto has_set = [&] {
    return std::ranges::any_of(syntax.parts, [&](const Syntax& part) { return is_set(part); });
  };
  switch (syntax.kind) {
    case Form::name:
    case Form::call: {
      if (values_.contains(syntax.text) || functions_.contains(syntax.text)) return sets_.contains(syntax.text);
      const lang::Builtin* builtin = lang::find_builtin(syntax.text, syntax.parts.size());
      return builtin != nullptr && builtin->result == lang::Type::set;
    }
    case Form::member: return is_set(syntax.parts[1]);
    case Form::binding: return syntax.text == "for" || syntax.text == "where";
    case Form::chain:
      return syntax.operators[0] == ".." ||
             (std::string_view("| ∪ & \\ + - *").find(syntax.operators[0]) != std::string::npos && has_set());
    default:
      return syntax.kind == Form::listed || syntax.kind == Form::builder || syntax.kind == Form::naturals ||
             syntax.kind == Form::loops;
  }
}

std::string Typesetter::list(std::span<const Syntax> items) const {
  std::vector<std::string> texts;
  for (const Syntax& item : items) texts.push_back(formula(item));
  return fmt::format("{}", fmt::join(texts, ",\\allowbreak "));
}

std::string Typesetter::call(const Syntax& syntax) const {
  const std::string arguments = list(syntax.parts);
  if (const auto marked = between_marks(syntax.text, arguments); marked && !functions_.contains(syntax.text))
    return *marked;
  const std::string own = name(syntax.text, true);
  return (own.starts_with("\\mathop") ? "{" + own + "}" : own) + "(" + arguments + ")";
}

std::string Typesetter::chain(const Syntax& syntax) const {
  static const lang::Names tight{"^", " ", "*", "/", "//", "mod", "+", "-", "⊕"};
  const auto operand = [&](const Syntax& part) {
    return tight.contains(syntax.operators[0]) ? factor(part, syntax.operators[0] == "^") : formula(part);
  };
  const bool has_unions = reading_.has_unions(syntax).value_or(is_set(syntax));
  std::string text = operand(syntax.parts[0]);
  for (std::size_t i = 0; i < syntax.operators.size(); ++i) {
    const std::string& symbol = syntax.operators[i];
    const Syntax& next = syntax.parts[i + 1];
    if (symbol == "^") return "{" + text + "}^{" + (next.kind == Form::tuple ? formula(next) : bare(next)) + "}";
    const std::string right = operand(next);
    // A product needs no dot, unless a digit follows, or the factors would then bind more tightly than they do.
    const auto is_star = [](const std::string& each) { return each == "*"; };
    const bool needs_no_dot = symbol == "*" && std::ranges::all_of(syntax.operators, is_star) &&
                              right.find_first_of("0123456789-{") != 0 && !right.starts_with('(');
    const bool joins_words = symbol == " " && (right.starts_with("{\\mathtt") || right.starts_with("\\mathtt"));
    text += fmt::format(
        " {} {}", needs_no_dot || joins_words ? "\\," : symbol_in_latex(symbol == "|" && has_unions ? "∪" : symbol),
        right);
  }
  return syntax.kind == Form::congruence ? text + "\\pmod{" + formula(syntax.parts.back()) + "}" : text;
}

std::string Typesetter::binder(const Syntax& syntax) const {
  const std::vector<std::string>& symbols = syntax.operators;
  const bool is_between = symbols.size() > 1 && symbols[1] != "where";
  std::string text = name(syntax.text, false);
  if (is_between)
    text = fmt::format("{} {} {}", formula(syntax.parts[0]), symbol_in_latex(lang::reversed_order(symbols[0])), text);
  for (std::size_t i = is_between ? 1 : 0; i < symbols.size(); ++i)
    text += fmt::format(" {} {}", symbol_in_latex(symbols[i]), formula(syntax.parts[i]));
  return text;
}

std::string Typesetter::binding(const Syntax& syntax) const {
  const std::string variable = formula(syntax.parts[0]);
  const Syntax& inner = syntax.parts[1];
  const std::string body = formula(inner);
  if (syntax.text == "forall" || syntax.text == "exists") {
    const bool goes_on = inner.kind == Form::binding && inner.text == syntax.text && !inner.bracketed;
    return fmt::format("\\{} {}{} {}", syntax.text, variable, goes_on ? "\\;" : "\\colon\\allowbreak", body);
  }
  if (syntax.text == "where") return fmt::format("\\{{{} : {}\\}}", variable, body);
  if (syntax.text == "for") return fmt::format("\\{{{} : {}\\}}", body, variable);
  return fmt::format("\\{}_{{{}}} ({})", syntax.text == "sum" ? "sum" : "prod", variable, bare(inner));
}

std::string Typesetter::clauses(const Syntax& syntax) const {
  std::string text = formula(syntax.parts[0]);
  for (std::size_t i = 1; i < syntax.parts.size(); ++i) {
    const std::string& word = syntax.operators[i];
    const bool is_later_rule = word == "to" && syntax.operators[i - 1] == "to";
    text += (word == "for" && i > 1 ? ",\\ "
             : is_later_rule        ? ";\\allowbreak\\ \\to "
             : word == "to"         ? "\\to "
                                    : in_words(word)) +
            formula(syntax.parts[i]);
  }
  return text;
}

std::string Typesetter::game(const Syntax& syntax) const {
  const Syntax& rules = syntax.parts[0];
  std::string text = syntax.operators[0] == "octal"
                         ? "\\mathbf{" + boost::replace_all_copy(std::string(rules.span.text()), "·", ".") + "}"
                         : formula(rules);
  for (std::size_t i = 1; i < syntax.parts.size(); ++i)
    text += in_words(syntax.operators[i]) + formula(syntax.parts[i]);
  return syntax.text == "normal"
             ? text
             : text + (syntax.text == "misere" ? "\\mbox{, mis\\`ere}" : "\\mbox{, " + syntax.text + "}");
}

std::string Typesetter::bare(const Syntax& written) const {
  const Syntax& syntax = reading_.chosen(written);
  const std::vector<Syntax>& parts = syntax.parts;
  switch (syntax.kind) {
    case Form::number: return syntax.text;
    case Form::word: return word_in_latex(syntax.text);
    case Form::name: return name(syntax.text, !values_.contains(syntax.text));
    case Form::call: return call(syntax);
    case Form::member: return "{" + formula(parts[0]) + "}.{" + formula(parts[1]) + "}";
    case Form::chain:
    case Form::congruence: return chain(syntax);
    case Form::tuple: return "(" + list(parts) + ")";
    case Form::naturals: return "\\mathbf{N}";
    case Form::prefix:
      if (syntax.text == "-" || syntax.text == "not")
        return (syntax.text == "-" ? "-" : "\\mbox{not }") + formula(parts[0]);
      return between_marks(syntax.text, list(parts)).value_or(call(syntax));
    case Form::forever: return "{" + factor(parts[0], true) + "}^\\infty ";
    case Form::condition:
      return "\\mbox{if }" + formula(parts[0]) + in_words("then") + formula(parts[1]) +
             (parts.size() > 2 ? in_words("else") + formula(parts[2]) : "");
    case Form::move_list:
    case Form::listed: return parts.empty() ? "\\emptyset " : "\\{" + list(parts) + "\\}";
    case Form::builder: return "\\{" + formula(parts[0]) + " : " + list(std::span(parts).subspan(1)) + "\\}";
    case Form::binding: return binding(syntax);
    case Form::binder: return binder(syntax);
    case Form::tuple_binder: return formula(parts[0]) + "\\in " + formula(parts[1]);
    case Form::sum: return "[" + list(parts) + "]";
    case Form::loops: return syntax.operators[0] == "to" ? clauses(syntax) : "\\{" + clauses(syntax) + "\\}";
    case Form::rules: return clauses(syntax);
    case Form::game: return game(syntax);
    case Form::either: break;
  }
  return bare(syntax);
}

std::string Typesetter::formula(const Syntax& written) const {
  const Syntax& syntax = reading_.chosen(written);
  return syntax.bracketed && syntax.kind != Form::tuple ? "(" + bare(syntax) + ")" : bare(syntax);
}

std::string Typesetter::inline_formula(std::string_view text) const {
  using Role = lang::Parser::Role;
  const auto role_of = [&](const std::string& name) {
    const lang::Builtin* builtin = values_.contains(name) ? nullptr : lang::find_builtin(name, 1);
    if (functions_.contains(name) || (builtin != nullptr && !builtin->arguments.empty())) return Role::function;
    return sets_.contains(name) ? Role::set : Role::other;
  };
  try {
    const Source source("", text);
    lang::Parser parser(lang::tokenize_file(source), role_of);
    const Syntax syntax = parser.expression();
    parser.expect_line_end();
    return "$" + formula(syntax) + "$";
  } catch (const InputError&) {
    return "\\texttt{" + latex_text(text) + "}";
  }
}

}  // namespace nimprove::print
