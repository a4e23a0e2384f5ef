#include "verify/base/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

namespace nimprove {
namespace {

namespace utf = boost::locale::utf;
constexpr char32_t replacement = U'\uFFFD';

void append(std::string& text, char32_t character) {
  utf::utf_traits<char>::encode(character, std::back_inserter(text));
}

template <class Unit>
std::string to_utf8(std::basic_string_view<Unit> units) {
  std::string text;
  char32_t previous = 0;
  for (auto at = units.begin(); at != units.end();) {
    const auto start = at;
    char32_t character = utf::utf_traits<Unit>::decode(at, units.end());
    if (character == utf::illegal || character == utf::incomplete) {
      character = replacement;
      at = start + 1;  // The next unit may be a line end.
    }
    const bool ends_line = character == '\r' || character == U'\u2028' || character == U'\u2029';
    if (character != U'\uFEFF' && !(character == '\n' && previous == '\r')) append(text, ends_line ? U'\n' : character);
    previous = character;
  }
  return text;
}

std::string decode(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  if (!little_endian && !bytes.starts_with("\xFE\xFF")) return to_utf8(bytes);
  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units.push_back(static_cast<char16_t>(little_endian ? second << 8 | first : first << 8 | second));
  }
  return to_utf8(std::u16string_view(units));
}

bool starts_character(char byte) { return !utf::utf_traits<char>::is_trail(byte); }

std::size_t characters_in(std::string_view text) {
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), starts_character));
}

/// The start of the character that holds the byte at `offset`.
std::size_t character_start(std::string_view text, std::size_t offset) {
  while (offset < text.size() && !starts_character(text[offset])) --offset;
  return offset;
}

std::size_t line_start(std::string_view text, std::size_t offset) { return text.substr(0, offset).rfind('\n') + 1; }

std::size_t column_of(const Span& span) {
  const std::string_view before = span.source->text().substr(0, span.begin);
  return characters_in(before.substr(line_start(before, span.begin))) + 1;
}

std::string text_of(const std::vector<Diagnostic>& errors) {
  std::string text;
  for (const Diagnostic& each : errors) text += (text.empty() ? "" : "\n") + each.text("error");
  return text;
}

/// The line that holds the span, and a marker under it.
std::string excerpt_of(const Span& span) {
  constexpr std::size_t margin = 100;  // Bytes of a long line that are shown on each side.
  const std::string_view text = span.source->text();
  const std::size_t line_end = std::min(text.find('\n', span.begin), text.size());
  const std::size_t first =
      character_start(text, std::max(line_start(text, span.begin), span.begin - std::min(span.begin, margin)));
  const std::size_t last = character_start(text, std::min(line_end, span.begin + margin));
  const std::size_t width = characters_in(text.substr(span.begin, std::clamp(span.end, span.begin, last) - span.begin));
  return fmt::format("\n  {}\n  {}^{}", printable(text.substr(first, last - first)),
                     std::string(characters_in(text.substr(first, span.begin - first)), ' '),
                     std::string(std::max<std::size_t>(width, 1) - 1, '~'));
}

}  // namespace

Source::Source(std::string name, std::string_view bytes) : name_(std::move(name)), text_(decode(bytes)) {
  for (std::size_t end = block_size; end <= text_.size(); end += block_size)
    lines_.push_back(line_of(end - 1) + (text_[end - 1] == '\n' ? 1 : 0));
}

std::size_t Source::line_of(std::size_t offset) const {
  return lines_[offset / block_size] + static_cast<std::size_t>(std::ranges::count(
                                           text().substr(offset - offset % block_size, offset % block_size), '\n'));
}

Source Source::read(const std::filesystem::path& path, std::size_t most_bytes) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw InputError(path.string(), "this is a folder, not a file");
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::string block(std::size_t{1} << 16, '\0'); file && bytes.size() <= most_bytes;) {
    file.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block, 0, static_cast<std::size_t>(file.gcount()));
  }
  if (bytes.size() > most_bytes)
    throw InputError(path.string(), fmt::format("the file is larger than the limit of {} MiB", most_bytes >> 20));
  if (!file.eof()) throw InputError(path.string(), "cannot read the file: " + std::generic_category().message(errno));
  return {path.string(), bytes};
}

std::string Span::brief() const {
  constexpr std::size_t most_bytes = 100;
  std::string line;
  bool in_comment = false;
  for (const char byte : text()) {
    in_comment = byte == '#' || (in_comment && byte != '\n');
    if (in_comment) continue;
    if (line.size() >= most_bytes && starts_character(byte)) return printable(line) + "...";
    const bool blank = byte == ' ' || byte == '\n' || byte == '\t';
    if (!blank || !line.ends_with(' ')) line += blank ? ' ' : byte;
  }
  return printable(line);
}

std::string Span::place() const {
  return fmt::format("{}:{}:{}", source->name(), source->line_of(begin), column_of(*this));
}

Diagnostic::Diagnostic(const Span& span, std::string_view why, std::string_view advice)
    : location({span.source->line_of(span.begin), column_of(span), span.begin, span.end}),
      place(span.place()),
      cause(why),
      help(advice),
      excerpt(excerpt_of(span)) {}

InputError::InputError(std::vector<Diagnostic> all)
    : BadInput(text_of(all)), diagnostics_(std::make_shared<const std::vector<Diagnostic>>(std::move(all))) {}

std::string Diagnostic::text(std::string_view severity) const {
  return fmt::format("{}: {}: {}{}{}{}", printable(place), severity, printable(cause), excerpt,
                     help.empty() ? "" : "\n  help: ", printable(help));
}

char32_t next_character(std::string_view text, std::size_t& offset) {
  const auto* at = text.begin() + offset;
  const char32_t character = utf::utf_traits<char>::decode_valid(at);
  offset = static_cast<std::size_t>(at - text.begin());
  return character;
}

std::string printable(std::string_view text) {
  const std::string valid = to_utf8(text);
  std::string shown;
  for (std::size_t offset = 0; offset < valid.size();) {
    const char32_t character = next_character(valid, offset);
    const bool control = character < ' ' || (character >= 0x7F && character < 0xA0);
    append(shown, character == '\t' || character == '\n' ? U' ' : control ? replacement : character);
  }
  return shown;
}

}  // namespace nimprove
