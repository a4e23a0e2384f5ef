#include "verify/terms/csv.hpp"

#include <csv.h>

#include <algorithm>
#include <utility>

namespace nimprove::terms {
namespace {

Span without_markup(Span cell) {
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

/// libcsv does not say where a cell lies, so it gets one byte at a time.
class CsvReader {
 public:
  CsvReader(const Span& text, char delimiter) : grid_{text.source}, rest_(text), delimiter_(delimiter) {
    csv_init(&parser_, CSV_STRICT);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    // libcsv would pass over blanks between a closing quote and the delimiter.
    if (delimiter == ' ') csv_set_space_func(&parser_, [](unsigned char) { return 0; });
  }
  CsvReader(const CsvReader&) = delete;
  CsvReader& operator=(const CsvReader&) = delete;
  ~CsvReader() { csv_free(&parser_); }

  /// Returns the place of a stray quote, if it stopped at one.
  std::optional<Span> read() {
    for (; rest_.begin < rest_.end; rest_ = after_first_line(rest_)) {
      const Span line = first_line(rest_);
      if (row_has_ended_) {
        if (is_decoration(line.text()) || is_mere_comment(line.text(), delimiter_)) continue;
        cell_begin_ = line.begin;
        row_has_ended_ = false;
        starts_row_ = true;
      }
      for (std::size_t at = line.begin; at <= line.end; ++at) {
        if (!feed(at < line.end ? line.source->text()[at] : '\n', at)) return Span{line.source, at, at + 1};
      }
    }
    return row_has_ended_ ? std::nullopt : std::optional(first_line({rest_.source, cell_begin_, rest_.end}));
  }

  Grid& grid() { return grid_; }

 private:
  bool feed(char byte, std::size_t at) {
    if (delimiter_ == ' ' && byte == '\t') byte = ' ';
    const auto end_cell = [](void*, std::size_t, void* self) { static_cast<CsvReader*>(self)->cell_has_ended_ = true; };
    const auto end_row = [](int, void* self) { static_cast<CsvReader*>(self)->row_has_ended_ = true; };
    if (csv_parse(&parser_, &byte, 1, end_cell, end_row, this) != 1) {
      if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
      return false;
    }
    if (!std::exchange(cell_has_ended_, false)) return true;
    const Span written{grid_.source, std::exchange(cell_begin_, at + 1), at};
    if (delimiter_ != ' ' || !written.text().empty())
      grid_.add(without_markup(written), std::exchange(starts_row_, false));
    return true;
  }

  csv_parser parser_{};
  Grid grid_;
  Span rest_;
  char delimiter_;
  std::size_t cell_begin_ = 0;
  bool starts_row_ = true;
  bool cell_has_ended_ = false;
  bool row_has_ended_ = true;
};

}  // namespace

Grid read_csv(const Span& text, char delimiter) {
  CsvReader reader(text, delimiter);
  if (const std::optional<Span> quote = reader.read()) {
    throw InputError(*quote, "a quote is out of place here, or is never closed",
                     "put the whole cell in quotes, and double each quote inside it");
  }
  return std::move(reader.grid());
}

std::vector<Span> cells_of_line(const Span& line, char delimiter) {
  CsvReader reader(line, delimiter);
  std::vector<Span> cells;
  if (reader.read()) return cells;
  for (std::size_t i = 0; i < reader.grid().cells.size(); ++i) cells.push_back(reader.grid().cell(i));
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
