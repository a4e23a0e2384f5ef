// The grammar of a list of terms, as people and programs write one:
//
//   list  = items [ "(" items ")" ] [ "..." ]          The brackets hold a period.
//   items = item { [ "," | ";" ] item } [ "," ]        All are atoms, or all are groups.
//   item  = atom | atom ":" atom | [ name ] group      The name is one such as c or array.
//   group = "[" items "]" | "{" items "}" | "(" items ")"
//
// Before that, comments go, and so does what a program puts in front: a prompt such as `Out[1]=`, or the labels that R
// and the OEIS give each line.
//
// A list without titles then means a word, the rows of a b-file, pairs, or simply one term after another.
#include <fmt/format.h>

#include <map>
#include <regex>
#include <utility>

#include "verify/terms/readers.hpp"

namespace nimprove::terms {
namespace {

using Match = std::match_results<std::string_view::const_iterator>;

/// Removes the label from the start of the line, if it is there. No label is long.
std::optional<Match> take_label(Span& line, const std::regex& label) {
  const std::string_view start = line.text().substr(0, 100);
  Match match;
  if (!std::regex_search(start.begin(), start.end(), match, label, std::regex_constants::match_continuous))
    return std::nullopt;
  line.begin += static_cast<std::size_t>(match.length());
  return match;
}

struct Token {
  enum class Kind { atom, opening, closing, separator, colon, ellipsis, end };
  Kind kind;
  Span span;
  bool starts_line = false;
};

class ListReader {
 public:
  explicit ListReader(const Span& text)
      : list_{{text.source}}, rest_(text), line_{text.source, text.begin, text.begin} {
    static const std::regex r_start(R"(\s*(\[\[1\]\]\s+)?\[\d+\] +["\w-])");
    Span start = text;
    labels_ = is_oeis_entry(text.text()) ? Labels::oeis : take_label(start, r_start) ? Labels::r : Labels::none;
    if (labels_ != Labels::none) list_.rows = List::Rows::labelled;
  }

  List read() {
    advance();
    items(0, "");
    if (next_.kind != Kind::end) throw InputError(next_.span, "this bracket closes nothing");
    if (list_.rows == List::Rows::tuples) list_.grid.row_starts = std::move(tuple_starts_);
    if (list_.grid.cells.empty()) throw InputError(rest_.source->name(), "the file has no terms");
    if (list_.period_start == list_.grid.cells.size()) throw InputError(rest_.source->name(), "the period is empty");
    if (list_.rows == List::Rows::lines && (list_.is_bracketed || list_.period_start)) list_.rows = List::Rows::wrapped;
    return std::move(list_);
  }

 private:
  using Kind = Token::Kind;
  enum class Labels { none, r, oeis };

  // Lines.

  void take_oeis_label() {
    static const std::regex label(R"(%(\w) +(A\d+ +)?)");
    const std::optional<Match> match = take_label(line_, label);
    const char field = match ? *(*match)[1].first : ' ';
    if (field == 'O')
      list_.offset =
          number_in({line_.source, line_.begin, line_.begin + std::min(line_.text().find(','), line_.text().size())});
    if (field < 'S' || field > 'U') {
      line_.begin = line_.end;
    } else if (field != 'S' + labels_seen_++) {
      throw InputError(line_, "the lines %S, %T and %U must come once each, in this order", "give one whole entry");
    }
  }

  /// R starts each line with the position of its first term, and each member of a list with a line such as [[2]].
  void take_r_label() {
    static const std::regex label(R"( *\[(\[?)(\d{1,9})\]\]?)");
    const Span whole = line_;
    const std::optional<Match> match = take_label(line_, label);
    if (!match) return;
    if (match->length(1) > 0) {
      member_start_ = atoms_scanned_;
    } else if (std::stoul(match->str(2)) != atoms_scanned_ - member_start_ + 1) {
      throw InputError(whole, "this label does not count the terms before it", "print or copy the whole list");
    }
  }

  void start_line() {
    static const std::regex prompt(R"( *(Out\[\d+\] *[=:]|%\d+ *=|A\d{6} *,|[A-Za-z_][\w.]* *(:?=|<-)))");
    line_ = first_line(rest_);
    rest_ = after_first_line(rest_);
    if (is_decoration(line_.text())) line_.begin = line_.end;
    if (labels_ == Labels::oeis) take_oeis_label();
    if (labels_ == Labels::r) take_r_label();
    if (labels_ == Labels::none && atoms_scanned_ == 0 && take_label(line_, prompt)) list_.rows = List::Rows::wrapped;
  }

