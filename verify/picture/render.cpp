#include "verify/picture/render.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/crc.hpp>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>

#include "verify/lang/source.hpp"
#include "verify/process/child_process.hpp"

namespace nimprove::picture {
namespace {

namespace fs = std::filesystem;

/// A PNG has so many pixels for each unit of the drawing, which is enough for print.
constexpr int zoom = 2;

fs::path renderer() {
  const auto found = process::find_program("rsvg-convert");
  if (!found) {
    throw lang::InputError("rsvg-convert", "PNG and PDF need this program, and it is not on the PATH",
                           "install it (on Debian, the package librsvg2-bin), or write an SVG file");
  }
  return *found;
}

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::error_code error;
    std::string name = fs::temp_directory_path(error) / "nimprove-XXXXXX";
    if (error || mkdtemp(name.data()) == nullptr)
      throw lang::InputError("TMPDIR",
                             "cannot make a temporary folder: " + (error ? error.message() : std::strerror(errno)));
    path_ = fs::absolute(name);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
          static_cast<char>(number)};
}

/// A chunk of a PNG that holds a comment.
std::string comment_chunk(std::string_view comment) {
  const std::string chunk = fmt::format("tEXtComment{}{}", '\0', comment);
  boost::crc_32_type crc;
  crc.process_bytes(chunk.data(), chunk.size());
  return big_endian(chunk.size() - 4) + chunk + big_endian(crc.checksum());
}

}  // namespace

FigureFormat format_of(const fs::path& path) {
  const std::string extension = boost::to_lower_copy(path.extension().string());
  return extension == ".png" ? FigureFormat::png : extension == ".pdf" ? FigureFormat::pdf : FigureFormat::svg;
}

void require_renderer(FigureFormat format) {
  if (format != FigureFormat::svg) renderer();
}

std::string render(const Svg& svg, FigureFormat format, const std::stop_token& stop) {
  if (format == FigureFormat::svg) return svg.element();
  const bool is_png = format == FigureFormat::png;
  const TemporaryFolder folder;
  const fs::path source = folder.path() / "drawing.svg";
  const fs::path target = folder.path() / "rendered";
  if (!(std::ofstream(source, std::ios::binary) << svg.element(zoom) << std::flush))
    throw lang::InputError(source.string(), "cannot write this temporary file");
  const process::ChildResult ending =
      process::run_child(renderer(),
                         {"--unlimited", is_png ? "--format=png" : "--format=pdf",
                          fmt::format("--zoom={}", is_png ? zoom : 1), "--output", target, source},
                         stop);
  std::ostringstream contents;
  contents << std::ifstream(target, std::ios::binary).rdbuf();
  std::string bytes = std::move(contents).str();
  // Nothing in either format counts on the place of what follows this.
  const std::size_t end = bytes.rfind(is_png ? big_endian(0) + "IEND" : "startxref");
  if (ending.exit_code != 0 || ending.signal != 0 || end == std::string::npos)
    throw lang::InputError("rsvg-convert",
                           "it could not render the picture: " + ending.output.substr(0, ending.output.find('\n')));
  return bytes.insert(end, is_png ? comment_chunk(rendered_mark) : fmt::format("% {}\n", rendered_mark));
}

}  // namespace nimprove::picture
