#include "verify/system/checksum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>

#include "verify/base/source.hpp"

namespace nimprove::files {
namespace {

std::uint32_t crc_of(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

std::string png_comment(std::string_view text) {
  const std::string chunk = fmt::format("tEXtComment{}{}", '\0', text);
  return big_endian(chunk.size() - 4) + chunk + big_endian(crc_of(chunk));
}

/// Its length does not depend on the checksum.
std::string comment(Syntax syntax, std::uint32_t checksum) {
  // A comment in XML cannot hold two dashes.
  const std::string text = fmt::format("Checksum {:08x}{}{}.", checksum, checksum_notice,
                                       syntax == Syntax::xml ? "by force" : "with --force");
  switch (syntax) {
    case Syntax::png: return png_comment(text);
    case Syntax::pdf: return "% " + text + "\n";
    case Syntax::theorems: return "# " + text + "\n";
    case Syntax::lean: return "-- " + text + "\n";
    case Syntax::smt2: return "; " + text + "\n";
    case Syntax::xml:
    case Syntax::markdown: break;
  }
  return "<!-- " + text + " -->\n";
}

bool is_text(Syntax syntax) { return syntax != Syntax::png && syntax != Syntax::pdf; }

/// Where the comment goes. Nothing in a PNG or a PDF counts on the position of what follows that place.
std::size_t place_in(Syntax syntax, std::string_view bytes) {
  if (is_text(syntax)) return bytes.find('\n') + 1;
  return bytes.rfind(syntax == Syntax::png ? big_endian(0) + "IEND" : "startxref");
}

bool fits_in(Syntax syntax, std::string_view bytes) {
  const std::size_t length = comment(syntax, 0).size();
  const std::size_t start = place_in(syntax, bytes) - (is_text(syntax) ? 0 : length);
  if (start > bytes.size()) return false;
  return bytes.substr(start, length) == comment(syntax, crc_of(std::string(bytes).erase(start, length)));
}

}  // namespace

std::string with_checksum(Syntax syntax, std::string bytes) {
  const std::uint32_t checksum = is_text(syntax) ? crc_of(Source("", bytes).text()) : crc_of(bytes);
  bytes.insert(place_in(syntax, bytes), comment(syntax, checksum));
  return bytes;
}

bool checksum_fits(std::string_view bytes) {
  using enum Syntax;
  const Source text("", bytes);
  return std::ranges::any_of(std::array{xml, png, pdf, theorems, lean, smt2, markdown},
                             [&](Syntax syntax) { return fits_in(syntax, is_text(syntax) ? text.text() : bytes); });
}

}  // namespace nimprove::files
