#include "verify/picture/render.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "verify/files/checksum.hpp"
#include "verify/files/descriptors.hpp"
#include "verify/files/file_writer.hpp"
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

}  // namespace

FigureFormat format_of(const fs::path& path) {
  const std::string extension = boost::to_lower_copy(path.extension().string());
  return extension == ".png" ? FigureFormat::png : extension == ".pdf" ? FigureFormat::pdf : FigureFormat::svg;
}

void require_renderer(FigureFormat format) {
  if (format != FigureFormat::svg) renderer();
}

std::string render(const Svg& svg, FigureFormat format, const std::stop_token& stop) {
  if (format == FigureFormat::svg) return with_checksum(files::Syntax::xml, svg.element());
  const bool is_png = format == FigureFormat::png;
  files::hold_standard_descriptors();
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
  std::string bytes = files::contents_of(target);
  const bool is_whole = bytes.find(is_png ? "IEND" : "startxref") != std::string::npos;
  if (ending.exit_code != 0 || ending.signal != 0 || !is_whole)
    throw lang::InputError("rsvg-convert",
                           "it could not render the picture: " + ending.output.substr(0, ending.output.find('\n')));
  return with_checksum(is_png ? files::Syntax::png : files::Syntax::pdf, std::move(bytes));
}

}  // namespace nimprove::picture
