#include "cli/markup.hpp"

#include "verify/lang/source.hpp"

namespace nimprove::cli {

std::string xml_text(std::string_view text) {
  const lang::Source valid("", " " + std::string(text));  // The space keeps a byte-order mark from counting.
  std::string escaped;
  for (std::size_t next = 1; next < valid.text().size();) {
    const std::size_t start = next;
    const char32_t c = lang::next_character(valid.text(), next);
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

}  // namespace nimprove::cli
