// Questions about one game or a sum of games.
#pragma once

#include "verify/engines/exact/rules/position_game.hpp"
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

/// A position of a game that has several coordinates, or rules that may leave a sum.
struct RuledPosition {
  exact::PositionGame* game;
  exact::Tuple at;
};

using Position = std::variant<HeapPosition, OptionSet, RuledPosition>;

/// Throws InputError if the coordinates are no position of the game.
Position position_in(SolvedGame& game, std::span<const Number> coordinates);

struct WinningMove {
  std::size_t position = 0;
  /// The sum that the move leaves, with the coordinates of each part. For a set of options it is the place of one.
  std::vector<std::vector<Number>> parts;
};

struct SumAnalysis {
  Number nim_value;  ///< 0 if the player to move loses.
  std::vector<WinningMove> winning_moves;
  /// A heap has too many splits to list. Only those were tried whose smaller part is within the first period.
  bool omits_splits = false;
  bool omits_moves = false;  ///< A vast heap has too many moves to try them all. The shortest were tried.
};

/// The games must all have this convention. A move into the sink leaves the heap 0. Misère sums are not nim-sums, so
/// all their positions are searched, and exact::Undecided is thrown if there are too many.
SumAnalysis analyse_sum(const std::vector<Position>& sum, solver::Convention convention, const Limits& limits);

// These read a number or a game that a user writes on its own, such as `10^30` or `2,5,7`. Bad text throws InputError.

Number number_from(const std::string& place, const std::string& text);
/// An integer of at least `least`.
Number integer_from(const std::string& place, const std::string& text, const Number& least = 0);
/// `7`, `4,100` or `(4, 100)`.
std::vector<Number> position_from(const std::string& place, const std::string& text);
void require_dimension(SolvedGame& game, const std::string& place, std::size_t given);
/// Without `from`, these start at the origin.
Range heaps_between(SolvedGame& game, std::span<const Number> from, std::span<const Number> to);
exact::Box box_between(SolvedGame& game, std::span<const Number> from, std::span<const Number> to);

/// The values at a path such as `(4, n)` or `2n`, as those of the heaps n = 0, 1, 2, ...
exact::GamePtr along(exact::GamePtr game, const std::string& path, Budget& budget);

/// The same game. If it has no period that a window of values can certify, induction is asked for one when that is
/// needed.
exact::GamePtr with_proved_period(exact::GamePtr game, const lang::Tree& tree, const lang::Expr& rules, Budget& budget);

/// Owns the game with all that it refers to.
struct WrittenGame {
  WrittenGame(std::string_view written, const lang::GameFlags& flags, const Limits& limits,
              const std::string& path = {});

  /// Null if the positions are just the heaps 0, 1, 2, ...
  [[nodiscard]] exact::PositionGame* in_boxes() const;
  /// Throws InputError if a position has several coordinates.
  [[nodiscard]] SolvedGame& sequence() const;

  std::string text;
  lang::Tree tree;
  std::optional<exact::Evaluator> evaluator;
  exact::GamePtr solved;
};

}  // namespace nimprove::queries
