// What all readers of terms share: cells, which are places in a file, in rows; and the number that a cell holds.
#pragma once

#include <deque>
#include <optional>

#include "verify/base/number.hpp"
#include "verify/base/source.hpp"

namespace nimprove::terms {

/// Bytes of a source. A file may have tens of millions of cells, so this is smaller than a Span.
struct Cell {
  explicit Cell(const Span& span)
      : begin(static_cast<std::uint32_t>(span.begin)), end(static_cast<std::uint32_t>(span.end)) {}

  std::uint32_t begin;
  std::uint32_t end;
};

/// No row is empty.
struct Grid {
  const Source* source = nullptr;
  std::deque<Cell> cells = {};
  std::deque<std::uint32_t> row_starts = {};  ///< Positions in `cells`.

  void add(const Span& cell, bool starts_row);

  [[nodiscard]] std::size_t rows() const { return row_starts.size(); }
  [[nodiscard]] std::size_t width(std::size_t row) const {
    return (row + 1 < rows() ? row_starts[row + 1] : cells.size()) - row_starts[row];
  }
  [[nodiscard]] Span cell(std::size_t position) const { return {source, cells[position].begin, cells[position].end}; }
  [[nodiscard]] Span at(std::size_t row, std::size_t column) const { return cell(row_starts[row] + column); }
  [[nodiscard]] Span line(std::size_t row) const { return at(row, 0).through(at(row, width(row) - 1)); }

  [[nodiscard]] bool is_rectangular() const;
  /// Whether the column goes up by one from row to row, and there are at least so many rows.
  [[nodiscard]] bool counts_up(std::size_t column, std::size_t least_rows) const;
};

/// The line that starts the text, without its end.
Span first_line(const Span& text);
/// The text from the next line on.
Span after_first_line(const Span& text);
/// The length in bytes of the blank that starts the text, or 0.
std::size_t blank_at(std::string_view text);
/// The same for "...", in its spellings.
std::size_t ellipsis_at(std::string_view text);
/// Whether the text is a comment. A spreadsheet's errors, such as #REF!, start like one but stand for a term.
bool is_comment(std::string_view text);
/// Whether the line only gives a table its shape: an empty row, a rule, or a fence of Markdown.
bool is_decoration(std::string_view line);

inline constexpr std::string_view digits = "0123456789";

/// Whether the text has no other characters.
bool is_among(std::string_view text, std::string_view characters);
bool starts_with_digit(std::string_view text);
bool is_outcome(std::string_view cell);
/// A whole number, also if it is written as 3.0, 3e+00 or 3L. But 3.000 may be three thousand, and is none.
std::optional<Number> number_of(std::string_view cell);
/// The same. Throws InputError if there is none.
Number number_in(const Span& cell);

}  // namespace nimprove::terms
