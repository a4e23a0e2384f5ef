// The terms of a published sequence or a list of moves: an OEIS b-file, a column of a table, or a pasted list.
#pragma once

#include "verify/lang/cells.hpp"

namespace nimprove::lang {

inline constexpr std::size_t max_published_bytes = std::size_t{64} << 20;

/// What the terms are wanted as. It chooses among the columns of a table.
enum class Quantity { nim, outcome, remoteness, cold, hot, move };

/// Whether the terms are heaps, and not the values of heaps.
inline bool lists_heaps(Quantity quantity) { return quantity == Quantity::cold || quantity == Quantity::hot; }

/// As `--of` and the title of a column spell it.
std::string_view name_of(Quantity quantity);

struct PublishedTerm {
  Number value;  ///< P is 0 and N is 1.
  Span span;
};

/// One way to read a file. Every cell holds a term.
struct PublishedTerms {
  const Source* source = nullptr;
  std::deque<Cell> cells;
  std::optional<Number> first_index;  ///< If the file has indices. Later ones go up by one.

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard]] PublishedTerm operator[](std::size_t position) const;
};

struct PublishedFile {
  /// At least one, the likeliest first. "0 1" is both the line of a b-file and a list of two terms.
  std::vector<PublishedTerms> interpretations;
  /// If no interpretation agrees with the game, this is the likely cause, and no difference is to be reported.
  std::optional<InputError> doubt;
};

/// The source must outlive the result. Throws InputError unless it has terms and nothing else.
PublishedFile read_published(const Source& source, Quantity wanted);

/// The cells of the moves, if the grid is a table in which they are one column. Throws InputError if that is unclear.
std::optional<std::deque<Cell>> column_of_moves(const Grid& grid);

}  // namespace nimprove::lang
