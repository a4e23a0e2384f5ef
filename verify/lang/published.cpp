// A grid is a table if its titles say so, if it is a list of tuples, or if its first column counts up. Anything else is
// one list, however its lines are broken.
#include "verify/lang/published.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace nimprove::lang {
namespace {

using Titles = std::vector<std::string_view>;

const Titles heap_titles{"heap", "heaps", "heapsize", "n", "x", "size", "pile", "tokens", "position"};
const Titles counter_titles{"index", "i", "k", "id", "row", "rank", "no", "unnamed0"};
const std::map<Quantity, Titles> quantity_titles{
    {Quantity::nim,
     {"nim", "nimvalue", "nimvalues", "nimber", "g", "gn", "gx", "sg", "sgn", "sgx", "grundy", "grundyvalue"}},
    {Quantity::outcome, {"outcome", "outcomes", "pn", "np"}},
    {Quantity::remoteness, {"remoteness"}},
    {Quantity::cold, {"cold", "coldheap", "coldheaps", "pposition", "ppositions"}},
    {Quantity::hot, {"hot", "hotheap", "hotheaps", "nposition", "npositions"}},
    {Quantity::move, {"move", "moves", "s"}}};

/// Punctuation does not count: "g(n)" is "gn", and "nim-value" is "nimvalue".
bool is_one_of(std::string title, const Titles& titles) {
  std::erase_if(title, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; });
  return std::ranges::count(titles, title) > 0;
}

bool is_index_title(const std::string& title) {
  return title.empty() || is_one_of(title, heap_titles) || is_one_of(title, counter_titles);
}

std::optional<Quantity> quantity_of(const std::string& title) {
  for (const auto& [quantity, titles] : quantity_titles) {
    if (is_one_of(title, titles)) return quantity;
  }
  return std::nullopt;
}

Number term_in(const Span& cell) {
  if (auto term = term_of(cell.text())) return std::move(*term);
  if (cell.text().empty()) throw InputError(cell, "a term is missing before this one");
  if (cell.text().find_first_not_of("0123456789") == std::string_view::npos)
    throw InputError(cell, "this term has more than 1000 digits");
  throw InputError(cell, fmt::format("expected a whole number, found '{}'", cell.brief()), "a comment starts with #");
}

/// Whether a column goes up by one over the first rows, of which there must be `least`.
bool counts_up(const Grid& grid, std::size_t column, std::size_t least, std::size_t most = SIZE_MAX) {
  std::optional<Number> previous;
  for (std::size_t row = 0; row < std::min(grid.rows(), most); ++row) {
    const std::string_view cell = column < grid.width(row) ? grid.at(row, column).text() : "";
    const std::optional<Number> index = is_outcome(cell) ? std::nullopt : term_of(cell);
    if (!index || (previous && *index != *previous + 1)) return false;
    previous = index;
  }
  return grid.rows() >= least;
}

std::size_t widest_row(const Grid& grid) {
  std::size_t widest = 0;
  for (std::size_t row = 0; row < grid.rows(); ++row) widest = std::max(widest, grid.width(row));
  return widest;
}

bool is_rectangular(const Grid& grid) { return widest_row(grid) * grid.rows() == grid.cells.size(); }

/// One title for each column, or none if the words above the rows are only a caption.
std::vector<std::string> column_titles(const Grid& grid) {
  std::vector<std::string> titles = grid.titles;
  const std::size_t columns = widest_row(grid);
  const bool is_known = std::ranges::any_of(titles, [&](const std::string& title) {
    return is_index_title(title) || (titles.size() == 1 && quantity_of(title));
  });
  if (grid.is_printed_list || titles.empty() || !(grid.titles_are_delimited || is_known)) return {};
  // A data frame has no title over its row labels.
  if (columns == titles.size() + 1 && (grid.first_title_is_empty || counts_up(grid, 0, 2, 3)))
    titles.insert(titles.begin(), "");
  // Empty cells at the ends of all rows are missing terms.
  return columns == titles.size() || (columns == 1 && titles.size() == 2 && is_known) ? titles
                                                                                      : std::vector<std::string>();
}

