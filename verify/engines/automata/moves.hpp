// The rules of a game as automata, and the check that an automaton has the game's nim-values.
//
// The check is the mex rule: a position has the value v exactly if no option has that value, and the position has no
// lower one. Since the moves descend, only the true values pass it.
#pragma once

#include "verify/engines/automata/compiler.hpp"
#include "verify/engines/induction/game.hpp"

namespace nimprove::automata {

using induction::Game;

/// The highest number on each axis and then the highest value, where there is one. The cold positions of two heaps are
/// the region {any, any, 0}.
using Region = std::vector<std::optional<Number>>;

/// The coordinates of a position are the tracks 0, 1, 2, ..., and its value is the next.
class Moves {
 public:
  /// Proves that the moves descend, to finitely many options. Throws what the compiler throws.
  Moves(const Game& game, Compiler& compiler);

  /// In which they descend.
  [[nodiscard]] const induction::Order& order() const { return order_; }
  /// The positions of the region, with any of its values.
  [[nodiscard]] Automaton inside(const Region& region) const;
  /// Whether the values in the region depend on no others.
  [[nodiscard]] bool is_closed(const Region& region) const;
  /// For a subset of a closed region. If so, it has just the true values.
  [[nodiscard]] bool obey_the_mex_rule(const Automaton& values, const Region& region) const;

  /// The sum of positions that a move leaves.
  using Option = std::vector<std::vector<Number>>;
  /// The options of a position that have this value: at most so many by each rule, and perhaps some twice.
  [[nodiscard]] std::vector<Option> options_with(const Automaton& values, std::span<const Number> position,
                                                 const Number& value, std::size_t most) const;

 private:
  struct Move {
    Automaton relation;         ///< If the move leaves no part, it also fixes the value.
    std::vector<Tracks> parts;  ///< A coordinate that does not change keeps its track.
    Tracks changed;
    /// If the move keeps the position on a line, this is the same at both ends: `y - x` for a diagonal.
    std::optional<Form> line = std::nullopt;
  };

  Move compiled(const induction::Rule& rule);
  [[nodiscard]] std::optional<Form> line_of(const Move& move) const;
  void prove_descent();
  [[nodiscard]] Automaton within(const Tracks& tracks, const Region& region) const;
  [[nodiscard]] Automaton at(const Automaton& values, Tracks part, Track value) const;
  /// The positions from which the move reaches an option with the value, with its coordinates unless they are `hidden`.
  [[nodiscard]] Automaton reaching(const Automaton& values, const Move& move, const Automaton& relation,
                                   Tracks hidden) const;
  /// The same for the whole move, with its coordinates hidden.
  [[nodiscard]] Automaton reaching(const Automaton& values, const Move& move) const;

  const Game& game_;
  Compiler& compiler_;
  const Algebra& algebra_ = compiler_.algebra;
  Tracks own_;
  Track value_;
  Automaton positions_;
  std::vector<Move> moves_;
  induction::Order order_;
};

}  // namespace nimprove::automata
