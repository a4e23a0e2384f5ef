// The kinds of file that the program writes, and how to tell whether a file on the disk is one of them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace nimprove::cli {

struct FileKind {
  std::string_view noun;  ///< Such as "a picture".
  std::string_view mark;  ///< Every release writes this near the start.
  /// For a page or a picture: the XML element that any file of this format starts with.
  std::string_view root = {};
  /// For a proof or a theorem file, which people add to: the ends of a comment. Its second line is one that holds a
  /// checksum of the rest.
  std::string_view comment_start = {};
  std::string_view comment_end = {};
  /// For a PNG or a PDF: the bytes that any such file starts with. Its mark is near the end.
  std::string_view signature = {};
};

extern const FileKind picture_file;
extern const FileKind png_file;
extern const FileKind pdf_file;
extern const FileKind report_file;
extern const FileKind junit_file;
extern const FileKind theorem_file;
extern const FileKind lean_file;
extern const FileKind smt2_file;
extern const FileKind index_file;

/// The text as it is written to the disk: with its checksum, if the kind has one.
std::string with_checksum(const FileKind& kind, std::string text);

enum class Origin {
  nothing,    ///< There is no file, an empty one or a device.
  ours,       ///< The program wrote it. If it has a checksum, that still fits.
  uncertain,  ///< It has the right format, but nothing shows that it is our own untouched output.
  edited,     ///< Its checksum does not fit.
  store,
  foreign,
};

Origin origin_of(const std::filesystem::path& path, const FileKind& kind);

/// At most so many bytes of a file, or none if it cannot be read.
std::string contents_of(const std::filesystem::path& path, std::size_t most_bytes = SIZE_MAX);

}  // namespace nimprove::cli