/// A table as papers print it, with a title at the start of each row, turned so that its rows are columns.
Grid transposed(const Grid& grid) {
  const bool has_titles = !term_of(grid.at(0, 0).text());
  Grid turned;
  turned.source = grid.source;
  turned.title_line = grid.at(0, 0);
  turned.titles_are_delimited = true;
  for (std::size_t row = 0; row < grid.rows() && has_titles; ++row) {
    std::string& title = turned.titles.emplace_back(grid.at(row, 0).text());
    for (char& c : title) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  for (std::size_t column = has_titles ? 1 : 0; column < grid.width(0); ++column) {
    turned.row_starts.push_back(static_cast<std::uint32_t>(turned.cells.size()));
    for (const std::uint32_t start : grid.row_starts) turned.cells.push_back(grid.cells[start + column]);
  }
  return turned;
}

struct Columns {
  std::size_t count = 2;
  std::optional<std::size_t> index = 0;
  std::size_t value = 1;
  std::optional<InputError> doubt = std::nullopt;
};

/// Throws InputError unless the titles single out a column of values.
Columns choose_columns(const Grid& grid, const std::vector<std::string>& titles, Quantity wanted) {
  const auto where = [&](const auto& test) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < titles.size(); ++i) {
      if (test(titles[i])) found.push_back(i);
    }
    return found;
  };
  const auto others = where([&](const std::string& title) { return quantity_of(title).value_or(wanted) != wanted; });
  std::vector<std::size_t> values = where([&](const std::string& title) { return quantity_of(title) == wanted; });
  if (values.empty() && others.empty() && lists_heaps(wanted) && std::ranges::count(titles, "index") > 0)
    values = where([](const std::string& title) { return title == "heap"; });
  if (values.empty())
    values = where([](const std::string& title) { return !is_index_title(title) && !quantity_of(title); });
  Columns columns{titles.size(), std::nullopt};
  if (values.empty() && !others.empty()) {
    const Quantity found = *quantity_of(titles[others[0]]);
    columns.doubt = InputError(
        grid.title_line,
        fmt::format("this table has a column '{}', but none titled '{}'", titles[others[0]], name_of(wanted)),
        wanted == Quantity::move || found == Quantity::move
            ? ""
            : fmt::format("to compare that column, add --of {}", name_of(found)));
    if (others.size() > 1 || wanted == Quantity::move) throw InputError(*columns.doubt);
    values = others;
  }
  // With no other title, the first of two columns is the index, as in `index,heap` for cold heaps.
  if (values.empty() || (titles.size() == 2 && values.size() == 2)) values = {titles.size() - 1};
  if (values.size() > 1) {
    std::vector<std::string> names;
    for (const std::size_t i : values) names.push_back("'" + titles[i] + "'");
    throw InputError(
        grid.title_line,
        fmt::format("it is unclear which column to read: {:.200}", fmt::format("{}", fmt::join(names, " or "))),
        fmt::format("give one of them the title '{}'", name_of(wanted)));
  }
  columns.value = values[0];
  if (!lists_heaps(wanted) && titles[columns.value] == "heap")
    columns.doubt = InputError(grid.title_line, "this is a list of heaps", "add --of cold or --of hot");

  const auto take_index = [&](std::vector<std::size_t> found) {
    std::erase(found, columns.value);
    if (!columns.index && !found.empty()) columns.index = found[0];
  };
  take_index(where([](const std::string& title) { return is_one_of(title, heap_titles); }));
  take_index(where([](const std::string& title) { return !title.empty() && is_index_title(title); }));
  // A title that is not known may be the index's too. To leave such a column out would shift all heaps.
  const auto unknown = where([](const std::string& title) { return !title.empty() && !quantity_of(title); });
  std::vector<std::size_t> counting = unknown;
  std::erase_if(counting, [&](std::size_t column) { return !counts_up(grid, column, 1); });
  take_index(counting);
  take_index(unknown);
  take_index(where([](const std::string& title) { return title.empty(); }));
  return columns;
}

std::deque<Cell> column_cells(const Grid& grid, const Columns& columns) {
  std::deque<Cell> cells;
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    if (grid.width(row) != columns.count) {
      throw InputError(grid.line(row), columns.count == 2 ? "expected an index and a term"
                                                          : fmt::format("expected {} columns, found {}", columns.count,
                                                                        grid.width(row)));
    }
    cells.push_back(grid.cells[grid.row_starts[row] + columns.value]);
  }
  return cells;
}

