#include "verify/lang/published.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

namespace nimprove::lang {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

/// The length of the space, bracket or ellipsis that starts the text.
std::size_t padding_at(std::string_view text) {
  if (text.front() >= '0' && text.front() <= '9') return 0;
  if (std::string_view(" \t\x1A[]{}()\"").find(text.front()) != std::string_view::npos) return 1;
  for (const std::string_view padding : {"\u00A0", "\u2009", "\u202F", "\u3000", "“", "”", "…", "..."}) {
    if (text.starts_with(padding)) return padding.size();
  }
  return 0;
}

bool is_separator(char c) { return c == ',' || c == ';'; }

/// No digits, and letters that are not outcomes.
bool is_title(const Span& line) {
  const auto is_word = [](char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0 && c != 'P' && c != 'N'; };
  return line.text().find_first_of(decimal_digits) == std::string_view::npos &&
         std::ranges::any_of(line.text(), is_word);
}

/// A spreadsheet's errors start like a comment, but stand for a term.
void refuse_error_cell(const Span& comment) {
  for (const std::string_view error : {"#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"}) {
    if (comment.text().starts_with(error))
      throw InputError(comment, fmt::format("expected a whole number, found the spreadsheet error '{}'", error));
  }
}

Number term_in(const Span& field) {
  std::string_view text = field.text();
  if (text == "P" || text == "N") return text == "N" ? 1 : 0;
  // The end of a sentence, or a whole number written as 3.0.
  if (const std::size_t last = text.find_last_not_of('0'); last != std::string_view::npos && text[last] == '.')
    text = text.substr(0, last);
  const bool negative = text.starts_with('-') || text.starts_with("−");
  if (negative) text.remove_prefix(text.starts_with('-') ? 1 : std::string_view("−").size());
  if (text.empty() || text.find_first_not_of(decimal_digits) != std::string_view::npos)
    throw InputError(field, fmt::format("expected a whole number, found '{}'", field.brief()),
                     "a comment starts with #");
  constexpr std::size_t most_digits = 1000;  // The OEIS allows no more.
  if (text.size() > most_digits) throw InputError(field, "this term has more than 1000 digits");
  std::int64_t small = 0;
  const Number size = std::from_chars(text.begin(), text.end(), small).ec == std::errc() ? small : Number::parse(text);
  return negative ? -size : size;
}

}  // namespace

PublishedTerms::PublishedTerms(const Source& source) : source_(&source), rest_of_line_{&source} {
  choose_layout();
  for (PublishedTerms rest = *this; rest.next();) ++size_;
}

/// The next line that has a field, without its comment.
std::optional<Span> PublishedTerms::next_line() {
  const std::string_view text = source_->text();
  while (position_ < text.size()) {
    const std::string_view whole = text.substr(position_, text.find('\n', position_) - position_);
    const Span line{source_, position_, position_ + std::min(whole.find('#'), whole.size())};
    refuse_error_cell({source_, line.end, position_ + whole.size()});
    position_ += whole.size() + 1;
    const bool is_empty_row =
        line.text().find_first_not_of(",; \t") == std::string_view::npos || whole.starts_with("```");
    if (Span rest = line; !is_empty_row && take_field(rest)) return line;
  }
  return std::nullopt;
}

std::optional<Span> PublishedTerms::take_field(Span& line) const {
  int separators = 0;
  while (line.begin < line.end) {
    const std::size_t skipped = is_separator(line.text().front()) ? 1 : padding_at(line.text());
    if (skipped == 0) break;
    separators += is_separator(line.text().front()) ? 1 : 0;
    line.begin += skipped;
  }
  if (line.begin == line.end) return std::nullopt;
  Span field{source_, line.begin, line.begin};
  do {
    field.end = ++line.begin;
  } while (!one_digit_each_ && line.begin < line.end && !is_separator(line.text().front()) &&
           padding_at(line.text()) == 0);
  if (separators > 1) throw InputError(field, "a term is missing before this one");
  return field;
}

/// Up to three.
std::vector<Span> PublishedTerms::first_fields(Span line) const {
  std::vector<Span> fields;
  for (std::optional<Span> field; fields.size() < 3 && (field = take_field(line));) fields.push_back(*field);
  return fields;
}

/// Whether the next three lines each have an index and a term.
bool PublishedTerms::counts_up() const {
  PublishedTerms ahead = *this;
  std::optional<Number> previous;
  for (int i = 0; i < 3; ++i) {
    const std::optional<Span> line = ahead.next_line();
    const std::vector<Span> fields = line ? first_fields(*line) : std::vector<Span>();
    if (fields.size() != 2 || (previous && term_in(fields[0]) != *previous + 1)) return false;
    previous = term_in(fields[0]);
  }
  return true;
}

void PublishedTerms::choose_layout() {
  PublishedTerms ahead = *this;
  std::optional<Span> first = ahead.next_line();
  bool has_two_titles = false;
  for (; first && is_title(*first); first = ahead.next_line()) {
    position_ = ahead.position_;
    has_two_titles = first->text().find_first_of(",;\t") != std::string_view::npos && first_fields(*first).size() == 2;
  }
  if (!first) throw InputError(source_->name(), "the file has no terms");
  const std::vector<Span> fields = first_fields(*first);
  const bool is_alone = !ahead.next_line();
  const std::string_view start = fields[0].text();
  // A word such as 0011021 or PPNNP.
  one_digit_each_ =
      start.size() > 1 && (start.find_first_not_of("PN") == std::string_view::npos ||
                           (start.front() == '0' && start.find_first_not_of(decimal_digits) == std::string_view::npos &&
                            fields.size() == 1));
  const bool has_commas = first->text().find_first_of(",;") != std::string_view::npos;
  const bool goes_on = std::ranges::any_of(first->text().substr(fields.back().end - first->begin), is_separator);
  if (one_digit_each_ || start == "P" || start == "N") return;
  const bool is_like_a_list = goes_on || (is_alone && has_commas);
  if (has_two_titles ? fields.size() > 2 : fields.size() != 2 || (is_like_a_list && !counts_up())) return;
  index_ = term_in(fields[0]);
  if (index_ < 0) throw InputError(fields[0], "this index is negative, and heaps count from 0");
  first_index_ = index_;
}

std::optional<PublishedTerm> PublishedTerms::next() {
  std::optional<Span> field = first_index_ ? std::nullopt : take_field(rest_of_line_);
  const std::optional<Span> line = field ? std::nullopt : next_line();
  if (line && !first_index_) field = take_field(rest_of_line_ = *line);
  if (line && first_index_) {
    const std::vector<Span> fields = first_fields(*line);
    if (fields.size() != 2) throw InputError(*line, "expected an index and a term");
    if (term_in(fields[0]) != index_)
      throw InputError(fields[0], fmt::format("expected the index {}", index_.str()),
                       "the indices of a b-file go up by one");
    index_ += 1;
    field = fields[1];
  }
  return field ? std::optional(PublishedTerm{term_in(*field), *field}) : std::nullopt;
}

}  // namespace nimprove::lang
