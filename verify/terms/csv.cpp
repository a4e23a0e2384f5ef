// Splits a table into cells, with libcsv. With another delimiter, the same serves for Markdown, LaTeX and aligned
// columns.
#include <csv.h>

#include <utility>

#include "verify/terms/readers.hpp"

namespace nimprove::terms {
namespace {

Span without_markup(Span cell) {
  if (is_among(cell.text(), digits)) return cell;
  if (const std::size_t row_end = cell.text().find("\\\\"); row_end != std::string_view::npos)
    cell.end = cell.begin + row_end;
  for (std::size_t size = 0; std::exchange(size, cell.text().size()) != cell.text().size();) {
    for (const std::string_view mark : {" ", "\t", "\"", "'", "$", "**", "`", "\\hline", "\u00A0", "\x1A", "“", "”"}) {
      if (cell.text().starts_with(mark)) cell.begin += mark.size();
      if (cell.text().ends_with(mark)) cell.end -= mark.size();
    }
  }
  return cell;
}

/// `#3,2,7` has a term behind a delimiter, and `# a note, in words` has none.
bool is_mere_comment(std::string_view line, char delimiter) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  if (!is_comment(line)) return false;
  for (std::size_t at = 0; (at = line.find(delimiter, at)) != std::string_view::npos;) {
    at = std::min(line.find_first_not_of(" \"", at + 1), line.size());
    if (starts_with_digit(line.substr(at)) || is_outcome(line.substr(at, line.find(delimiter, at) - at))) return false;
  }
  return true;
}

/// Adds the cells to the grid, and returns the place of a stray quote if it stops at one. libcsv does not say where a
/// cell lies, so it gets one byte at a time.
std::optional<Span> split_into(Grid& grid, Span rest, char delimiter) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  // libcsv would pass over blanks between a closing quote and the delimiter.
  if (delimiter == ' ') csv_set_space_func(&parser, [](unsigned char) { return 0; });
  struct Ended {
    bool cell = false;
    bool row = true;
  } ended;
  const auto end_cell = [](void*, std::size_t, void* state) { static_cast<Ended*>(state)->cell = true; };
  const auto end_row = [](int, void* state) { static_cast<Ended*>(state)->row = true; };
  std::size_t cell_begin = 0;
  for (bool starts_row = true; rest.begin < rest.end; rest = after_first_line(rest)) {
    const Span line = first_line(rest);
    if (ended.row) {
      if (is_decoration(line.text()) || is_mere_comment(line.text(), delimiter)) continue;
      cell_begin = line.begin;
      ended.row = false;
      starts_row = true;
    }
    for (std::size_t at = line.begin; at <= line.end; ++at) {
      char byte = at < line.end ? line.source->text()[at] : '\n';
      if (delimiter == ' ' && byte == '\t') byte = ' ';
      if (csv_parse(&parser, &byte, 1, end_cell, end_row, &ended) != 1) {
        if (csv_error(&parser) != CSV_EPARSE) throw std::bad_alloc();
        return Span{line.source, at, at + 1};
      }
      if (!std::exchange(ended.cell, false)) continue;
      const Span cell{line.source, std::exchange(cell_begin, at + 1), at};
      if (delimiter != ' ' || !cell.text().empty()) grid.add(without_markup(cell), std::exchange(starts_row, false));
    }
  }
  return ended.row ? std::nullopt : std::optional(first_line({rest.source, cell_begin, rest.end}));
}

}  // namespace

Grid read_csv(const Span& text, char delimiter) {
  Grid grid{text.source};
  if (const std::optional<Span> quote = split_into(grid, text, delimiter)) {
    throw InputError(*quote, "a quote is out of place here, or is never closed",
                     "put the whole cell in quotes, and double each quote inside it");
  }
  return grid;
}

std::vector<Span> cells_of_line(const Span& line, char delimiter) {
  Grid grid{line.source};
  if (split_into(grid, line, delimiter)) return {};
  std::vector<Span> cells;
  for (std::size_t i = 0; i < grid.cells.size(); ++i) cells.push_back(grid.cell(i));
  return cells;
}

char delimiter_of(const Span& line) {
  std::pair<std::size_t, char> best{1, ' '};
  for (const char delimiter : {'\t', ';', '|', '&', ','}) {
    if (const std::size_t count = cells_of_line(line, delimiter).size(); count > best.first) best = {count, delimiter};
  }
  return best.second;
}

}  // namespace nimprove::terms
