// Splits a table into cells, with libcsv. With another delimiter, the same serves for Markdown, LaTeX and aligned
// columns.
#pragma once

#include <vector>

#include "verify/terms/cells.hpp"

namespace nimprove::terms {

/// The cells are without their quotes and markup. With the delimiter ' ', any run of blanks separates. Comments and
/// decoration are left out, but not a line such as `#3,2,7`, which may be a row. Throws InputError for a stray quote.
Grid read_csv(const Span& text, char delimiter);

/// There are none if it has a stray quote.
std::vector<Span> cells_of_line(const Span& line, char delimiter);

/// The one that gives the line the most cells; ' ' if the line has no other.
char delimiter_of(const Span& line);

}  // namespace nimprove::terms
