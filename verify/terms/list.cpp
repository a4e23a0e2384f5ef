#include "verify/terms/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <utility>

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

  void take_prompt() {
    static const std::regex prompt(R"( *(Out\[\d+\] *[=:]|%\d+ *=|A\d{6} *,|[A-Za-z_][\w.]* *(:?=|<-)))");
    if (take_label(line_, prompt)) list_.rows = List::Rows::wrapped;
  }

  void start_line() {
    line_ = first_line(rest_);
    rest_ = after_first_line(rest_);
    if (is_decoration(line_.text())) line_.begin = line_.end;
    if (labels_ == Labels::oeis) take_oeis_label();
    if (labels_ == Labels::r) take_r_label();
    if (labels_ == Labels::none && atoms_scanned_ == 0) take_prompt();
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
    const std::string_view text = line_.text();
    for (const auto& [open, close] :
         {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"'", "'"}, {"“", "”"}}) {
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
    const std::string_view name = atom.span.text().substr(atom.span.text().rfind('.') + 1);
    return next_.kind == Kind::opening && std::ranges::count(names, name) > 0;
  }

  /// Reads one item, and says whether it is a group.
  bool item(int depth, std::string_view bracket) {
    const bool is_named = next_.kind == Kind::atom;
    if (is_named) {
      const Token atom = advance();
      if (calls(atom, {"int64", "int32", "uint32", "uint64"})) {  // This is how NumPy shows one number.
        group(depth);
      } else if (!calls(atom, {"c", "array", "vector", "Vec", "Vecsmall"})) {
        if (depth == 0 || !atom.span.text().starts_with("dtype=")) add(atom);
        if (next_.kind == Kind::colon) pair(bracket);
      } else {
        return named_group(depth);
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

}  // namespace

List read_list(const Span& text) {
  List list = ListReader(text).read();
  if (list.grid.cells.empty()) throw InputError(text.source->name(), "the file has no terms");
  if (list.rows == List::Rows::lines && (list.is_bracketed || list.period_start)) list.rows = List::Rows::wrapped;
  if (list.period_start == list.grid.cells.size()) throw InputError(text.source->name(), "the period is empty");
  return list;
}

bool is_oeis_entry(std::string_view text) {
  return text.starts_with("%S ") || text.find("\n%S ") != std::string_view::npos;
}

}  // namespace nimprove::terms
