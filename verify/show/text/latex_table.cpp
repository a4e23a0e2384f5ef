#include "verify/show/text/latex_table.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace nimprove::print {
namespace {

/// With the head, so many lines fit on a page of the standard classes at 12 points.
constexpr std::size_t lines_on_page = 32;

}  // namespace

std::string latex_word(std::string_view word, bool as_outcomes) {
  constexpr std::size_t longest_piece = 24;
  std::string text = "$";
  std::size_t run = 0;
  const bool is_endless = word.ends_with("^inf");
  if (is_endless) word.remove_suffix(4);
  // A cycle of one piece has quotes but no brackets. It needs them unless it is one letter.
  const std::size_t cycle = is_endless && word.ends_with('"') ? word.rfind('"', word.size() - 2) : word.size();
  const bool needs_brackets = cycle + 3 < word.size();
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word.substr(i).starts_with("letter(")) {
      const std::size_t end = word.find(')', i);
      text.append("\\langle ").append(word.substr(i + 7, end - i - 7)).append("\\rangle");
      i = end;
    } else if (std::isdigit(static_cast<unsigned char>(word[i])) != 0) {
      if (run++ == longest_piece) text += "$ $";
      run = (run - 1) % longest_piece + 1;
      text += !as_outcomes ? word[i] : word[i] == '0' ? 'P' : 'N';
    } else {
      run = 0;
      text += word[i] == ' ' ? "$ $" : word[i] != '"' ? word.substr(i, 1) : i == cycle && needs_brackets ? "(" : "";
    }
  }
  if (text.size() == 1) text += "\\varepsilon";
  return text + (needs_brackets ? ")" : "") + (is_endless ? "^{\\infty}$" : "$");
}

std::size_t lines_of_words(std::string_view row) {
  constexpr std::size_t letters_on_line = 22;
  return 1 +
         static_cast<std::size_t>(std::ranges::count_if(row, [](unsigned char c) { return std::isalnum(c) != 0; })) /
             letters_on_line;
}

std::string LatexTable::long_start() const {
  // A longtable refuses a page of two columns.
  return R"(% This table breaks across pages, unless it is in a float. It looks best with \usepackage{longtable}.
\begingroup
\def\TableHead{)" +
         head_ + R"(}
\def\TableStart{\par\noindent\begin{tabular}{)" +
         columns_ + R"(}\TableHead}
\def\TableEnd{\end{tabular}\par}
\def\TableBreak{\TableEnd\medskip\TableStart}
\ifdefined\longtable\ifdim\columnwidth=\textwidth
  \def\TableStart{\begin{longtable}{)" +
         columns_ + R"(}\TableHead\endhead}
  \def\TableEnd{\end{longtable}}
  \def\TableBreak{}
\fi\fi
\TableStart
)";
}

std::string LatexTable::add(const std::string& row, std::size_t lines) {
  std::string text;
  if (lines_ > 0 && lines_ + lines > lines_on_page) {
    if (!std::exchange(is_long_, true)) text = long_start() + std::exchange(waiting_, {});
    text += "\\TableBreak\n";
    lines_ = 0;
  }
  lines_ += lines;
  (is_long_ ? text : waiting_) += row;
  return text;
}

std::string LatexTable::finish() const {
  if (is_long_) return "\\TableEnd\n\\endgroup\n";
  return "\\begin{tabular}{" + columns_ + "}\n" + head_ + waiting_ + "\\end{tabular}\n";
}

}  // namespace nimprove::print
