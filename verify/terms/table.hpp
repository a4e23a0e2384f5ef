// Chooses the columns of a table by their titles: the one that is asked for, and the one that says which heap a row is.
#pragma once

#include <string>

#include "verify/terms/sequence.hpp"

namespace nimprove::terms {

/// Whether it names an index, such as "Heap size", or a quantity, such as "g(n)".
bool is_known_title(const Span& title);
/// An empty title stands over the row labels of a data frame.
bool is_index_title(const Span& title);

/// Throws InputError if a row has another width than the titles, or they single out no column.
Readings read_table(std::vector<Span> titles, const Grid& rows, Quantity wanted);

/// One column of a grid, in which each row has `width` cells. Throws InputError unless the index goes up by one.
Sequence read_column(const Grid& grid, std::size_t width, std::optional<std::size_t> index, std::size_t value,
                     Quantity wanted);

/// A table as papers print it, with a row for each quantity, turned so that its rows are columns.
Grid transposed(const Grid& grid);

}  // namespace nimprove::terms
