// Turns a drawing into the bytes of a file.
#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "verify/show/picture/pictures.hpp"
#include "verify/system/child_process.hpp"
#include "verify/system/files.hpp"

namespace nimprove::picture {
namespace {

namespace fs = std::filesystem;

/// A PNG has so many pixels for each unit of the drawing, which is enough for print.
constexpr int zoom = 2;

/// What it printed. Throws InputError unless it succeeds.
std::string output_of(const std::string& program, std::string_view package, std::vector<std::string> arguments,
                      const std::stop_token& stop) {
  const auto found = process::find_program(program);
  if (!found) {
    throw InputError(program, "PNG and PDF need this program, and it is not on the PATH",
                     fmt::format("install it (on Debian, the package {}), or write an SVG file", package));
  }
  process::ChildResult result = process::run_child(*found, std::move(arguments), stop);
  if (!result.succeeded()) throw InputError(program, fmt::format("it {}: {}", result.ending(), result.first_line()));
  return std::move(result.output);
}

std::string run_renderer(std::vector<std::string> arguments, const std::stop_token& stop) {
  return output_of("rsvg-convert", "librsvg2-bin", std::move(arguments), stop);
}

/// For a character that no font has, the renderer draws a box and does not complain.
void require_fonts(const std::string& text, const std::stop_token& stop) {
  std::map<char32_t, std::string> missing;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const char32_t character = next_character(text, end);
    if (character > ' ') missing.emplace(character, text.substr(start, end - start));
  }
  // Each font's characters come as hexadecimal ranges, such as "20-7e a0-137 18e".
  std::istringstream ranges(output_of("fc-list", "fontconfig", {"--format", "%{charset} ", ":scalable=true"}, stop));
  for (std::string range; ranges >> range;) {
    if (range.find_first_not_of("0123456789abcdef-") != std::string::npos) continue;  // It is part of a warning.
    const auto number_at = [&](std::size_t at) { return static_cast<char32_t>(std::strtoul(&range[at], nullptr, 16)); };
    const char32_t first = number_at(0);
    missing.erase(missing.lower_bound(first), missing.upper_bound(std::max(first, number_at(range.find('-') + 1))));
  }
  if (missing.empty()) return;
  throw InputError(
      "rsvg-convert", fmt::format("no font is installed that has the character '{}'", missing.begin()->second),
      missing.begin()->first < 0x80 ? "install a font (on Debian, the package fonts-dejavu-core), or write an SVG file"
                                    : "install such a font, change the text, or write an SVG file");
}

fs::path new_temporary_folder() {
  std::error_code error;
  std::string name = fs::temp_directory_path(error) / "nimprove-XXXXXX";
  if (error || mkdtemp(name.data()) == nullptr)
    throw InputError("TMPDIR", "cannot make a temporary folder: " + (error ? error.message() : std::strerror(errno)));
  return fs::absolute(name);
}

}  // namespace

FigureFormat format_of(const fs::path& path) {
  const std::string extension = boost::to_lower_copy(path.extension().string());
  return extension == ".png" ? FigureFormat::png : extension == ".pdf" ? FigureFormat::pdf : FigureFormat::svg;
}

void require_renderer(FigureFormat format, const std::stop_token& stop) {
  if (format == FigureFormat::svg) return;
  run_renderer({"--version"}, stop);
  require_fonts("0123456789", stop);
}

std::string render(const Svg& svg, FigureFormat format, const std::stop_token& stop) {
  if (format == FigureFormat::svg) return with_checksum(files::Syntax::xml, svg.element());
  const bool is_png = format == FigureFormat::png;
  files::hold_standard_descriptors();
  const fs::path folder = new_temporary_folder();
  std::error_code ignored;
  const std::shared_ptr<void> removal(nullptr, [&](void*) { fs::remove_all(folder, ignored); });  // On any return.
  const fs::path source = folder / "drawing.svg";
  const fs::path target = folder / "rendered";
  if (!(std::ofstream(source, std::ios::binary) << svg.element(zoom) << std::flush))
    throw InputError(source.string(), "cannot write this temporary file");
  run_renderer({"--unlimited", is_png ? "--format=png" : "--format=pdf", fmt::format("--zoom={}", is_png ? zoom : 1),
                "--output", target, source},
               stop);
  require_fonts(printable(svg.lettering()), stop);
  std::string bytes = files::contents_of(target);
  if (bytes.rfind(is_png ? std::string("\0\0\0\0IEND", 8) : "startxref") == std::string::npos)
    throw InputError("rsvg-convert", "it did not write a whole picture");
  return with_checksum(is_png ? files::Syntax::png : files::Syntax::pdf, std::move(bytes));
}

}  // namespace nimprove::picture
