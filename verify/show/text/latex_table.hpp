// The frame of a table in LaTeX. A short table is one `tabular`. A long one breaks across pages: as a `longtable` if
// the document has that package, and otherwise as several `tabular`s. So neither needs a package.
#pragma once

#include <string>

namespace nimprove::print {

/// The table is the texts that the members return, one after another. So it can be streamed.
class LatexTable {
 public:
  /// `columns` is such as "r|rr". `head` is whole rows, and stands on each page.
  LatexTable(std::string columns, std::string head) : columns_(std::move(columns)), head_(std::move(head)) {}

  /// `row` includes its end, and takes about so many lines on the page.
  [[nodiscard]] std::string add(const std::string& row, std::size_t lines = 1);
  [[nodiscard]] std::string finish() const;

 private:
  [[nodiscard]] std::string long_start() const;

  std::string columns_;
  std::string head_;
  std::string waiting_;    // The rows, for as long as the table may turn out short.
  std::size_t lines_ = 0;  // Since the last place where it may break.
  bool is_long_ = false;
};

/// A word such as `"0011" letter(12) "021"^inf` as mathematics, in pieces between which a line may break.
std::string latex_word(std::string_view word, bool as_outcomes);

/// About how many lines a row takes, whose words stand in half the width of a narrow page.
std::size_t lines_of_words(std::string_view row);

}  // namespace nimprove::print
