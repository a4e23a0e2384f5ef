// Checks a word against the rules of a game: at each heap, the letter must be the least value that no option has.
//
// For the moves {1, 2t} and the word ((01)^t 2)^inf, no option of a 0 has a 0, each 1 sees a 0 and no 1, and the 2 sees
// both. A walk tests that at every heap. The word is then the game's sequence, by induction, since options are smaller.
// With a few single moves, whole runs are tested at once. With an interval of moves, each heap takes a walk through the
// values from 0 up, and for each value a walk through the options.
#pragma once

#include "solver/game.hpp"
#include "verify/engines/words/walk.hpp"

namespace nimprove::words {

using MoveRange = Interval<Polynomial>;

/// A game in a case, and what its word spells: nim-values, or 0 for P and 1 for N.
struct Rules {
  std::vector<MoveRange> moves;  ///< There is one, none is empty, and each move is at least 1. They may overlap.
  solver::Convention convention = solver::Convention::normal;
  solver::ValueKind kind = solver::ValueKind::nim;
  Word seed = {};  ///< The values of the heaps just below 0. It is well-formed, and needs normal play.
  friend auto operator<=>(const Rules&, const Rules&) = default;

  /// Puts the moves in order, without repeats.
  void sort();

  /// Whether a move may be longer than a positive heap. It then leads to the value 0, as all heaps below 1 have.
  [[nodiscard]] bool passes_zero() const;
  /// Whether a heap with no move has the value 1.
  [[nodiscard]] bool last_move_loses() const;
  /// Whether the moves are single, and few enough to be looked at one by one.
  [[nodiscard]] bool has_few_moves() const;
  /// The letter of a positive heap, from those that `has_few_moves` lead to. A move that is too long gives `absent`.
  [[nodiscard]] char32_t letter_after(std::span<const char32_t> options) const;
};

inline constexpr std::size_t most_single_moves = 255;

/// The first heap, of all or of those below `end`, whose letter is not the one that is due.
Hinted<std::optional<Polynomial>> first_wrong_heap(Reader& reader, const Text& text, const Rules& rules,
                                                   const std::optional<Polynomial>& end);

// For the next two, the text begins with the seed, and a heap is counted from there.

/// The letter that the rules give to a heap, if the word has those of the smaller heaps.
Hinted<Polynomial> due_letter(Reader& reader, const Text& text, const Rules& rules, const Polynomial& heap);

/// The first heap from `from` on, and below `to` if that is given, whose letter is not the one that is due.
std::optional<Polynomial> first_wrong_letter(Reader& reader, const Text& text, const Rules& rules,
                                             const Polynomial& from, const std::optional<Polynomial>& to);

}  // namespace nimprove::words
