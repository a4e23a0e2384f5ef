#include "verify/system/file_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <fstream>

#include "verify/base/source.hpp"
#include "verify/system/checksum.hpp"
#include "verify/system/staged_file.hpp"

namespace nimprove::files {

namespace fs = std::filesystem;

namespace {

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

}  // namespace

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

}  // namespace nimprove::files
