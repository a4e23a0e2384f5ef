#include "verify/show/text/markup.hpp"

#include <map>

#include "verify/lang/syntax/lexer.hpp"

namespace nimprove::print {
namespace {

/// One character that is not plain in LaTeX. The lexer knows the ASCII spelling of those outside ASCII.
std::string latex_character(const std::string& character) {
  static const std::map<std::string, std::string> known{{"\\", "$\\backslash$"},
                                                        {"^", "\\^{}"},
                                                        {"~", "\\~{}"},
                                                        {"<", "$<$"},
                                                        {">", "$>$"},
                                                        {"|", "$|$"},
                                                        {"-", "$-$"},
                                                        {"\"", "\\texttt{\"}"},
                                                        {"*", "$*$"},
                                                        {"[", "{[}"},
                                                        {"⌊", "$\\lfloor$"},
                                                        {"⌋", "$\\rfloor$"},
                                                        {"⌈", "$\\lceil$"},
                                                        {"⌉", "$\\rceil$"},
                                                        {"∅", "$\\emptyset$"},
                                                        {"⊆", "$\\subseteq$"},
                                                        {"⊇", "$\\supseteq$"},
                                                        {"∪", "$\\cup$"},
                                                        {"∣", "$\\mid$"},
                                                        {"≡", "$\\equiv$"},
                                                        {"⊕", "$\\oplus$"},
                                                        {"√", "$\\surd$"},
                                                        {"ℕ", "$\\mathbf{N}$"},
                                                        {"≤", "$\\le$"},
                                                        {"≥", "$\\ge$"},
                                                        {"≠", "$\\ne$"}};
  if (const auto found = known.find(character); found != known.end()) return found->second;
  if (character.size() == 1) return (character.find_first_of("#$%&_{}") == 0 ? "\\" : "") + character;
  try {
    const Source source("", character);
    std::string spelt;
    for (const lang::Token& token : lang::tokenize_flag(source)) {
      const bool greek = token.kind == lang::TokenKind::name && token.text.size() > 1 && token.text[0] >= 'a' &&
                         token.text != "omicron";
      spelt += greek                                    ? "$\\" + token.text + "$"
               : token.kind == lang::TokenKind::keyword ? " " + token.text + " "
                                                        : latex_text(token.text);
    }
    return spelt.empty() ? " " : spelt;
  } catch (const InputError&) {
    return "?";
  }
}

}  // namespace

std::string latex_text(std::string_view text) {
  const std::string valid = printable(text);
  std::string escaped;
  for (std::size_t next = 0; next < valid.size();) {
    const std::size_t start = next;
    next_character(valid, next);
    escaped += latex_character(valid.substr(start, next - start));
  }
  return escaped;
}

std::string xml_text(std::string_view text) {
  const Source valid("", " " + std::string(text));  // The space keeps a byte-order mark from counting.
  std::string escaped;
  for (std::size_t next = 1; next < valid.text().size();) {
    const std::size_t start = next;
    const char32_t c = next_character(valid.text(), next);
    const bool forbidden = (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF;
    escaped += c == '&'    ? "&amp;"
               : c == '<'  ? "&lt;"
               : c == '>'  ? "&gt;"
               : c == '"'  ? "&quot;"
               : forbidden ? "\uFFFD"
                           : valid.text().substr(start, next - start);
  }
  return escaped;
}

std::string csv_text(std::string_view text) {
  std::string field = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field.find_first_of(",;\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace nimprove::print
