// Games of every kind: their values and periods, and sums of them. Link with nimprove::verify.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "nimprove/control.hpp"
#include "nimprove/solver.hpp"

namespace nimprove {

/// An integer of any size, in decimal. Where it is an argument, it may also be an expression such as "10^30".
using Integer = std::string;

/// In the values of a box: a tuple that is no position of the game.
inline constexpr std::uint32_t no_position = UINT32_MAX;

enum class Values { nim, outcome };

/// The least `period`, and then the least `preperiod`, with value(x + period) = value(x) + saltus for all x from there.
struct Cycle {
  std::uint64_t preperiod = 0;
  std::uint64_t period = 1;
  std::uint64_t saltus = 0;
};

struct GameSettings {
  Play play = Play::normal;
  std::string seed = {};       ///< The values of the heaps just below 0, such as "PPN".
  std::uint64_t max_heap = 0;  ///< Heaps searched for a period; 0 for the program's default.
  unsigned jobs = 0;           ///< Threads; 0 for all cores.
};

/// It remembers what it has computed, and its copies share that. Calls from several threads take turns.
/// Every member may throw BadInput, LimitReached or Interrupted.
class Game {
 public:
  /// `rules` is a GAME of the command line: "2,5,7", "squares", "0.77", "wythoff", "nim \\ {2, 3}",
  /// "(x, y) to (x - k, y) for k >= 1 to (x, y - 1)".
  explicit Game(std::string_view rules, const GameSettings& settings = {}, const Control& control = {});

  /// Such as "{2, 5, 7}, misère".
  [[nodiscard]] std::string title() const;

  /// The coordinates of a position. Those members that speak of heaps need it to be 1.
  [[nodiscard]] std::size_t dimension() const;
  /// The values at a path such as "(4, n)" or "2n", as those of the heaps n = 0, 1, 2, ... It shares nothing with this
  /// game.
  [[nodiscard]] Game along(std::string_view path, const Control& control = {}) const;

  /// Of the positions whose coordinates lie below `ends`, with the last coordinate running fastest.
  [[nodiscard]] std::vector<std::uint32_t> box_values(const std::vector<std::uint64_t>& ends,
                                                      const Control& control = {}) const;
  /// Those of them that the player to move loses, in the same order: the coordinates of one after the other.
  [[nodiscard]] std::vector<std::uint64_t> cold_positions(const std::vector<std::uint64_t>& ends,
                                                          const Control& control = {}) const;

  /// Of the heaps 0..count-1.
  [[nodiscard]] std::vector<std::uint32_t> nim_values(std::uint64_t count, const Control& control = {}) const;
  /// The heaps below `end` that the player to move loses.
  [[nodiscard]] std::vector<std::uint64_t> cold_heaps(std::uint64_t end, const Control& control = {}) const;
  /// Of a heap, or of a position such as "(4, 100)".
  [[nodiscard]] Integer nim_value(const Integer& heap, const Control& control = {}) const;
  /// They are certain. If none is found, LimitReached says how far the search went.
  [[nodiscard]] Cycle periods(Values of = Values::nim, const Control& control = {}) const;

  struct State;
  [[nodiscard]] State& state() const { return *state_; }  ///< For the library's own use.

 private:
  explicit Game(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

struct Position {
  Game game;
  Integer heap;  ///< Or a position such as "(4, 100)".
};

struct WinningMove {
  std::size_t position = 0;
  std::vector<Integer> to;  ///< The coordinates of the position that is left, or those of each part of a sum in turn.
};

struct Analysis {
  /// "0" if the player to move loses. It is empty for a vast position of which it is only known that it is not 0.
  Integer nim_value;
  std::vector<WinningMove> winning_moves;
  bool omits_splits = false;  ///< Of a vast heap, only splits with a part in the first period are listed.
  bool omits_moves = false;   ///< Of a vast position with many moves, only some of those that win are listed.
};

/// Plays a sum of heaps, whose games must have one convention.
Analysis play(const std::vector<Position>& sum, const Control& control = {});

}  // namespace nimprove
