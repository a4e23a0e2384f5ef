// The one way in which we write a file: to a temporary one beside it, which is then renamed. A full disk or
// a crash leaves the earlier file as it was.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace nimprove::files {

/// The ordinary file that the path leads to, or would create. Empty for a device, a pipe or a descriptor such as
/// /dev/stdout.
std::optional<std::filesystem::path> ordinary_file(const std::filesystem::path& path);

/// Throws InputError if the file evidently cannot be written.
void require_access(const std::filesystem::path& path);

/// Every member throws InputError.
class StagedFile {
 public:
  /// Writes the temporary file. The text must outlive this. It gets the permissions of the file that it replaces.
  StagedFile(std::filesystem::path path, std::string_view text);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile();

  /// Puts it in its place. A device or an empty file, which has nothing to lose and may be open in the caller, is
  /// written directly.
  void commit();

 private:
  void write_directly() const;

  std::filesystem::path path_;
  std::string_view text_;
  std::optional<std::filesystem::path> target_;
  std::filesystem::path temporary_;
};

}  // namespace nimprove::files
