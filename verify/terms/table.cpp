// Chooses the columns of a table by their titles: the one that is asked for, and the one that says which heap a row is.
#include <fmt/format.h>

#include <map>

#include "verify/terms/readers.hpp"

namespace nimprove::terms {
namespace {

using Names = std::vector<std::string_view>;
using Columns = std::vector<std::size_t>;

const Names heap_titles{"heap", "heaps", "heapsize", "n", "x", "size", "pile", "tokens", "position"};
const Names counter_titles{"index", "i", "k", "id", "row", "rank", "no", "unnamed0"};
const std::map<Quantity, Names> quantity_titles{
    {Quantity::nim,
     {"nim", "nimvalue", "nimvalues", "nimber", "g", "gn", "gx", "sg", "sgn", "sgx", "grundy", "grundyvalue"}},
    {Quantity::outcome, {"outcome", "outcomes", "pn", "np"}},
    {Quantity::remoteness, {"remoteness"}},
    {Quantity::cold, {"cold", "coldheap", "coldheaps", "pposition", "ppositions"}},
    {Quantity::hot, {"hot", "hotheap", "hotheaps", "nposition", "npositions"}},
    {Quantity::move, {"move", "moves", "s"}}};

/// Case and punctuation do not count: "g(n)" is "gn", and "Nim-value" is "nimvalue".
bool is_one_of(const Span& title, const Names& names) {
  std::string letters;
  for (const char c : title.text()) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0) letters += static_cast<char>(std::tolower(byte));
  }
  return std::ranges::count(names, letters) > 0;
}

std::optional<Quantity> quantity_of(const Span& title) {
  for (const auto& [quantity, names] : quantity_titles) {
    if (is_one_of(title, names)) return quantity;
  }
  return std::nullopt;
}

class Table {
 public:
  Table(std::vector<Span> titles, const Grid& rows, Quantity wanted)
      : titles_(std::move(titles)), rows_(rows), wanted_(wanted) {}

  [[nodiscard]] Readings read() const {
    const std::size_t value = value_column();
    const std::optional<std::size_t> index = wanted_ == Quantity::move ? std::nullopt : index_column(value);
    Readings readings{{read_column(rows_, titles_.size(), index, value, wanted_)}};
    // The row labels of R start at 1 whatever the heaps are.
    if (index && titles_[*index].text().empty() && readings.sequences[0].first_index == 1)
      readings.sequences.emplace_back(readings.sequences[0]).first_index.reset();
    return readings;
  }

 private:
  template <class Test>
  [[nodiscard]] Columns where(const Test& test) const {
    Columns found;
    for (std::size_t i = 0; i < titles_.size(); ++i) {
      if (test(titles_[i])) found.push_back(i);
    }
    return found;
  }

  [[nodiscard]] Columns titled(const Names& names) const {
    return where([&](const Span& title) { return is_one_of(title, names); });
  }

  [[nodiscard]] Span title_line() const { return titles_.front().through(titles_.back()); }

  [[nodiscard]] bool holds_numbers(std::size_t column) const {
    return column < rows_.width(0) && number_of(rows_.at(0, column).text());
  }

  /// For a table in which no title names a quantity.
  [[nodiscard]] Columns unnamed_values() const {
    if (Columns heaps = titled({"heap", "heaps"}); lists_heaps(wanted_) && !heaps.empty()) return heaps;
    Columns unknown = where([](const Span& title) { return !is_index_title(title); });
    if (unknown.size() == 2 && titles_.size() == 2 && rows_.counts_up(0, 2)) return {1};
    if (!unknown.empty()) return unknown;
    // All are titled like an index. But cold heaps may be, and R calls any vector x.
    const std::size_t last = titles_.size() - 1;
    if (lists_heaps(wanted_) ? is_one_of(titles_[last], heap_titles) : wanted_ == Quantity::move && last == 0)
      return {last};
    const bool is_alone = where([](const Span& title) { return !title.text().empty(); }).size() == 1;
    if (is_alone && is_one_of(titles_[last], {"x"}) && !rows_.counts_up(last, 1)) return {last};
    throw InputError(title_line(),
                     fmt::format("this table has only an index, and no column titled '{}'", name_of(wanted_)),
                     lists_values(wanted_) ? "if it lists cold or hot heaps, add --of cold or --of hot" : "");
  }

  /// For a table in which some title names another quantity.
  [[nodiscard]] Columns values_beside(const Span& other) const {
    Columns unknown = where([](const Span& title) { return !is_index_title(title) && !quantity_of(title); });
    if (where(is_index_title).empty()) std::erase_if(unknown, [&](std::size_t i) { return rows_.counts_up(i, 1); });
    if (!unknown.empty() && wanted_ != Quantity::move) return unknown;
    const Quantity found = *quantity_of(other);
    throw InputError(other,
                     fmt::format("this table has a column '{}', but none titled '{}'", other.brief(), name_of(wanted_)),
                     wanted_ == Quantity::move || found == Quantity::move
                         ? ""
                         : fmt::format("to compare that column, add --of {}", name_of(found)));
  }

  [[nodiscard]] std::size_t value_column() const {
    Columns values = where([&](const Span& title) { return quantity_of(title) == wanted_; });
    // "Moves, in order" above "2, 5" is a caption.
    if (wanted_ == Quantity::move && !values.empty() && rows_.rows() == 1 && titles_.size() > 1 &&
        where(is_known_title).size() == 1 && holds_numbers(0) && holds_numbers(1)) {
      throw InputError(title_line(), "it is unclear which column holds the moves, or whether these are titles at all",
                       "remove this line to list the moves");
    }
    if (values.empty()) {
      const Columns others = where([](const Span& title) { return quantity_of(title).has_value(); });
      values = others.empty() ? unnamed_values() : values_beside(titles_[others[0]]);
    }
    if (values.size() == 1) return values[0];
    throw InputError(title_line(),
                     fmt::format("it is unclear which column to read: '{}' or '{}'", titles_[values[0]].brief(),
                                 titles_[values[1]].brief()),
                     fmt::format("give only one of them the title '{}'", name_of(wanted_)));
  }

