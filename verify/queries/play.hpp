// Sums of games: who wins, and every winning move.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "verify/engines/exact/games/solved_game.hpp"

namespace nimprove::queries {

using exact::SolvedGame;

/// A heap of a game, or of Nim if there is no game.
struct HeapPosition {
  SolvedGame* game = nullptr;
  Number size;
};

/// A position given by its options, each a heap of Nim or another such set.
struct OptionSet {
  std::string written;
  std::optional<Number> nim_heap;  ///< If set, this stands for that heap, and has no `options`.
  std::vector<OptionSet> options;
};

using Position = std::variant<HeapPosition, OptionSet>;

struct WinningMove {
  std::size_t position = 0;
  Number to;                                         ///< The heap that is left, or the place of the option in its set.
  std::optional<Number> larger_part = std::nullopt;  ///< If the move splits the heap; `to` is then the smaller part.
};

struct SumAnalysis {
  Number nim_value;  ///< 0 if the player to move loses.
  std::vector<WinningMove> winning_moves;
  /// A heap has too many splits to list. Only those were tried whose smaller part is within the first period.
  bool omits_splits = false;
};

/// By the Sprague–Grundy theorem. A move into the sink leaves the heap 0.
SumAnalysis play_normal(const std::vector<Position>& sum);

/// Misère sums are not nim-sums, so this searches all positions, and throws exact::Undecided if there are too many.
/// The games must be misère ones.
SumAnalysis play_misere(const std::vector<Position>& sum, const Limits& limits);

/// By whichever of the two is right for the convention of the games.
inline SumAnalysis analyse_sum(const std::vector<Position>& sum, solver::Convention convention, const Limits& limits) {
  switch (convention) {
    case solver::Convention::normal:
    case solver::Convention::sink: return play_normal(sum);
    case solver::Convention::misere: return play_misere(sum, limits);
  }
  solver::invariant_broken("the convention is known", __func__);
}

}  // namespace nimprove::queries
