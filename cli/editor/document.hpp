// One version of a file that an editor has open: its text, what could be read of it, and places in it.
#pragma once

#include "verify/lang/syntax/reading.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::editor {

/// As the protocol counts: from 0, and within a line in units of UTF-16.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
  friend auto operator<=>(const Position&, const Position&) = default;
};

struct Extent {
  Position start, end;
};

struct Completion {
  /// The protocol's numbers.
  enum class Kind { letter = 1, function = 3, variable = 6, keyword = 14, constant = 21 };

  std::string label;
  Kind kind;
  std::string detail = {};
  std::string typed = label;  ///< What the user types to get it.
};

class Document {
 public:
  /// The text is valid UTF-8.
  Document(const std::string& name, std::string_view text);

  [[nodiscard]] const lang::Theory& theory() const { return draft_.theory; }
  [[nodiscard]] const std::vector<Diagnostic>& errors() const { return draft_.errors; }

  /// Of bytes of the text as it was read, which has plain line ends and no byte-order mark.
  [[nodiscard]] Extent extent_of(std::size_t begin, std::size_t end) const {
    return {positions_.at(begin), positions_.at(end)};
  }
  /// The keyword and the name of a statement.
  [[nodiscard]] Extent heading_of(const lang::Statement& statement) const;

  /// Where the name at this place is declared or bound.
  [[nodiscard]] std::optional<Extent> definition_at(Position place) const;
  [[nodiscard]] const lang::Statement* statement_at(Position place) const;
  /// How the name at this place, or else its line, was read. Empty if there is nothing there.
  [[nodiscard]] std::string reading_at(Position place) const;
  /// What may replace the word that ends at this place, and where that word begins.
  [[nodiscard]] std::pair<std::vector<Completion>, Position> completions_at(Position place) const;

 private:
  [[nodiscard]] std::size_t offset_of(Position place) const;
  [[nodiscard]] std::span<const lang::Reading::Line> lines() const;
  [[nodiscard]] const lang::Reading::Use* use_at(Position place) const;

  lang::Draft draft_;
  std::vector<Position> positions_;  // For each byte, and for the end.
};

}  // namespace nimprove::editor
