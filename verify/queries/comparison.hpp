// Compares the terms of a published sequence with the values of a game, and finds the first difference.
#pragma once

#include "verify/queries/queries.hpp"
#include "verify/terms/sequence.hpp"

namespace nimprove::queries {

struct Comparison {
  Number first_index;        ///< Of the first term.
  std::size_t agreeing = 0;  ///< Terms before the first difference.
  struct Difference {
    terms::Term published;
    Number computed;
  };
  std::optional<Difference> difference;
  bool is_for_all_heaps = false;           ///< The terms end in a period, and it is the game's.
  std::optional<Number> agrees_from = {};  ///< With a difference: a later first heap, from which there is none.
};

/// Compares the first reading of the file that agrees, or else the likeliest; but throws the file's doubt in the
/// place of a difference. Only the heaps in `window` are compared, and a list without indices starts at the first.
///
/// The index of a term is its heap. Cold or hot heaps are taken in order, whatever their indices. They may also be an
/// excerpt, with indices that count all such heaps from 0 or from 1. Terms that end in a period stand for all heaps of
/// the window; this throws Undecided if that has no end, no difference turns up, and the game has no certain period.
Comparison compare(SolvedGame& game, const terms::Readings& file, const Range& window);

}  // namespace nimprove::queries
