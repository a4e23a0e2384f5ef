// The sample of a game with slides, which grows by a digit at a time and keeps no list of its positions.
//
// The rows are sieved in blocks of about a thousand. The positions of a block lie in a few squares of that side, and if
// the game has an automaton, nearly every square has been seen before. Squares are then joined into larger ones.
#pragma once

#include <map>

#include "verify/engines/automata/learn/diagram.hpp"
#include "verify/engines/automata/learn/sieve.hpp"

namespace nimprove::automata {

class GrowingSample {
 public:
  /// No box with a shorter side may be asked for.
  static constexpr Coordinate shortest_side = 900;

  GrowingSample(Slides slides, exact::PositionGame& game, const Algebra& algebra);

  /// The box of the numbers with so many digits, which may not be fewer than before. If the budget runs out, it goes on
  /// from there at the next call.
  Node box(std::size_t digits);
  [[nodiscard]] const Diagram& diagram() const { return diagram_; }

 private:
  /// By the place at which a square begins.
  using Squares = std::vector<std::pair<Coordinate, Node>>;

  /// The number without its digits below this place.
  [[nodiscard]] Coordinate rounded(Coordinate number, std::size_t place) const;
  [[nodiscard]] Coordinate end_of_block(Coordinate start) const;
  Squares squares_of_block();
  void join(Squares squares, Coordinate last_row);

  Slides slides_;
  const Algebra& algebra_;
  Sieve sieve_;
  Diagram diagram_;
  std::vector<Coordinate> weights_;
  std::size_t block_digits_ = 0;
  Coordinate row_ = 0;                             // Where the block in hand begins.
  std::vector<Coordinate> places_;                 // Its positions, once it is sieved.
  std::unordered_map<std::uint64_t, Node> seen_;   // The smallest squares, by a hash of their positions.
  std::vector<std::map<Coordinate, Nodes>> open_;  // For each number of digits, the squares that still lack some rows.
  Node whole_ = 0;                                 // The last square that began at the origin.
};

}  // namespace nimprove::automata
