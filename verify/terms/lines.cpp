#include "verify/terms/lines.hpp"

#include <fmt/format.h>

#include <map>

#include "verify/terms/table.hpp"

namespace nimprove::terms {
namespace {

/// A word such as 0011021, 12B4 or PPNNP has a term for each character. So has each part of 0(120).
bool is_word(const List& list) {
  const Grid& grid = list.grid;
  if (list.has_commas || list.is_bracketed) return false;
  if (list.period_start && *list.period_start <= 1 && grid.cells.size() == *list.period_start + 1) return true;
  std::string_view start = grid.cell(0).text();
  if (start.ends_with('.')) start.remove_suffix(1);
  if (start.size() < 2 || !is_among(start, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")) return false;
  // A b-file may pad its indices with zeros.
  if (grid.width(0) == 2 && grid.counts_up(0, 2)) return false;
  return start.front() == '0' || is_among(start, "PN") || (starts_with_digit(start) && !number_of(start));
}

Sequence all_cells(const List& list, Quantity wanted) {
  if (list.padding) throw InputError(*list.padding, "a term is missing before this");
  const bool by_character = lists_values(wanted) && is_word(list);
  Sequence terms{list.grid.source, wanted, {}, list.offset};
  for (std::size_t i = 0; i < list.grid.cells.size(); ++i) {
    if (list.period_start == i) terms.period_start = terms.size();
    Span cell = list.grid.cell(i);
    // A word may end a sentence.
    if (by_character && i + 1 == list.grid.cells.size() && cell.text().ends_with('.')) --cell.end;
    if (!by_character || cell.text().empty()) terms.cells.emplace_back(cell);
    for (std::size_t at = cell.begin; by_character && at < cell.end;) {
      const std::size_t begin = at;
      next_character(cell.source->text(), at);
      terms.cells.emplace_back(Span{cell.source, begin, at});
    }
  }
  return terms;
}

InputError untitled_columns(const Grid& grid, Quantity wanted) {
  return {grid.line(0),
          fmt::format("this looks like a table of {} columns, and it is unclear which to read", grid.width(0)),
          fmt::format("add a line of titles above it, with '{}' for that column; or write a list on one line",
                      name_of(wanted))};
}

Sequence b_file(const Grid& grid, Quantity wanted) { return read_column(grid, 2, 0, 1, wanted); }

/// For lines of moves. In a list that is broken into lines they rise, and in a table the lines are alike.
Sequence moves_in_lines(const List& list) {
  const Grid& grid = list.grid;
  if (grid.rows() == 1 || grid.rows() == grid.cells.size()) return all_cells(list, Quantity::move);
  // Two lines are too few to tell the middle of a b-file from a list.
  if (grid.width(0) == 2 && grid.counts_up(0, number_of(grid.at(0, 0).text()) > 1 ? 3 : 2))
    return b_file(grid, Quantity::move);
  bool rises = true;
  for (std::size_t i = 1; i < grid.cells.size(); ++i) rises &= number_in(grid.cell(i - 1)) < number_in(grid.cell(i));
  if (!rises && !list.first_line_goes_on && (grid.is_rectangular() || grid.counts_up(0, 2) || grid.width(0) == 2))
    throw untitled_columns(grid, Quantity::move);
  return all_cells(list, Quantity::move);
}

/// For lines of values or heaps that have more than two cells.
Readings terms_in_long_lines(const List& list, Quantity wanted) {
  const Grid& grid = list.grid;
  // In lines such as "3 1 N", the outcomes show themselves by their letters.
  if (grid.width(0) == 3 && is_outcome(grid.at(0, 2).text()) && lists_values(wanted) && grid.counts_up(0, 2))
    return {{read_column(grid, 3, 0, wanted == Quantity::outcome ? 2 : 1, wanted)}};
  Readings readings{{all_cells(list, wanted)}};
  if (!grid.is_rectangular()) return readings;
  if (grid.counts_up(0, 3)) readings.doubt = untitled_columns(grid, wanted);
  if (grid.rows() != 2) return readings;
  // It may be a row of heaps above a row of values.
  if (const Grid turned = transposed(grid); turned.counts_up(0, 3) && number_in(grid.at(0, 0)) >= 0)
    readings.sequences.insert(readings.sequences.begin(), b_file(turned, wanted));
  return readings;
}

/// Whether the lines are meant as an index and a term each, even if one of them is damaged.
bool has_pairs(const List& list) {
  const Grid& grid = list.grid;
  if (list.has_commas && (list.first_line_goes_on || grid.rows() == 1))
    return grid.width(0) == 2 && grid.is_rectangular() && grid.counts_up(0, 3);
  return grid.width(0) == 2 || (grid.width(0) == 1 && grid.counts_up(0, 2) && grid.width(1) == 2);
}

/// Two cells may be one number, as in "2, 5, 1,200", if the mark between them stands only ever before three digits, and
/// other terms are separated in another way.
void refuse_thousands(const Grid& grid, bool has_caption) {
  const auto refuse = [](const Span& pair) {
    throw InputError(pair, fmt::format("it is unclear whether '{}' has a thousands separator", pair.brief()),
                     "write each number with digits only, and put \", \" between two");
  };
  std::map<std::string_view, std::optional<Span>> marks;  // Each has its first pair, for as long as all may be joined.
  for (std::size_t i = 1; i < grid.cells.size(); ++i) {
    const Span left = grid.cell(i - 1);
    const Span right = grid.cell(i);
    const std::string_view gap = Span{grid.source, left.end, right.begin}.text();
    if (gap.starts_with(",\n")) continue;
    const bool is_mark = gap == "," || (gap != "\t" && blank_at(gap) == gap.size());
    const bool may_join = is_mark && is_among(left.text(), digits) && left.text().size() <= 3 &&
                          !left.text().starts_with('0') && right.text().size() == 3 && is_among(right.text(), digits);
    if (may_join && (right.text().starts_with('0') || (has_caption && grid.cells.size() == 2)))
      refuse(left.through(right));
    const std::string_view mark = is_among(gap, " ") ? " " : is_mark ? gap : "another";
    std::optional<Span>& pair = marks.try_emplace(mark, left.through(right)).first->second;
    if (!may_join) pair.reset();
  }
  for (const auto& [mark, pair] : marks) {
    if (pair && marks.size() > 1) refuse(*pair);
  }
}

}  // namespace

Readings readings_of(const List& list, Quantity wanted, bool has_caption) {
  const Grid& grid = list.grid;
  if (list.period_start && !lists_values(wanted))
    throw InputError(grid.cell(*list.period_start), "only values can have a period in brackets", "list each term");
  if (list.rows == List::Rows::tuples && grid.cells.size() > grid.rows()) {
    if (wanted == Quantity::move && grid.rows() == 1) throw untitled_columns(grid, wanted);
    return {{b_file(grid, wanted)}};
  }
  if (list.rows == List::Rows::labelled || (lists_values(wanted) && is_word(list)) || is_outcome(grid.cell(0).text()))
    return {{all_cells(list, wanted)}};
  const bool is_in_lines = list.rows == List::Rows::lines;
  if (is_in_lines && has_pairs(list) && (wanted != Quantity::move || grid.counts_up(0, 3))) {
    Readings readings{{b_file(grid, wanted)}};
    if (grid.rows() == 1) readings.sequences.push_back(all_cells(list, wanted));
    return readings;
  }
  refuse_thousands(grid, has_caption);
  if (is_in_lines && wanted == Quantity::move) return {{moves_in_lines(list)}};
  return is_in_lines && grid.width(0) > 2 ? terms_in_long_lines(list, wanted) : Readings{{all_cells(list, wanted)}};
}

}  // namespace nimprove::terms
