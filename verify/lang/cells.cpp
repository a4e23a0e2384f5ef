#include "verify/lang/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace nimprove::lang {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view separators = ",;|&";

bool is_decimal_digit(char c) { return c >= '0' && c <= '9'; }
bool is_among(char c, std::string_view characters) { return characters.find(c) != npos; }

/// The length of the one of `marks` that starts the text, or 0.
std::size_t mark_at(std::string_view text, std::initializer_list<std::string_view> marks) {
  const auto* found = std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
  return found == marks.end() ? 0 : found->size();
}

std::size_t blank_at(std::string_view text) {
  if (is_among(text.front(), " \t\x1A\"'$")) return 1;
  return mark_at(text, {"\\\\", "\\hline", "\u00A0", "\u2009", "\u202F", "\u3000", "“", "”"});
}

std::size_t ellipsis_at(std::string_view text) { return mark_at(text, {"...", "…", "\\ldots", "\\dots"}); }

/// How much of the start of the text fits a pattern, in which '9' is some digits and ' ' any blanks; or 0.
std::size_t matched(std::string_view text, std::string_view pattern) {
  std::size_t at = 0;
  for (const char wanted : pattern) {
    const std::size_t from = at;
    if (wanted == '9' || wanted == ' ') {
      at = std::min(text.find_first_not_of(wanted == '9' ? decimal_digits : " \t", at), text.size());
    } else if (at < text.size() && text[at] == wanted) {
      ++at;
    }
    if (at == from && wanted != ' ') return 0;
  }
  return at;
}

/// The length of what stands before the bracket in `Out[1]= {`, `%1 = [`, `g <- c(` or `array([`; or 0.
std::size_t prompt_at(std::string_view line) {
  std::size_t at = 0;
  for (const std::string_view pattern : {" Out[9] = ", " Out[9] : ", " %9 = "})
    at = std::max(at, matched(line, pattern));
  const std::size_t name_end =
      line.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.:=<- ", at);
  if (name_end == npos || name_end == 0 || !is_among(line[name_end], "([{")) return at;
  // A title such as g(n) has no number behind its bracket.
  const std::size_t first = line.find_first_not_of("([{ \"'", name_end);
  const bool opens_list = first == npos || is_decimal_digit(line[first]) ||
                          matched(line.substr(first + 1), "\"") + matched(line.substr(first + 1), "'") > 0;
  // Any other function, such as range(1, 5), does not list its arguments.
  std::string_view name = line.substr(0, name_end);
  name.remove_prefix(name.find_last_of(" =-:.") + 1);
  const bool lists =
      name.empty() || name == "c" || name == "array" || name == "vector" || name == "Vec" || name == "Vecsmall";
  const bool has_name = line.find_first_not_of(' ', at) < name_end;
  return opens_list && lists && has_name ? name_end : at;
}

class GridReader {
 public:
  explicit GridReader(const Source& source) : source_(source), text_(source.text()) { grid_.source = &source; }

  Grid read() {
    const auto [begin, end] = json_values();
    is_oeis_entry_ = matched(text_, "%S A9") > 0 || text_.find("\n%S A") != npos;
    for (std::size_t at = begin; at < end;) {
      const std::string_view whole = text_.substr(at, std::min(text_.find('\n', at), end) - at);
      const Span line{&source_, at, at + std::min(whole.find('#'), whole.size())};
      refuse_error_cell({&source_, line.end, at + whole.size()});
      at += whole.size() + 1;
      // R heads each member of a list with a line such as [[1]].
      const bool heads_member = !whole.empty() && matched(whole, "[[9]] ") == whole.size() &&
                                matched(text_.substr(std::min(at, end)), " [9]") > 0;
      if (!whole.starts_with("```") && !is_rule(line.text()) && !heads_member) read_line(line);
    }

    // One group in brackets is a list. So are several that neither lie in another nor have commas between them.
    grid_.has_tuples = !tuple_starts_.empty() && (is_nested_ || (tuple_starts_.size() > 1 && has_loose_comma_));
    if (grid_.has_tuples) grid_.row_starts = std::move(tuple_starts_);
    while (grid_.rows() > 0 && grid_.row_starts.back() >= grid_.cells.size()) grid_.row_starts.pop_back();
    if (grid_.has_tuples && grid_.rows() > 0 && grid_.row_starts.front() > 0) grid_.row_starts.push_front(0);
    return std::move(grid_);
  }

 private:
  /// The bytes that hold the terms: the list in JSON such as `seq` writes, or else all.
  std::pair<std::size_t, std::size_t> json_values() {
    constexpr std::string_view key = "\"values\"";
    const std::size_t at = text_.find('{') < text_.find(key) ? text_.find(key) : npos;
    const std::size_t begin = at == npos ? npos : text_.find('[', at);
    if (begin == npos) return {0, text_.size()};
    grid_.is_printed_list = true;
    return {begin + 1, std::min(text_.find(']', begin), text_.size())};
  }

