// Finds the words above the terms of a file. If they, or the words beside the terms, are titles, the file is a table.
#include "verify/terms/published.hpp"

#include <algorithm>
#include <regex>

#include "verify/terms/readers.hpp"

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

Readings read_any_form(const Layout& layout, Quantity wanted) {
  Span body = layout.body;
  if (layout.is_json()) {
    body.end = body.begin + std::min(body.text().rfind("\n```"), body.text().size());
    return readings_of(read_list(values_in_json(body)), wanted, false);
  }
  if (auto table = layout.heading ? below_titles(*layout.heading, body, wanted) : std::nullopt)
    return std::move(*table);
  if (!is_oeis_entry(body.source->text()) &&
      (Row(body).is_titled() || Row(without_comments_above(after_first_line(body))).is_titled()))
    return beside_titles(body, wanted);
  const List list = read_list(body);
  Readings readings = readings_of(list, wanted, layout.heading.has_value());
  Sequence& terms = readings.sequences.front();
  terms.ellipsis = list.ellipsis;
  // A title above a list says what it holds, as it would above a column.
  if (layout.heading && is_known_title(*layout.heading) && !terms.first_index) {
    Grid column{terms.source};
    for (std::size_t i = 0; i < std::min<std::size_t>(terms.size(), 100); ++i) column.add(terms.span(i), true);
    read_table({*layout.heading}, column, wanted);
  }
  return readings;
}

void require_terms(const Sequence& terms) {
  bool are_outcomes = true;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    are_outcomes &= is_outcome(terms.span(i).text());
    static_cast<void>(terms[i]);
  }
  if (are_outcomes && terms.quantity != Quantity::outcome)
    throw InputError(terms.span(0), "these terms are outcomes", "add --of outcome");
  if (terms.first_index && *terms.first_index < 0)
    throw InputError(terms.source->name(), "the offset is negative, and heaps count from 0");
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

Term Sequence::operator[](std::size_t position) const {
  if (position >= size()) position = *period_start + (position - *period_start) % (size() - *period_start);
  const Span cell = span(position);
  const std::string_view text = cell.text();
  if (quantity == Quantity::outcome && is_outcome(text)) return {text == "N" ? 1 : 0, cell};
  const bool is_letter = text.size() == 1 && text[0] >= 'A' && text[0] <= 'Z';
  if (is_letter && lists_values(quantity) && quantity != Quantity::outcome) return {text[0] - 'A' + 10, cell};
  return {number_in(cell), cell};
}

Readings read_published(const Source& source, Quantity wanted) {
  Readings readings = read_any_form(Layout(source), wanted);
  std::ranges::for_each(readings.sequences, require_terms);
  return readings;
}

}  // namespace nimprove::terms
