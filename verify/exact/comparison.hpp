// Holds a published sequence against a game.
#pragma once

#include "verify/exact/solved_game.hpp"
#include "verify/lang/published.hpp"

namespace nimprove::exact {

struct Comparison {
  Number first_index;        ///< Of the first term.
  std::size_t agreeing = 0;  ///< Terms before the first difference.
  struct Difference {
    lang::PublishedTerm published;
    Number computed;
  };
  std::optional<Difference> difference;
};

/// The heaps that are compared. A list without indices starts at the first.
struct Window {
  Number from;
  std::optional<Number> to;
};

/// The index of a term is its heap. Without a reading, the terms are the remoteness.
Comparison compare_values(SolvedGame& game, std::optional<solver::Reading> reading, lang::PublishedTerms terms,
                          const Window& window);

/// The terms are the cold heaps in order, whatever their indices. They may also be an excerpt, with indices that count
/// all cold heaps from 0 or from 1.
Comparison compare_cold(SolvedGame& game, lang::PublishedTerms terms, const Window& window);

}  // namespace nimprove::exact
