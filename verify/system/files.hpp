// The one way to write a file, with the checksum by which we know our own.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nimprove::files {

/// Call this before a file is opened for writing. After `>&-`, that file would get the number of standard output, and
/// with it all that is printed. So each closed standard descriptor is taken by one to which every write fails.
/// Throws InputError.
void hold_standard_descriptors();

/// Writes all of the text. Returns 0, or the number of the error.
int write_all(int descriptor, std::string_view text);

// Each file that we write holds a checksum of the rest of it, in a comment of its format:
//
//   -- Checksum 3cbe14f6. If this file is edited, nimprove replaces it only with --force.
//
// If that still fits, the file is our own and unchanged, so to replace it loses nobody's work.

/// `xml` is also for SVG and HTML.
enum class Syntax { xml, png, pdf, theorems, lean, smt2, markdown, latex };

/// These words stand near the start or the end of each file that has a checksum.
inline constexpr std::string_view checksum_notice = ". If this file is edited, nimprove replaces it only ";

/// In a text it is the second line. A PNG or a PDF must be whole.
std::string with_checksum(Syntax syntax, std::string bytes);

/// In any syntax. Line ends and a byte-order mark are no edits of a text: git and editors change them unasked.
bool checksum_fits(std::string_view bytes);

// The one rule for every output: it replaces an empty file, or one that we wrote and that is unchanged since. Anything
// else may be someone's work, and needs force.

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
