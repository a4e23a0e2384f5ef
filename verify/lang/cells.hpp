// A file of numbers as rows of cells, without what the program that printed it put around them: prompts, brackets,
// quotes, the line labels of R and of the OEIS, or the rest of our own JSON.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "verify/lang/number.hpp"
#include "verify/lang/source.hpp"

namespace nimprove::lang {

/// Bytes of the source. It is empty where two separators have nothing between them.
struct Cell {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

struct Grid {
  const Source* source = nullptr;
  std::vector<std::string> titles;  ///< Those of the last line of words above the rows, in lower case, without blanks.
  Span title_line;
  bool titles_are_delimited = false;  ///< They stand between commas or the like, so they are no sentence.
  bool first_title_is_empty = false;  ///< As over the row labels of a data frame. It is not among the titles.

  std::deque<Cell> cells;
  std::deque<std::uint32_t> row_starts;  ///< Positions in `cells`. A row is a line, or one of a list of tuples.
  bool has_tuples = false;
  bool is_printed_list = false;  ///< Its form shows that the ends of its lines mean nothing.
  bool first_row_has_commas = false;
  bool first_row_goes_on = false;  ///< It ends with a comma.
  std::optional<Number> offset;    ///< The first index, where an entry of the OEIS gives it.
  std::optional<Span> final_ellipsis;

  [[nodiscard]] std::size_t rows() const { return row_starts.size(); }
  [[nodiscard]] std::size_t width(std::size_t row) const {
    return (row + 1 < rows() ? row_starts[row + 1] : cells.size()) - row_starts[row];
  }
  [[nodiscard]] Span span(const Cell& cell) const { return {source, cell.begin, cell.end}; }
  [[nodiscard]] Span at(std::size_t row, std::size_t column) const { return span(cells[row_starts[row] + column]); }
  [[nodiscard]] Span line(std::size_t row) const { return at(row, 0).through(at(row, width(row) - 1)); }
};

/// The source must outlive the grid. Throws InputError where terms have been left out.
Grid read_grid(const Source& source);

bool is_outcome(std::string_view cell);
/// A whole number, also if it is written as 3.0, 3e+00 or 3L; P is 0 and N is 1.
std::optional<Number> term_of(std::string_view cell);

}  // namespace nimprove::lang