  /// A spreadsheet's errors start like a comment, but stand for a term.
  static void refuse_error_cell(const Span& comment) {
    const std::size_t length =
        mark_at(comment.text(), {"#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"});
    if (length == 0) return;
    throw InputError(comment, fmt::format("expected a whole number, found the spreadsheet error '{}'",
                                          comment.text().substr(0, length)));
  }

  /// An empty row of a spreadsheet, or the line under the titles of a table in Markdown.
  static bool is_rule(std::string_view line) { return line.find_first_not_of(",;|-:+= \t") == npos; }

  void read_line(Span line) {
    const std::string_view text = line.text();
    if (is_oeis_entry_) {
      if (const std::size_t at = matched(text, "%O A9 "); at > 0)
        grid_.offset = term_of(text.substr(at, text.find(',', at) - at));
      if (text.size() < 2 || text[0] != '%' || !is_among(text[1], "STU")) return;
    }
    std::size_t label =
        text.starts_with('%') && text.size() > 2 && is_among(text[1], "STU") ? matched(text.substr(2), " A9 ") : 0;
    label = label > 0 ? label + 2 : matched(text, "A9 ,");
    // R starts each line with the position of its first term.
    if (const std::size_t position = matched(text, " [9] ");
        position > 0 && position < text.size() && !is_among(text[position], separators))
      label = position;
    grid_.is_printed_list |= label > 0;
    if (grid_.cells.empty() && label == 0) label = prompt_at(text);
    line.begin += label;
    if (grid_.cells.empty() && label == 0 && take_titles(line)) return;
    // NumPy ends a list with the type of its terms, and Mathematica a line with a backslash.
    line.end = line.begin + std::min(line.text().find("dtype="), line.text().size());
    if (line.text().ends_with('\\') && !line.text().ends_with("\\\\")) --line.end;
    read_cells(line);
  }

  /// Takes the line if it has words and no number.
  bool take_titles(const Span& line) {
    const std::string_view text = line.text();
    const bool delimited = text.find_first_of(",;|&\t") != npos;
    // pandas calls a column without a name 0.
    const bool is_unnamed_series = text == ",0" && text_.substr(line.end).starts_with("\n0,");
    std::vector<std::string> titles;
    bool has_word = is_unnamed_series;
    for (std::size_t at = 0; at <= text.size();) {
      const std::size_t end = std::min(text.find_first_of(delimited ? ",;|&\t" : " ", at), text.size());
      std::string title;
      for (const char c : text.substr(at, end - at)) {
        if (!is_among(c, " \"'$\\[]{}*`")) title += c;
      }
      at = end + 1;
      const std::size_t first = title.find_first_not_of("(-");
      if (first != npos && is_decimal_digit(title[first]) && !is_unnamed_series) return false;
      has_word |= std::ranges::any_of(
          title, [](char c) { return c != 'P' && c != 'N' && std::isalpha(static_cast<unsigned char>(c)) != 0; });
      for (char& c : title) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      if (delimited || !title.empty()) titles.push_back(std::move(title));
      if (titles.size() > most_titles) return false;
    }
    if (!has_word) return false;
    while (titles.back().empty()) titles.pop_back();
    grid_.first_title_is_empty =
        delimited ? titles.front().empty() && !text.starts_with('|') : is_among(text.front(), " \"");
    titles.erase(titles.begin(), std::ranges::find_if_not(titles, &std::string::empty));
    grid_.titles = std::move(titles);
    grid_.titles_are_delimited = delimited;
    grid_.title_line = line;
    return true;
  }

  void read_cells(const Span& line) {
    const std::size_t first = grid_.cells.size();
    std::size_t pending = 0;  // Separators since the last cell of this line.
    for (std::size_t at = line.begin; at < line.end;) {
      const std::string_view rest = text_.substr(at, line.end - at);
      const char c = rest.front();
      std::size_t length = 1;
      if (is_among(c, separators) || (c == ':' && is_in_braces_)) {
        ++pending;
        note_separator(c, first == 0);
      } else if (is_among(c, "([{")) {
        is_in_braces_ = c == '{';
        open_bracket();
      } else if (is_among(c, ")]}")) {
        depth_ -= std::min<std::size_t>(depth_, 1);
      } else if (!is_decimal_digit(c) && (length = ellipsis_at(rest)) > 0) {
        grid_.final_ellipsis = Span{&source_, at, at + length};
      } else if (is_decimal_digit(c) || (length = blank_at(rest)) == 0) {
        length = cell_length(rest);
        if (grid_.final_ellipsis)
          throw InputError(*grid_.final_ellipsis, "terms are left out here", "print or copy the whole list");
        if (grid_.cells.size() == first) grid_.row_starts.push_back(static_cast<std::uint32_t>(first));
        for (; pending > 1; --pending) add_cell(at, at);
        pending = 0;
        add_cell(at, at + length);
      }
      at += length;
    }
    if (first == 0 && !grid_.cells.empty())
      grid_.first_row_goes_on = pending > 0 && line.text().find_first_of("|&") == npos;
  }

