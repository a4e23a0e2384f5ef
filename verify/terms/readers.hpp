// The steps from a file to its terms. A reader cuts the text into cells, which are places in the file, in rows. Then
// list.cpp or table.cpp says which of those cells are the terms.
#pragma once

#include <algorithm>

#include "verify/terms/sequence.hpp"

namespace nimprove::terms {

// cells.cpp
/// No row is empty.
struct Grid {
  const Source* source = nullptr;
  std::deque<Cell> cells = {};
  std::deque<std::uint32_t> row_starts = {};  ///< Positions in `cells`.

  void add(const Span& cell, bool starts_row) {
    if (starts_row || cells.empty()) row_starts.push_back(static_cast<std::uint32_t>(cells.size()));
    cells.emplace_back(cell);
  }

  [[nodiscard]] std::size_t rows() const { return row_starts.size(); }
  [[nodiscard]] std::size_t width(std::size_t row) const {
    return (row + 1 < rows() ? row_starts[row + 1] : cells.size()) - row_starts[row];
  }
  [[nodiscard]] Span cell(std::size_t position) const { return {source, cells[position].begin, cells[position].end}; }
  [[nodiscard]] Span at(std::size_t row, std::size_t column) const { return cell(row_starts[row] + column); }
  [[nodiscard]] Span line(std::size_t row) const { return at(row, 0).through(at(row, width(row) - 1)); }

  /// How many rows, from the first on, are as wide as that.
  [[nodiscard]] std::size_t even_rows() const;
  [[nodiscard]] bool is_rectangular() const { return even_rows() == rows(); }
  /// Whether the column goes up by one from row to row, and there are at least so many rows.
  [[nodiscard]] bool counts_up(std::size_t column, std::size_t least_rows) const;
};

/// The line that starts the text, without its end.
inline Span first_line(const Span& text) {
  return {text.source, text.begin, text.begin + std::min(text.text().find('\n'), text.text().size())};
}
/// The text from the next line on.
inline Span after_first_line(const Span& text) {
  return {text.source, std::min(first_line(text).end + 1, text.end), text.end};
}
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
inline bool is_among(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}
inline bool starts_with_digit(std::string_view text) { return !text.empty() && text[0] >= '0' && text[0] <= '9'; }
inline bool is_outcome(std::string_view cell) { return cell == "P" || cell == "N"; }
/// A whole number, also if it is written as 3.0, 3e+00 or 3L. But 3.000 may be three thousand, and is none.
std::optional<Number> number_of(std::string_view cell);
/// The same. Throws InputError if there is none.
Number number_in(const Span& cell);

// csv.cpp
/// The cells are without their quotes and markup. With the delimiter ' ', any run of blanks separates. Comments and
/// decoration are left out, but not a line such as `#3,2,7`, which may be a row. Throws InputError for a stray quote.
Grid read_csv(const Span& text, char delimiter);

/// There are none if it has a stray quote.
std::vector<Span> cells_of_line(const Span& line, char delimiter);

/// The one that gives the line the most cells; ' ' if the line has no other.
char delimiter_of(const Span& line);

// json.cpp
/// The text of the list "values". Throws InputError unless all of the text is one valid object with one such list.
Span values_in_json(const Span& text);

// list.cpp
struct List {
  enum class Rows {
    lines,     ///< They may be those of a b-file.
    wrapped,   ///< Brackets or a prompt show that it is one list.
    labelled,  ///< So do the labels of R or of the OEIS.
    tuples,
  };

  Grid grid;  ///< Its cells are the atoms, which may be any text.
  Rows rows = Rows::lines;
  bool has_commas = false;
  bool is_bracketed = false;
  bool first_line_goes_on = false;                         ///< It ends with a comma.
  std::optional<Number> offset = std::nullopt;             ///< The first index, from an entry of the OEIS.
  std::optional<std::size_t> period_start = std::nullopt;  ///< The position of the first cell that repeats.
  std::optional<Span> ellipsis = std::nullopt;             ///< At the end.
  std::optional<Span> padding = std::nullopt;              ///< An empty place at the start or the end of a line.
};

/// Throws InputError.
List read_list(const Span& text);

/// Whether the text has the lines %S, %T, ... of an entry in the OEIS's internal format.
bool is_oeis_entry(std::string_view text);

/// What a list without titles means. Throws InputError.
Readings readings_of(const List& list, Quantity wanted, bool has_caption);

// table.cpp
/// Whether it names an index, such as "Heap size", or a quantity, such as "g(n)".
bool is_known_title(const Span& title);
/// An empty title stands over the row labels of a data frame.
bool is_index_title(const Span& title);

/// Throws InputError if a row has another width than the titles, or they single out no column.
Readings read_table(std::vector<Span> titles, const Grid& rows, Quantity wanted);

/// One column of a grid, in which each row has `width` cells. Throws InputError unless the index goes up by one.
Sequence read_column(const Grid& grid, std::size_t width, std::optional<std::size_t> index, std::size_t value,
                     Quantity wanted);

/// A table as papers print it, with a row for each quantity, turned so that its rows are columns.
Grid transposed(const Grid& grid);

// published.cpp
/// Where the terms of a file begin, and the words above them.
struct Layout {
  /// Passes over comments and captions.
  explicit Layout(const Source& source);

  std::optional<Span> heading;  ///< The last line of words.
  Span body;                    ///< From the first line that is neither words nor a comment.

  [[nodiscard]] bool is_json() const;
};

}  // namespace nimprove::terms
