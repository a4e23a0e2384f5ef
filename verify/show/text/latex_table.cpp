#include "verify/show/text/latex_table.hpp"

#include <utility>

namespace nimprove::print {
namespace {

/// With the head, so many lines fit on a page of the standard classes at 12 points.
constexpr std::size_t lines_on_page = 32;

}  // namespace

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