  // Tokens.

  /// Mathematica ends a line with a backslash, and PARI a column with a tilde.
  static std::size_t filler_at(std::string_view text) {
    if (is_comment(text) || text == "\\" || text == "." || text == "~") return text.size();
    return text.starts_with('$') ? 1 : blank_at(text);
  }

  Token cut(Kind kind, std::size_t length) {
    line_.begin += length;
    return {kind, {line_.source, line_.begin - length, line_.begin}};
  }

  Token scan() {
    using Quotes = std::pair<std::string_view, std::string_view>;
    static constexpr std::array quotes{Quotes{"\"", "\""}, Quotes{"'", "'"}, Quotes{"“", "”"}};
    const std::string_view text = line_.text();
    for (const auto& [open, close] : quotes) {
      if (text[0] != open[0]) continue;
      const std::size_t end = text.starts_with(open) ? text.find(close, open.size()) : std::string_view::npos;
      if (end == std::string_view::npos) continue;
      const Span quoted = cut(Kind::atom, end + close.size()).span;
      return {Kind::atom, {quoted.source, quoted.begin + open.size(), quoted.end - close.size()}};
    }
    if (const std::size_t length = ellipsis_at(text)) return cut(Kind::ellipsis, length);
    constexpr std::string_view marks = "([{)]},;:";
    if (const std::size_t mark = marks.find(text.front()); mark != std::string_view::npos)
      return cut(mark < 3 ? Kind::opening : mark < 6 ? Kind::closing : mark < 8 ? Kind::separator : Kind::colon, 1);
    std::size_t length = 1;
    for (std::string_view tail; !(tail = text.substr(length)).empty(); ++length) {
      if (starts_with_digit(tail)) continue;
      if (marks.find(tail[0]) != std::string_view::npos || tail[0] == '$' || is_comment(tail) ||
          blank_at(tail) + ellipsis_at(tail) > 0)
        break;
    }
    return cut(Kind::atom, length);
  }

  Token advance() {
    bool starts_line = false;
    for (;;) {
      while (const std::size_t filler = filler_at(line_.text())) line_.begin += filler;
      if (line_.begin < line_.end || rest_.begin == rest_.end) break;
      start_line();
      starts_line = true;
    }
    Token token = line_.begin < line_.end ? scan() : cut(Kind::end, 0);
    token.starts_line = starts_line || token.kind == Kind::end;
    atoms_scanned_ += token.kind == Kind::atom ? 1 : 0;
    return std::exchange(next_, token);
  }

  // The grammar.

  void start_tuple(std::size_t position) {
    if (tuple_starts_.back() < position) tuple_starts_.push_back(static_cast<std::uint32_t>(position));
  }

  void add(const Token& atom) {
    if (starts_tuple_) start_tuple(list_.grid.cells.size());
    list_.grid.add(atom.span, atom.starts_line || starts_line_);
    starts_tuple_ = starts_line_ = false;
  }

  /// A spreadsheet pads its lines with separators. Anywhere else, an empty place is a missing term.
  void separators(int depth, bool is_first) {
    const Token first = advance();
    std::optional<Span> empty = is_first ? std::optional(first.span) : std::nullopt;
    while (next_.kind == Kind::separator && !next_.starts_line) empty = advance().span;
    if (empty && !first.starts_line && !next_.starts_line) throw InputError(*empty, "a term is missing before this");
    if (!list_.padding) list_.padding = empty;
    starts_line_ |= first.starts_line;
    list_.has_commas = true;
    list_.first_line_goes_on |= list_.grid.rows() == 1 && next_.starts_line;
    // PARI's [0, 0; 1, 1] has a row for each pair.
    if (depth > 0 && first.span.text() == ";") {
      list_.rows = List::Rows::tuples;
      starts_tuple_ = true;
    }
  }

  void pair(std::string_view bracket) {
    const Token colon = advance();
    if (bracket != "{" || next_.kind != Kind::atom) throw InputError(colon.span, "expected a list, and not a ':'");
    list_.rows = List::Rows::tuples;
    start_tuple(list_.grid.cells.size() - 1);
    add(advance());
  }

