// Questions about one game or a sum of games.
#pragma once

#include "verify/engines/exact/evaluator.hpp"
#include "verify/lang/argument.hpp"

namespace nimprove::queries {

using exact::Periodicity;
using exact::SolvedGame;
using solver::Heap;
using solver::ValueKind;

// These stream, count and maximise the values of the heaps `from..to`. In a game with a period the heaps may be of any
// size, since they are reduced by it. Nothing is kept, so a finite game needs memory only for a window of max S heaps.

/// Receives consecutive runs of values. Each value is `lift` higher than the run says.
template <class Value>
using LiftedSink = std::function<void(std::span<const Value> run, const Number& lift)>;

void stream_values_between(SolvedGame& game, ValueKind value_kind, const Number& from, const Number& to,
                           const LiftedSink<solver::NimValue>& sink);

/// The P-positions, or the N-positions.
enum class Heaps { cold, hot };

/// `visitor` gets each such heap, in increasing order. Any `start` is first told how many lie below `from`.
void stream_heaps_between(SolvedGame& game, Heaps which, const Number& from, const Number& to,
                          const std::function<void(const Number&)>& visitor,
                          const std::function<void(const Number&)>& start = {});

/// Throws exact::Undecided on reaching `max_heap`.
void stream_remoteness_between(SolvedGame& game, const Number& from, const Number& to, const LiftedSink<Heap>& sink);

Number count_heaps(SolvedGame& game, Heaps which, const Number& from, const Number& to);

struct Maximum {
  Number value;
  Number first_heap;
};
Maximum highest_value(SolvedGame& game, const Number& from, const Number& to);
Maximum highest_remoteness(SolvedGame& game, const Number& from, const Number& to);

// Sums of games: who wins, and every winning move.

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

/// The games must all have this convention. A move into the sink leaves the heap 0. Misère sums are not nim-sums, so
/// all their positions are searched, and exact::Undecided is thrown if there are too many.
SumAnalysis analyse_sum(const std::vector<Position>& sum, solver::Convention convention, const Limits& limits);

// These read a number or a game that a user writes on its own, such as `10^30` or `2,5,7`. Bad text throws InputError.

Number number_from(const std::string& place, const std::string& text);
/// An integer of at least `least`.
Number integer_from(const std::string& place, const std::string& text, const Number& least = 0);

/// Owns the game with all that it refers to.
struct WrittenGame {
  WrittenGame(std::string_view written, const lang::GameFlags& ending, const Limits& limits);

  std::string text;
  lang::Tree tree;
  std::optional<exact::Evaluator> evaluator;
  exact::GamePtr solved;
};

}  // namespace nimprove::queries
