#include "verify/terms/layout.hpp"

#include <algorithm>
#include <regex>

#include "verify/terms/csv.hpp"
#include "verify/terms/list.hpp"
#include "verify/terms/table.hpp"

namespace nimprove::terms {
namespace {

bool starts_like(const Span& text, const std::regex& pattern) {
  const std::string_view start = text.text().substr(0, 200);
  return std::regex_search(start.begin(), start.end(), pattern, std::regex_constants::match_continuous);
}

Span without_comments_above(Span text) {
  for (; text.begin < text.end; text = after_first_line(text)) {
    std::string_view line = first_line(text).text();
    while (const std::size_t blank = blank_at(line)) line.remove_prefix(blank);
    if (!is_decoration(line) && !is_comment(line)) break;
  }
  return text;
}

bool is_term(const Span& cell) { return number_of(cell.text()) || is_outcome(cell.text()); }

/// The start of the first line of a text, as the row of a table. It has no cells if it cannot be one.
struct Row {
  explicit Row(const Span& text, std::optional<char> chosen = std::nullopt) : line(first_line(text)) {
    line.end = line.begin + std::min({line.text().size(), line.text().find(" # "), std::size_t{4096}});
    delimiter = chosen ? *chosen : delimiter_of(line);
    cells = cells_of_line(line, delimiter);
  }

  [[nodiscard]] bool has(bool (*test)(const Span&)) const { return std::ranges::any_of(cells, test); }
  [[nodiscard]] bool has_known_titles() const { return delimiter != ' ' && has(is_known_title); }

  /// A caption has no digits. A title may have some, if another is known.
  [[nodiscard]] bool is_words() const {
    static const std::regex only_outcomes(R"([^A-Za-z]*([PN]+\b[^A-Za-z]*)*$)");
    static const std::regex missing_term(R"(\W*(NA|N/A|[Nn]a[Nn]|null|NULL|None)\W*$|\s*#)");
    static const std::regex start_of_list(R"(\s*[\[{]|.*([\[({] *$|[=(\[] *["'][PN]+["']))");
    // pandas calls a column without a name 0, a notebook numbers its input, and the OEIS its entries.
    static const std::regex numbered(R"(,0$|In ?\[\d+\]|A\d{6}\D*$)");
    if (starts_like(line, numbered)) return true;
    if (starts_like(line, only_outcomes) || starts_like(line, missing_term) || starts_like(line, start_of_list))
      return false;
    if (std::ranges::count_if(cells, is_term) > 1) return false;
    return line.text().find_first_of(digits) == std::string_view::npos ||
           (has_known_titles() && !has([](const Span& cell) { return starts_with_digit(cell.text()); }));
  }

  /// As in `g(n) & 0 & 0 & 1`.
  [[nodiscard]] bool is_titled() const {
    const auto title = std::ranges::find_if(cells, [](const Span& cell) { return !cell.text().empty(); });
    return cells.end() - title > 2 && is_known_title(title[0]) && is_term(title[1]) &&
           !(is_outcome(title[0].text()) && is_outcome(title[1].text()));
  }

  Span line;
  char delimiter;
  std::vector<Span> cells;
};

/// Empty if the heading is only a caption.
std::optional<Readings> below_titles(const Span& heading, const Span& body, Quantity wanted) {
  const Row top(heading);
  const Row first(body, top.delimiter);
  std::vector<Span> titles = top.cells;
  if (titles.empty()) return std::nullopt;
  // A caption may name a quantity too, as in "Nim values, normal play".
  const bool is_prose = top.delimiter == ' ' || heading.text().find(", ") != std::string_view::npos;
  const bool are_sure = titles.size() > 1 && top.has(is_known_title) &&
                        (!is_prose || std::ranges::all_of(titles, is_known_title) ||
                         top.has([](const Span& title) { return is_known_title(title) && is_index_title(title); }));
  const bool fits = first.cells.size() == titles.size();
  // A data frame has no title over its row labels. Its titles are indented, or from R in quotes.
  const bool is_indented = heading.text().starts_with(' ') || heading.text().starts_with('"');
  const bool may_have_labels = first.cells.size() == titles.size() + 1 && !first.cells.back().text().empty() &&
                               (are_sure || (is_indented && top.has(is_known_title)));
  // Words with only blanks between them are likely a sentence, so they need more to be titles.
  const bool is_aligned = Row(body).delimiter == ' ' || Row(body).delimiter == '\t';
  if (top.delimiter == ' ' ? !is_aligned || !(may_have_labels || (fits && are_sure)) : !fits && !are_sure)
    return std::nullopt;

  const Grid rows = read_csv(after_first_line(heading.through(body)), top.delimiter);
  if (may_have_labels && (is_indented || rows.counts_up(0, 2)))
    titles.insert(titles.begin(), {heading.source, heading.begin, heading.begin});
  return read_table(std::move(titles), rows, wanted);
}

Readings beside_titles(const Span& body, Quantity wanted) {
  const Grid turned = transposed(read_csv(body, Row(body).delimiter));
  std::vector<Span> titles;
  Grid rows{body.source};
  for (std::size_t row = 0; row < turned.rows(); ++row) {
    // Markdown has an empty column in front.
    const bool is_title = std::ranges::all_of(titles, [](const Span& title) { return title.text().empty(); });
    if (is_title) titles.clear();
    for (std::size_t column = 0; column < turned.width(row); ++column)
      is_title ? titles.push_back(turned.at(row, column)) : rows.add(turned.at(row, column), column == 0);
  }
  return read_table(std::move(titles), rows, wanted);
}

}  // namespace

Layout::Layout(const Source& source) : body(without_comments_above({&source, 0, source.text().size()})) {
  constexpr int most_lines = 100;
  static const std::regex letter(R"("?["A-Za-z])");
  Span text = body;
  for (int i = 0; i < most_lines && text.begin < text.end && !is_oeis_entry(source.text()); ++i) {
    const Row row(text);
    const Span next = without_comments_above(after_first_line(text));
    if (row.is_words() && (text.begin == body.begin || row.has_known_titles() || is_known_title(row.line))) {
      heading = row.line;
      body = next;
      // Below titles, even words are a row, unless they are titles too.
      const Row below(next, row.delimiter);
      if (row.has_known_titles() && below.cells.size() != 1 && (!below.has_known_titles() || below.has(is_term))) break;
    } else if (!starts_like(text, letter) || row.is_titled()) {
      break;  // But a caption with digits is passed over, if known titles follow.
    }
    text = next;
  }
}

bool Layout::is_json() const {
  static const std::regex object(R"(\s*\{\s*"[^\d"])");  // {"0": 0, "1": 1} is a list of pairs.
  return starts_like(body, object);
}

std::optional<Readings> Layout::table(Quantity wanted) const {
  if (auto readings = heading ? below_titles(*heading, body, wanted) : std::nullopt) return readings;
  if (is_oeis_entry(body.source->text())) return std::nullopt;
  if (Row(body).is_titled() || Row(without_comments_above(after_first_line(body))).is_titled())
    return beside_titles(body, wanted);
  return std::nullopt;
}

}  // namespace nimprove::terms