  void group(int depth) {
    constexpr int deepest = 8;
    const Span opening = advance().span;
    if (depth > deepest) throw InputError(opening, "these brackets are nested too deeply for a list");
    items(depth + 1, opening.text());
    if (next_.kind != Kind::closing)
      throw InputError(opening, "this bracket is never closed, so the list is cut short");
    const Span closing = advance().span;
    if (std::string_view("([{").find(opening.text()) != std::string_view(")]}").find(closing.text()))
      throw InputError(closing, fmt::format("this does not close the '{}' before it", opening.text()));
  }

  /// Whether this names a function that lists its arguments, as range(1, 5) does not.
  [[nodiscard]] bool calls(const Token& atom, std::initializer_list<std::string_view> names) const {
    const std::string_view name = atom.span.text();
    return next_.kind == Kind::opening && std::ranges::count(names, name.substr(name.rfind('.') + 1)) > 0;
  }

  /// Reads one item, and says whether it is a group.
  bool item(int depth, std::string_view bracket) {
    if (next_.kind == Kind::atom) {
      const Token atom = advance();
      if (calls(atom, {"c", "array", "vector", "Vec", "Vecsmall"})) return named_group(depth);
      if (calls(atom, {"int64", "int32", "uint32", "uint64"})) {  // This is how NumPy shows one number.
        group(depth);
      } else {
        if (depth == 0 || !atom.span.text().starts_with("dtype=")) add(atom);
        if (next_.kind == Kind::colon) pair(bracket);
      }
      return false;
    }
    if (next_.kind != Kind::opening) throw InputError(next_.span, "expected a term");
    list_.is_bracketed = starts_tuple_ = true;
    if (depth > 0) list_.rows = List::Rows::tuples;
    group(depth);
    return true;
  }

  /// The brackets of array([...]) make one list, and no tuple in a list.
  bool named_group(int depth) {
    list_.is_bracketed = true;
    const Span opening = advance().span;
    if (depth > 0) throw InputError(opening, "expected a term, and not another list");
    next_.kind == Kind::opening ? group(depth) : items(depth + 1, "");
    if (next_.kind == Kind::separator) advance();
    if (next_.span.text().starts_with("dtype=")) advance();
    if (next_.kind != Kind::closing) throw InputError(opening, "this bracket is not closed where the list ends");
    advance();
    return true;
  }

  void items(int depth, std::string_view bracket) {
    std::size_t atoms = 0;
    std::size_t groups = 0;
    while (next_.kind != Kind::closing && next_.kind != Kind::end) {
      const Span start = next_.span;
      if (next_.kind == Kind::separator) {
        separators(depth, atoms + groups == 0);
      } else if (next_.kind == Kind::ellipsis) {
        list_.ellipsis = advance().span;
      } else if (list_.ellipsis) {
        throw InputError(*list_.ellipsis, "terms are left out here", "print or copy the whole list");
      } else if (depth == 0 && list_.period_start) {
        throw InputError(start, "nothing can follow the period");
      } else if (depth == 0 && atoms > 0 && start.text() == "(" && labels_ == Labels::none) {
        list_.period_start = list_.grid.cells.size();
        group(depth);
      } else {
        ++(item(depth, bracket) ? groups : atoms);
        if (atoms > 0 && groups > 0)
          throw InputError(start, "terms stand both inside and outside brackets", "a period is written as in 0112(03)");
        if (groups > 1) list_.rows = List::Rows::tuples;
        // One atom alone in round brackets is no tuple.
        if (depth == 0 && groups == 1 && start.text() == "(" && labels_ == Labels::none &&
            list_.grid.cells.size() == 1 && !list_.has_commas) {
          list_.period_start = 0;
          list_.is_bracketed = false;
        }
      }
    }
  }

  List list_;
  Span rest_;
  Span line_;  // What is left of it.
  Token next_{Kind::end, {}};
  Labels labels_;
  int labels_seen_ = 0;
  std::size_t atoms_scanned_ = 0;
  std::size_t member_start_ = 0;
  std::deque<std::uint32_t> tuple_starts_{0};
  bool starts_tuple_ = false;
  bool starts_line_ = false;
};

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

List read_list(const Span& text) { return ListReader(text).read(); }

bool is_oeis_entry(std::string_view text) {
  if (text.find('%') == std::string_view::npos) return false;  // This search is far quicker than one for a line end.
  return text.starts_with("%S ") || text.find("\n%S ") != std::string_view::npos;
}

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
