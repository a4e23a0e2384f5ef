// Lists the positions of each layer row by row, in a few steps for each.
#pragma once

#include <memory>

#include "verify/engines/automata/learn/slides.hpp"

namespace nimprove::automata {

class Sieve {
 public:
  /// It asks the game only about the corner, and only here.
  Sieve(const Slides& slides, exact::PositionGame& game);
  Sieve(const Sieve&) = delete;
  Sieve& operator=(const Sieve&) = delete;
  ~Sieve();

  /// What the rows below `end` are likely to take.
  [[nodiscard]] std::uint64_t bytes_for(Coordinate end) const;
  /// Must come before those rows are played.
  void make_room(Coordinate end);
  /// Plays the next rows. It writes the place of the position of each layer in the first, then those in the second, and
  /// so on, and returns the ticks that this has cost.
  std::uint64_t play(std::span<Coordinate> places);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace nimprove::automata
