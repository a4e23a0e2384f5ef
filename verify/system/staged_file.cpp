#include "verify/system/staged_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "verify/base/source.hpp"
#include "verify/system/descriptors.hpp"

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

}  // namespace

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

void require_access(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) cannot_write(path, EISDIR);
  const std::optional<fs::path> file = ordinary_file(path);
  if ((!file || fs::exists(path, error)) && access(path.c_str(), W_OK) != 0) cannot_write(path, errno);
  if (file && !is_empty_file(*file) && access(file->parent_path().c_str(), W_OK) != 0) cannot_write(path, errno);
}

StagedFile::StagedFile(fs::path path, std::string_view text)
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

StagedFile::~StagedFile() {
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void StagedFile::commit() {
  if (temporary_.empty()) return write_directly();
  if (rename(temporary_.c_str(), target_->c_str()) != 0) cannot_write(path_, errno);
  temporary_.clear();
}

void StagedFile::write_directly() const {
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

}  // namespace nimprove::files