PublishedTerms read_column(const Grid& grid, const Columns& columns) {
  PublishedTerms terms{grid.source, column_cells(grid, columns), std::nullopt};
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    if (columns.index) {
      const Span cell = grid.at(row, *columns.index);
      const Number index = term_in(cell);
      if (index < 0) throw InputError(cell, "this index is negative, and heaps count from 0");
      if (row == 0) terms.first_index = index;
      if (const Number due = *terms.first_index + row; index != due)
        throw InputError(cell, fmt::format("expected the index {}", due.str()), "the indices of a b-file go up by one");
    }
    term_in(grid.span(terms.cells[row]));
  }
  return terms;
}

/// A word such as 0011021 or PPNNP has one term for each character.
bool is_word(const Grid& grid) {
  const std::string_view start = grid.at(0, 0).text();
  return start.size() > 1 && (start.find_first_not_of("PN") == std::string_view::npos ||
                              (start.front() == '0' &&
                               start.find_first_not_of("0123456789") == std::string_view::npos && grid.width(0) == 1));
}

PublishedTerms read_list(const Grid& grid) {
  PublishedTerms terms{grid.source, {}, grid.offset};
  const bool by_character = is_word(grid);
  for (const Cell& cell : grid.cells) {
    const std::size_t first = terms.size();
    if (!by_character ||
        !std::ranges::all_of(grid.span(cell).text(),
                             [](char c) { return c == 'P' || c == 'N' || (c >= '0' && c <= '9'); }) ||
        cell.begin == cell.end) {
      terms.cells.push_back(cell);
    } else {
      for (std::uint32_t at = cell.begin; at < cell.end; ++at) terms.cells.push_back({at, at + 1});
    }
    term_in(grid.span(terms.cells[first]));
  }
  return terms;
}

InputError untitled_columns(const Grid& grid, Quantity wanted) {
  return {grid.line(0),
          fmt::format("this looks like a table of {} columns, and it is unclear which to read", grid.width(0)),
          fmt::format("add a line of titles above it, with '{}' for that column; or write a list on one line",
                      name_of(wanted))};
}

/// An index and several columns of values, without titles. Outcomes show themselves by their letters.
PublishedFile read_wide_table(const Grid& grid, Quantity wanted) {
  std::vector<std::size_t> fitting;
  for (std::size_t column = 1; column < grid.width(0); ++column) {
    if (is_outcome(grid.at(0, column).text()) == (wanted == Quantity::outcome)) fitting.push_back(column);
  }
  if (fitting.size() == 1) return {{read_column(grid, {grid.width(0), 0, fitting[0]})}, std::nullopt};

  return {{read_list(grid)}, untitled_columns(grid, wanted)};
}

PublishedFile read_titled(const Grid& grid, const std::vector<std::string>& titles, Quantity wanted) {
  Columns columns = choose_columns(grid, titles, wanted);
  // A caption such as "Nim values, normal play" is no pair of titles.
  if (titles.size() == 2 && columns.value == 0 && !is_index_title(titles[1]) && counts_up(grid, 0, 1) &&
      !(grid.rows() > 1 && counts_up(grid, 1, 1)))
    return {{read_column(grid, {})}, std::nullopt};
  PublishedFile file{{read_column(grid, columns)}, std::move(columns.doubt)};
  // The row labels of a data frame need not be heaps: those of R start at 1.
  if (grid.first_title_is_empty && columns.index && titles[*columns.index].empty())
    file.interpretations.emplace_back(file.interpretations.front()).first_index.reset();
  return file;
}

