// The terms that a file holds, once it is clear which of its cells they are.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "verify/base/number.hpp"
#include "verify/base/source.hpp"

namespace nimprove::terms {

/// Bytes of a source. A file may have tens of millions of cells, so this is smaller than a Span.
struct Cell {
  explicit Cell(const Span& span)
      : begin(static_cast<std::uint32_t>(span.begin)), end(static_cast<std::uint32_t>(span.end)) {}

  std::uint32_t begin;
  std::uint32_t end;
};

/// What the terms are wanted as. It chooses among the columns of a table.
enum class Quantity { nim, outcome, remoteness, cold, hot, move };

/// Whether the terms are heaps, and not the values of heaps.
inline bool lists_heaps(Quantity quantity) { return quantity == Quantity::cold || quantity == Quantity::hot; }
inline bool lists_values(Quantity quantity) { return !lists_heaps(quantity) && quantity != Quantity::move; }

/// As `--of` and the title of a column spell it.
std::string_view name_of(Quantity quantity);

struct Term {
  Number value;
  Span span;
};

/// One way to read a file.
struct Sequence {
  const Source* source = nullptr;
  Quantity quantity = Quantity::nim;
  std::deque<Cell> cells = {};
  std::optional<Number> first_index = std::nullopt;        ///< If the file has indices. Later ones go up by one.
  std::optional<std::size_t> period_start = std::nullopt;  ///< The cells from here on repeat for ever.
  std::optional<Span> ellipsis = std::nullopt;             ///< It says that there are more terms.

  [[nodiscard]] std::size_t size() const { return cells.size(); }
  [[nodiscard]] Span span(std::size_t position) const { return {source, cells[position].begin, cells[position].end}; }
  /// With a period, any position will do. As outcomes, P is 0 and N is 1; as other values, A is 10 and Z is 35.
  /// Throws InputError if the cell holds no term.
  [[nodiscard]] Term operator[](std::size_t position) const;
};

struct Readings {
  /// At least one, the likeliest first. "0 1" is both the line of a b-file and a list of two terms.
  std::vector<Sequence> sequences;
  /// If none agrees with the game, this is the likely cause, and no difference is to be reported.
  std::optional<InputError> doubt = std::nullopt;
};

}  // namespace nimprove::terms
