// Writes files whole or not at all, and never over someone's work.
#include "verify/system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <deque>
#include <fstream>
#include <random>
#include <system_error>

#include "verify/base/source.hpp"

namespace nimprove::files {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& path, int cause) {
  throw InputError(path.string(), "cannot write: " + std::generic_category().message(cause));
}

bool is_empty_file(const fs::path& path) {
  std::error_code error;
  return fs::file_size(path, error) == 0;
}

/// The ordinary file that the path leads to, or would create. Empty for a device, a pipe or a descriptor such as
/// /dev/stdout.
std::optional<fs::path> ordinary_file(const fs::path& path) {
  constexpr int most_links = 40;
  std::error_code error;
  fs::path file = fs::absolute(path, error);
  for (int links = 0; links < most_links; ++links) {
    file = fs::weakly_canonical(file.parent_path(), error) / file.filename();
    if (file.string().starts_with("/proc/")) return std::nullopt;  // /dev/stdout and /dev/fd/3 lead here.
    if (!fs::is_symlink(file, error))
      return fs::exists(file, error) && !fs::is_regular_file(file, error) ? std::nullopt : std::optional(file);
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  cannot_write(path, ELOOP);
}

/// Throws InputError if the file evidently cannot be written.
void require_access(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) cannot_write(path, EISDIR);
  const std::optional<fs::path> file = ordinary_file(path);
  if ((!file || fs::exists(path, error)) && access(path.c_str(), W_OK) != 0) cannot_write(path, errno);
  if (file && !is_empty_file(*file) && access(file->parent_path().c_str(), W_OK) != 0) cannot_write(path, errno);
}

/// A file is written to a temporary one beside it, which is then renamed. So a full disk or a crash leaves the earlier
/// file as it was.
class StagedFile {
 public:
  /// Writes the temporary file. The text must outlive this. It gets the permissions of the file that it replaces.
  StagedFile(fs::path path, std::string_view text)
      : path_(std::move(path)), text_(text), target_(ordinary_file(path_)) {
    hold_standard_descriptors();
    if (!target_ || is_empty_file(*target_)) return;
    const fs::path temporary =
        target_->parent_path() / fmt::format(".nimprove-{}-{:08x}", getpid(), std::random_device()());
    const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) cannot_write(path_, errno);
    if (struct stat earlier{}; stat(target_->c_str(), &earlier) == 0) fchmod(descriptor, earlier.st_mode & 0777);
    int cause = write_all(descriptor, text);
    if (cause == 0 && fsync(descriptor) != 0 && errno != EINVAL) cause = errno;
    if (close(descriptor) != 0 && cause == 0) cause = errno;
    if (cause != 0) {
      unlink(temporary.c_str());
      cannot_write(path_, cause);
    }
    temporary_ = temporary;
  }

  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  ~StagedFile() {
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  /// Puts it in its place. A device or an empty file, which has nothing to lose and may be open in the caller, is
  /// written directly.
  void commit() {
    if (!temporary_.empty()) {
      if (rename(temporary_.c_str(), target_->c_str()) != 0) cannot_write(path_, errno);
      return temporary_.clear();
    }
    // Standard output is not opened again, since the two would then write over each other.
    const int descriptor =
        path_ == "/dev/stdout" ? dup(STDOUT_FILENO) : open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0) cannot_write(path_, errno);
    int cause = write_all(descriptor, text_);
    if (close(descriptor) != 0 && cause == 0) cause = errno;
    if (cause == 0) return;
    if (std::error_code ignored; target_) fs::resize_file(*target_, 0, ignored);
    cannot_write(path_, cause);
  }

 private:
  fs::path path_;
  std::string_view text_;
  std::optional<fs::path> target_;
  fs::path temporary_;
};

/// It is 0 for anything but an ordinary file.
std::size_t size_of(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  return error ? 0 : size;
}

/// Empty if the file may be replaced.
std::string objection_to_replacing(const fs::path& path) {
  const std::size_t size = size_of(path);
  if (size == 0 || !ordinary_file(path)) return "";
  // Someone else's file may be vast, so at first only its ends are read.
  const std::size_t end = std::min<std::size_t>(size, 1 << 20);
  if ((contents_of(path, 0, end) + contents_of(path, size - end)).find(checksum_notice) == std::string::npos)
    return "this file has no checksum to show that nimprove wrote it, and would be overwritten";
  if (checksum_fits(contents_of(path))) return "";
  return "this file has been edited since nimprove wrote it, and the changes would be lost";
}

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
    case Syntax::latex:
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

void hold_standard_descriptors() {
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) >= 0) continue;
    // `open` takes the least free number. A folder cannot be written even if it is opened again, as /dev/stderr.
    if (open(standard == STDIN_FILENO ? "/dev/null" : "/", O_RDONLY | O_CLOEXEC) < 0)
      throw InputError("nimprove", "a standard stream is closed: " + std::generic_category().message(errno));
  }
}

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

std::string contents_of(const fs::path& path, std::size_t from, std::size_t most_bytes) {
  std::string bytes(std::min(std::max(size_of(path), from) - from, most_bytes), '\0');
  if (bytes.empty()) return bytes;
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(from)).read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return bytes;
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code error;
  const std::optional<fs::path> file = first.empty() || second.empty() ? std::nullopt : ordinary_file(first);
  return file && (file == ordinary_file(second) || fs::equivalent(first, second, error));
}

void FileWriter::check(const fs::path& path) const {
  require_access(path);
  if (force_) return;
  const std::string cause =
      std::ranges::any_of(inputs_, [&](const std::string& input) { return is_same_file(input, path); })
          ? "this file is an input, and would be overwritten"
          : objection_to_replacing(path);
  if (cause.empty()) return;
  throw InputError(path.string(), cause,
                   fmt::format("it is left as it is; name another, or add {} to replace it", how_to_force_));
}

void FileWriter::write(std::span<const OutputFile> files) const {
  std::deque<StagedFile> staged;
  for (const OutputFile& file : files) {
    check(file.path);  // It may have changed during the work.
    if (file.bytes) staged.emplace_back(file.path, *file.bytes);
  }
  for (StagedFile& file : staged) file.commit();
  for (const OutputFile& file : files) {
    if (std::error_code error; !file.bytes && !fs::remove(file.path, error) && error)
      throw InputError(file.path.string(), "cannot remove this file: " + error.message());
  }
}

void FileWriter::write(const fs::path& path, std::string bytes) const {
  const OutputFile file{path, std::move(bytes)};
  write(std::span(&file, 1));
}

std::string with_checksum(Syntax syntax, std::string bytes) {
  const std::uint32_t checksum = is_text(syntax) ? crc_of(Source("", bytes).text()) : crc_of(bytes);
  bytes.insert(place_in(syntax, bytes), comment(syntax, checksum));
  return bytes;
}

bool checksum_fits(std::string_view bytes) {
  using enum Syntax;
  const Source text("", bytes);
  return std::ranges::any_of(std::array{xml, png, pdf, theorems, lean, smt2, markdown, latex},
                             [&](Syntax syntax) { return fits_in(syntax, is_text(syntax) ? text.text() : bytes); });
}

}  // namespace nimprove::files
