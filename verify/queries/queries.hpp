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

struct WrittenGame;
struct SumAnalysis;

/// A position that the solver cannot reach, with a checked automaton of its game.
class FarPosition {
 public:
  /// Empty if no automaton of this kind is soon found. Throws InputError if the coordinates are no position.
  static std::optional<FarPosition> of(const WrittenGame& game, std::span<const Number> coordinates, ValueKind kind);
  /// Adds up to ten of its options with this value to the winning moves.
  void add_moves_to(const Number& wanted, std::size_t position, SumAnalysis& analysis) const;

  std::vector<Number> at;
  std::optional<Number> value;  ///< Empty if it is only known not to be 0.

 private:
  struct Solution;
  FarPosition(std::shared_ptr<Solution> solution, std::span<const Number> coordinates);
  std::shared_ptr<Solution> solution_;
};

using Position = std::variant<HeapPosition, OptionSet, RuledPosition, FarPosition>;

/// What is to be asked of a position: its value, or if it stands alone at least its outcome. In a misère sum it is
/// neither.
enum class Asked { value, outcome, options };

/// Throws InputError if the coordinates are no position of the game.
Position position_in(const WrittenGame& written, std::span<const Number> coordinates, Asked asked);
inline Asked asked_in_sum(std::size_t positions, solver::Convention convention) {
  return positions == 1 ? Asked::outcome : has_nim_sums(convention) ? Asked::value : Asked::options;
}

struct WinningMove {
  std::size_t position = 0;
  /// The sum that the move leaves, with the coordinates of each part. For a set of options it is the place of one.
  std::vector<std::vector<Number>> parts;
};

struct SumAnalysis {
  /// 0 if the player to move loses. It is empty if only the cold positions of the game are known, and this is not one.
  std::optional<Number> nim_value;
  std::vector<WinningMove> winning_moves;
  /// A heap has too many splits to list. Only those were tried whose smaller part is within the first period.
  bool omits_splits = false;
  bool omits_moves = false;  ///< A vast heap has too many winning moves, or too many moves to try them all.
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

/// The same game. If it has no period that a window of values can certify, a proof of one is sought when that is
/// needed. With a path, the game is the written one along it.
exact::GamePtr with_proved_period(exact::GamePtr game, const WrittenGame& written, const std::string& path,
                                  Budget& budget);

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
  const lang::Expr* written;
  bool is_along_a_path;
  std::optional<exact::Evaluator> evaluator;
  exact::GamePtr solved;
};

}  // namespace nimprove::queries
