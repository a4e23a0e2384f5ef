// What all readers of terms share: cells, which are places in a file, in rows; and the number that a cell holds.
#include <fmt/format.h>

#include <charconv>

#include "verify/terms/readers.hpp"

namespace nimprove::terms {
namespace {

/// The length of the one of `marks` that starts the text, or 0. None starts with a digit, as most of a file does.
std::size_t mark_at(std::string_view text, std::initializer_list<std::string_view> marks) {
  if (text.empty() || starts_with_digit(text)) return 0;
  for (const std::string_view mark : marks) {
    if (text[0] == mark[0] && text.starts_with(mark)) return mark.size();
  }
  return 0;
}

/// As in "1,200", "1.000" or "12 000".
bool has_thousands(std::string_view cell) {
  const std::size_t mark = cell.find_first_not_of(digits);
  return mark >= 1 && mark <= 3 && cell.front() != '0' && cell.size() >= mark + 4 &&
         is_among(cell.substr(cell.size() - 3), digits) && !starts_with_digit(cell.substr(cell.size() - 4)) &&
         cell.find_first_of("eE^") == std::string_view::npos;
}

}  // namespace

std::size_t Grid::even_rows() const {
  std::size_t row = 0;
  while (row < rows() && width(row) == width(0)) ++row;
  return row;
}

bool Grid::counts_up(std::size_t column, std::size_t least_rows) const {
  std::optional<Number> previous;
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::optional<Number> index = column < width(row) ? number_of(at(row, column).text()) : std::nullopt;
    if (!index || (previous && *index != *previous + 1)) return false;
    previous = index;
  }
  return rows() >= least_rows;
}

std::size_t blank_at(std::string_view text) {
  return mark_at(text, {" ", "\t", "\x1A", "\u00A0", "\u2009", "\u202F", "\u3000"});
}

std::size_t ellipsis_at(std::string_view text) { return mark_at(text, {"...", "…", "\\ldots", "\\dots", "\\cdots"}); }

bool is_comment(std::string_view text) {
  return text.starts_with('#') &&
         mark_at(text, {"#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"}) == 0;
}

bool is_decoration(std::string_view line) {
  if (starts_with_digit(line)) return false;
  while (const std::size_t blank = blank_at(line)) line.remove_prefix(blank);
  return line.find_first_not_of(",;|-:+= \t") == std::string_view::npos ||
         (line.find('&') == std::string_view::npos &&
          mark_at(line, {"```", "\\begin{", "\\end{", "\\hline", "\\toprule", "\\midrule", "\\bottomrule"}) > 0);
}

std::optional<Number> number_of(std::string_view cell) {
  constexpr std::size_t most_digits = 1000;  // The OEIS allows no more.
  if (cell.ends_with('L')) cell.remove_suffix(1);
  const std::size_t sign = mark_at(cell, {"-", "−"});
  cell.remove_prefix(sign);
  if (!starts_with_digit(cell)) return std::nullopt;
  if (std::int64_t small = 0; cell.size() < 19 && std::from_chars(cell.begin(), cell.end(), small).ptr == cell.end())
    return sign > 0 ? -small : small;
  if (has_thousands(cell)) return std::nullopt;

  // NumPy writes 3 as 3.000e+00, and a sentence may end with "3.".
  std::size_t exponent = 0;
  if (const std::size_t mark = cell.find_first_of("eE"); mark != std::string_view::npos) {
    const std::string_view power = cell.substr(mark + 1 + mark_at(cell.substr(mark + 1), {"+"}));
    if (power.empty() || power.size() > 3 || std::from_chars(power.begin(), power.end(), exponent).ptr != power.end())
      return std::nullopt;
    cell = cell.substr(0, mark);
  }
  const std::size_t point = std::min(cell.find('.'), cell.size());
  std::string fraction(cell.substr(std::min(point + 1, cell.size())));
  if (fraction.find_first_not_of('0', exponent) != std::string::npos) return std::nullopt;
  fraction.resize(exponent, '0');
  const std::string whole = std::string(cell.substr(0, point)) + fraction;
  if (whole.size() > most_digits || !is_among(whole, digits)) return std::nullopt;
  const Number size = Number::parse(whole);
  return sign > 0 ? -size : size;
}

Number number_in(const Span& cell) {
  const std::string_view text = cell.text();
  if (std::optional<Number> number = number_of(text)) return std::move(*number);
  if (text.empty()) throw InputError(cell, "a term is missing here");
  if (ellipsis_at(text) > 0) throw InputError(cell, "terms are left out here", "print or copy the whole list");
  if (is_among(text, digits)) throw InputError(cell, "this term has more than 1000 digits");
  if (has_thousands(text)) {
    throw InputError(cell, fmt::format("it is unclear whether '{}' has a thousands separator", cell.brief()),
                     "write whole numbers with digits only");
  }
  if (text.starts_with('#'))
    throw InputError(cell, fmt::format("expected a whole number, found the spreadsheet error '{}'", cell.brief()));
  throw InputError(cell, fmt::format("expected a whole number, found '{}'", cell.brief()), "a comment starts with #");
}

}  // namespace nimprove::terms