  [[nodiscard]] std::optional<std::size_t> index_column(std::size_t value) const {
    // A title that is not known may be the index's too. To leave such a column out would shift all heaps.
    Columns unknown = where([](const Span& title) { return !title.text().empty() && !is_known_title(title); });
    std::ranges::stable_sort(unknown, {}, [&](std::size_t column) { return !rows_.counts_up(column, 1); });
    std::ranges::copy(where([](const Span& title) { return title.text().empty(); }), std::back_inserter(unknown));
    std::erase_if(unknown, [&](std::size_t column) { return !holds_numbers(column); });
    for (Columns found :
         {titled({"heap", "heaps", "heapsize"}), titled(heap_titles), titled(counter_titles), unknown}) {
      std::erase(found, value);
      if (!found.empty()) return found[0];
    }
    return std::nullopt;
  }

  std::vector<Span> titles_;
  const Grid& rows_;
  Quantity wanted_;
};

/// Gives `cells` the row without a comment at its end, and without empty cells past the titles.
void take_row(const Grid& grid, std::size_t row, const std::vector<Span>& titles, std::vector<Span>& cells) {
  cells.clear();
  // A note or a name may hold a '#'.
  const bool is_whole = grid.width(row) >= titles.size();
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    Span cell = grid.at(row, column);
    const std::size_t hash = std::min(cell.text().find('#'), cell.text().size());
    const bool ends_row = is_comment(cell.text().substr(hash)) &&
                          (!is_whole || column + 1 >= titles.size() || is_known_title(titles[column]));
    if (ends_row) cell.end = cell.begin + cell.text().substr(0, hash).find_last_not_of(" \t\"") + 1;
    if (!ends_row || hash > 0 || column > 0) cells.push_back(cell);
    if (ends_row) break;
  }
  while (cells.size() > titles.size() && cells.back().text().empty()) cells.pop_back();
}

}  // namespace

std::string_view name_of(Quantity quantity) { return quantity_titles.at(quantity).front(); }

bool is_index_title(const Span& title) {
  return title.text().empty() || is_one_of(title, heap_titles) || is_one_of(title, counter_titles);
}

bool is_known_title(const Span& title) {
  return !title.text().empty() && (is_index_title(title) || quantity_of(title));
}

Readings read_table(std::vector<Span> titles, const Grid& rows, Quantity wanted) {
  while (titles.size() > 1 && titles.back().text().empty()) titles.pop_back();
  Grid table{rows.source};
  std::optional<Span> ellipsis;
  std::vector<Span> cells;
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    take_row(rows, row, titles, cells);
    const auto filled = std::ranges::find_if(cells, [](const Span& cell) { return !cell.text().empty(); });
    if (filled == cells.end() && (cells.empty() || titles.size() > 1 || row + 1 == rows.rows())) continue;
    const auto is_left_out = [](const Span& cell) { return ellipsis_at(cell.text()) == cell.text().size(); };
    if (row + 1 == rows.rows() && std::ranges::all_of(cells, is_left_out)) {
      ellipsis = *filled;
      break;
    }
    // It would pass for one more move.
    if (filled != cells.end() && wanted == Quantity::move &&
        is_one_of(*filled, {"total", "totals", "grandtotal", "sum"}))
      throw InputError(*filled, "this row looks like a sum of the others", "remove it, or give it another name");
    for (const Span& cell : cells) table.add(cell, &cell == cells.data());
  }
  if (table.rows() == 0) throw InputError(rows.source->name(), "the file has no terms");
  Readings readings = Table(std::move(titles), table, wanted).read();
  readings.sequences[0].ellipsis = ellipsis;
  return readings;
}

Sequence read_column(const Grid& grid, std::size_t width, std::optional<std::size_t> index, std::size_t value,
                     Quantity wanted) {
  Sequence terms{grid.source, wanted};
  for (std::size_t row = 0; row < grid.rows(); ++row) {
    if (grid.width(row) != width) {
      throw InputError(grid.line(row), width == 2 && index
                                           ? "expected an index and a term"
                                           : fmt::format("expected {} columns, found {}", width, grid.width(row)));
    }
    terms.cells.emplace_back(grid.at(row, value));
    if (!index) continue;
    const Span cell = grid.at(row, *index);
    const Number found = number_in(cell);
    if (found < 0) throw InputError(cell, "this index is negative, and heaps count from 0");
    if (row == 0) terms.first_index = found;
    if (const Number due = *terms.first_index + row; found != due)
      throw InputError(cell, fmt::format("expected the index {}", due.str()), "the indices must go up by one");
  }
  return terms;
}

Grid transposed(const Grid& grid) {
  if (const std::size_t row = grid.even_rows(); row < grid.rows())
    throw InputError(grid.line(row), fmt::format("expected {} columns, found {}", grid.width(0), grid.width(row)));
  Grid turned{grid.source};
  for (std::size_t column = 0; column < grid.width(0); ++column) {
    for (std::size_t row = 0; row < grid.rows(); ++row) turned.add(grid.at(row, column), row == 0);
  }
  return turned;
}

}  // namespace nimprove::terms