PublishedFile read_untitled(const Grid& grid, Quantity wanted) {
  const std::size_t width = grid.width(0);
  if (grid.is_printed_list || is_word(grid) || is_outcome(grid.at(0, 0).text()) || width == 1)
    return {{read_list(grid)}, std::nullopt};
  if (width == 2) {
    const bool is_like_a_list = grid.first_row_goes_on || (grid.rows() == 1 && grid.first_row_has_commas);
    if (is_like_a_list && !grid.has_tuples && !(counts_up(grid, 0, 3, 3) && grid.width(1) == 2 && grid.width(2) == 2))
      return {{read_list(grid)}, std::nullopt};
    if (grid.has_tuples && !counts_up(grid, 0, 1)) {
      return {{read_list(grid)},
              InputError(grid.line(0), "the first members of these pairs do not go up by one, so they are no heaps",
                         "give every heap in order, or only the values")};
    }
    PublishedFile file{{read_column(grid, {})}, std::nullopt};
    if (grid.rows() == 1) file.interpretations.push_back(read_list(grid));
    return file;
  }
  const bool has_letters = is_outcome(grid.at(0, 1).text()) || is_outcome(grid.at(0, width - 1).text());
  if (is_rectangular(grid) && counts_up(grid, 0, has_letters || grid.has_tuples ? 2 : 3))
    return read_wide_table(grid, wanted);
  PublishedFile file{{read_list(grid)}, std::nullopt};
  if (grid.rows() == 2 && is_rectangular(grid)) {  // It may be a row of heaps above a row of values.
    if (const Grid turned = transposed(grid); counts_up(turned, 0, 3) && term_of(grid.at(0, 0).text()) >= 0)
      file.interpretations.insert(file.interpretations.begin(), read_column(turned, {}));
  }
  return file;
}

}  // namespace

std::string_view name_of(Quantity quantity) { return quantity_titles.at(quantity).front(); }

PublishedTerm PublishedTerms::operator[](std::size_t position) const {
  const Span span{source, cells[position].begin, cells[position].end};
  return {term_in(span), span};
}

PublishedFile read_published(const Source& source, Quantity wanted) {
  Grid grid = read_grid(source);
  if (grid.cells.empty()) throw InputError(source.name(), "the file has no terms");
  const bool has_row_titles = grid.rows() > 1 && grid.width(0) > 2 && is_rectangular(grid) && !is_word(grid) &&
                              std::ranges::none_of(grid.row_starts, [&](std::uint32_t start) {
                                return term_of(grid.span(grid.cells[start]).text()).has_value();
                              });
  if (has_row_titles) grid = transposed(grid);
  const std::vector<std::string> titles = column_titles(grid);
  PublishedFile file = titles.size() > 1 ? read_titled(grid, titles, wanted) : read_untitled(grid, wanted);
  if (const Span first = file.interpretations.front()[0].span;
      !file.doubt && wanted != Quantity::outcome && is_outcome(first.text()))
    file.doubt = InputError(first, "these terms are outcomes", "add --of outcome");
  return file;
}

std::optional<std::deque<Cell>> column_of_moves(const Grid& grid) {
  if (grid.cells.empty() || grid.is_printed_list) return std::nullopt;
  if (const std::vector<std::string> titles = column_titles(grid); titles.size() > 1) {
    const Columns columns = choose_columns(grid, titles, Quantity::move);
    const bool is_named = quantity_of(titles[columns.value]) == Quantity::move;
    if (!(is_named && grid.rows() > 1) && !(columns.index && counts_up(grid, *columns.index, 2)))
      throw InputError(grid.title_line, "it is unclear which column holds the moves",
                       "give it the title 'move', or remove this line to list the moves");
    return column_cells(grid, columns);
  }
  if (grid.rows() < 2 || grid.width(0) < 2) return std::nullopt;
  if (counts_up(grid, 0, 2) && (grid.width(0) == 2 || is_rectangular(grid))) {
    // Two lines are too few to tell the middle of a b-file from a list.
    if (grid.width(0) > 2 || (grid.rows() == 2 && is_rectangular(grid) && term_of(grid.at(0, 0).text()) > 1))
      throw untitled_columns(grid, Quantity::move);
    if (is_rectangular(grid) || grid.rows() > 2) return column_cells(grid, {});
  }
  // In a list that is broken into lines, each line goes on from the last. In a table, each column does.
  const auto rises = [&](const Span& low, const Span& high) {
    return term_of(low.text()) && term_of(low.text()) < term_of(high.text());
  };
  bool columns_rise = grid.rows() > 2 && is_rectangular(grid);
  bool lines_go_on = true;
  for (std::size_t row = 1; row < grid.rows() && columns_rise; ++row) {
    const std::size_t last = grid.width(0) - 1;
    columns_rise = rises(grid.at(row - 1, 0), grid.at(row, 0)) && rises(grid.at(row - 1, last), grid.at(row, last));
    lines_go_on &= rises(grid.at(row - 1, last), grid.at(row, 0));
  }
  if (columns_rise && !lines_go_on) throw untitled_columns(grid, Quantity::move);
  return std::nullopt;
}

}  // namespace nimprove::lang
