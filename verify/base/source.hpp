// Users' text, places in it, and errors that point at those places.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nimprove/control.hpp"

namespace nimprove {

inline constexpr std::size_t max_file_bytes = std::size_t{4} << 20;

/// Valid UTF-8 with "\n" line ends, whatever the bytes that it came from.
class Source {
 public:
  /// Takes UTF-8, or UTF-16 with a byte-order mark. A byte that is neither becomes U+FFFD.
  Source(std::string name, std::string_view bytes);
  /// Throws InputError if the file cannot be read or is larger than `most_bytes`.
  static Source read(const std::filesystem::path& path, std::size_t most_bytes = max_file_bytes);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  /// Counting from 1.
  [[nodiscard]] std::size_t line_of(std::size_t offset) const;

 private:
  static constexpr std::size_t block_size = 4096;

  std::string name_;
  std::string text_;
  std::vector<std::size_t> lines_{1};  // In which each block of the text begins.
};

/// Bytes `begin..end-1` of a source, which must outlive it.
struct Span {
  const Source* source = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view text() const { return source->text().substr(begin, end - begin); }
  /// The text on one line, without comments, and shortened if it is long: fit for a message.
  [[nodiscard]] std::string brief() const;
  /// "file:line:column".
  [[nodiscard]] std::string place() const;
  [[nodiscard]] Span through(const Span& last) const { return {source, begin, last.end}; }
};

/// An error or a warning, with its place. It does not refer to the source, so it may outlive that.
struct Diagnostic {
  Diagnostic(const Span& span, std::string_view why, std::string_view advice = {});
  /// For one about a file or a flag as a whole.
  Diagnostic(std::string_view whole, std::string_view why, std::string_view advice = {})
      : place(whole), cause(why), help(advice) {}

  /// The whole message, in the form of a compiler's.
  [[nodiscard]] std::string text(std::string_view severity = "warning") const;

  struct Location {
    std::size_t line, column;  ///< From 1. A column is a character.
    std::size_t begin, end;    ///< As in a Span.
  };

  std::optional<Location> location = std::nullopt;
  std::string place;
  std::string cause;
  std::string help;
  std::string excerpt;  ///< The line of the source, and a marker under it.
};

/// Bad input. `what()` is the whole message.
class InputError : public BadInput {
 public:
  template <class Place = Span>
  InputError(const Place& place, std::string_view cause, std::string_view help = {})
      : InputError(std::vector{Diagnostic(place, cause, help)}) {}
  /// One or more errors of one input, in order.
  explicit InputError(std::vector<Diagnostic> all);

  /// The first.
  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostics_->front(); }
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return *diagnostics_; }

 private:
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics_;
};

/// Decodes the character at `offset` of valid UTF-8, and moves past it.
char32_t next_character(std::string_view text, std::size_t& offset);

/// Replaces control characters, so that users' text cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace nimprove