  [[nodiscard]] std::size_t cell_length(std::string_view text) const {
    std::size_t length = 1;
    for (; length < text.size(); ++length) {
      const char c = text[length];
      if (is_decimal_digit(c)) continue;
      const std::string_view rest = text.substr(length);
      // The brackets of g(n) belong to it.
      if (c == '(' && std::isalpha(static_cast<unsigned char>(text.front())) != 0 && rest.size() > 2 && rest[2] == ')')
        return length + 3;
      if (is_among(c, ",;|&()[]{}") || (c == ':' && is_in_braces_) || blank_at(rest) + ellipsis_at(rest) > 0) break;
    }
    return length;
  }

  void add_cell(std::size_t begin, std::size_t end) {
    if (std::exchange(starts_tuple_, false)) tuple_starts_.push_back(static_cast<std::uint32_t>(grid_.cells.size()));
    grid_.cells.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
  }

  void open_bracket() {
    // array([...]) has two brackets for one list, so nesting shows only when a second group opens inside a first.
    is_nested_ |= depth_ > 0 && !grid_.cells.empty();
    starts_tuple_ = true;
    ++depth_;
  }

  void note_separator(char c, bool in_first_row) {
    grid_.first_row_has_commas |= in_first_row && is_among(c, ",;");
    has_loose_comma_ |= depth_ == 0;
    // Python's {0: 0, 1: 1} and PARI's [0, 0; 1, 1] are lists of pairs too.
    has_colons_ |= c == ':';
    has_inner_commas_ |= c == ',' && depth_ > 0;
    if (depth_ > 0 && ((c == ',' && has_colons_) || (c == ';' && has_inner_commas_))) starts_tuple_ = is_nested_ = true;
  }

  static constexpr std::size_t most_titles = 10'000;

  const Source& source_;
  std::string_view text_;
  Grid grid_;
  std::deque<std::uint32_t> tuple_starts_;
  std::size_t depth_ = 0;
  bool is_oeis_entry_ = false;
  bool starts_tuple_ = false;
  bool is_nested_ = false;
  bool is_in_braces_ = false;
  bool has_loose_comma_ = false;
  bool has_inner_commas_ = false;
  bool has_colons_ = false;
};

}  // namespace

Grid read_grid(const Source& source) { return GridReader(source).read(); }

bool is_outcome(std::string_view cell) { return cell == "P" || cell == "N"; }

std::optional<Number> term_of(std::string_view cell) {
  constexpr std::size_t most_digits = 1000;  // The OEIS allows no more.
  if (is_outcome(cell)) return cell == "N" ? 1 : 0;
  if (cell.ends_with('L')) cell.remove_suffix(1);
  const std::size_t sign = mark_at(cell, {"-", "−"});
  cell.remove_prefix(sign);
  if (std::int64_t small = 0; !cell.empty() && is_decimal_digit(cell.front()) && cell.size() < 19 &&
                              std::from_chars(cell.begin(), cell.end(), small).ptr == cell.end())
    return sign > 0 ? -small : small;

  // NumPy writes 3 as 3.000e+00, and a sentence may end with "3.".
  std::size_t exponent = 0;
  if (const std::size_t mark = cell.find_first_of("eE"); mark != npos) {
    const std::string_view digits = cell.substr(mark + 1 + mark_at(cell.substr(mark + 1), {"+"}));
    if (digits.empty() || digits.size() > 3 ||
        std::from_chars(digits.begin(), digits.end(), exponent).ptr != digits.end())
      return std::nullopt;
    cell = cell.substr(0, mark);
  }
  const std::size_t point = std::min(cell.find('.'), cell.size());
  std::string fraction(cell.substr(std::min(point + 1, cell.size())));
  if (point == 0 || fraction.find_first_not_of('0', exponent) != npos) return std::nullopt;
  fraction.resize(exponent, '0');
  const std::string digits = std::string(cell.substr(0, point)) + fraction;
  if (digits.size() > most_digits || !std::ranges::all_of(digits, is_decimal_digit)) return std::nullopt;
  const Number size = Number::parse(digits);
  return sign > 0 ? -size : size;
}

}  // namespace nimprove::lang
