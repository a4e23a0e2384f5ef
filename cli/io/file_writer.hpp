// Writes the files that a command was asked for, and never destroys one that could not be made again.
#pragma once

#include <span>
#include <vector>

#include "cli/io/console.hpp"
#include "cli/io/file_kind.hpp"

namespace nimprove::cli {

struct OutputFile {
  std::filesystem::path path;
  const FileKind* kind;
  std::optional<std::string> text;  ///< Without one, the file is removed.
  bool keeps_copy = false;          ///< Of the file that is there now, even if it is our own.
};

/// Every member throws InputError.
class FileWriter {
 public:
  /// `inputs` are the files that the command reads, or keeps its work in. With `force`, any file is replaced.
  FileWriter(std::vector<std::string> inputs, bool force, Console& console)
      : inputs_(std::move(inputs)), force_(force), console_(console) {}

  /// Throws if the file would be refused, so that long work is not done in vain. It changes nothing.
  void check(const std::filesystem::path& path, const FileKind& kind) const;

  /// Changes none of the files unless all can be written. Of one that may hold someone's work, a copy is kept.
  void write(std::span<const OutputFile> files) const;
  void write(const std::filesystem::path& path, const FileKind& kind, std::string text) const;

  [[nodiscard]] bool is_forced() const { return force_; }

 private:
  void keep_copy(const OutputFile& file) const;

  std::vector<std::string> inputs_;
  bool force_;
  Console& console_;
};

/// Whether two paths name one ordinary file, which need not exist yet.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace nimprove::cli
