// The one rule for every output: it replaces an empty file, or one that we wrote and that is unchanged since. Anything
// else may be someone's work, and needs force.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace nimprove::files {

struct OutputFile {
  std::filesystem::path path;
  std::optional<std::string> bytes;  ///< With their checksum. Without any, the file is removed.
};

/// Every member throws InputError.
class FileWriter {
 public:
  /// `inputs` are the files that the command reads, or keeps its work in. `how_to_force` is for messages.
  FileWriter(std::vector<std::string> inputs, bool force, std::string how_to_force = "--force")
      : inputs_(std::move(inputs)), force_(force), how_to_force_(std::move(how_to_force)) {}

  /// Throws if the file would be refused, so that long work is not done in vain. It changes nothing.
  void check(const std::filesystem::path& path) const;

  /// Changes none of the files unless all can be written.
  void write(std::span<const OutputFile> files) const;
  void write(const std::filesystem::path& path, std::string bytes) const;

  [[nodiscard]] bool is_forced() const { return force_; }

 private:
  std::vector<std::string> inputs_;
  bool force_;
  std::string how_to_force_;
};

/// Whether two paths name one ordinary file, which need not exist yet.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

/// At most so many bytes of an ordinary file, from an offset on; or none if it cannot be read.
std::string contents_of(const std::filesystem::path& path, std::size_t from = 0, std::size_t most_bytes = SIZE_MAX);

}  // namespace nimprove::files
