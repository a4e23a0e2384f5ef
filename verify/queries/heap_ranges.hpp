// Streams, counts and maximises the values of the heaps `from..to`. In a game with a period the heaps may be of any
// size, since they are reduced by it. Nothing is kept, so a finite game needs memory only for a window of max S heaps.
#pragma once

#include <span>

#include "verify/engines/exact/games/solved_game.hpp"

namespace nimprove::queries {

using exact::SolvedGame;

/// Receives consecutive runs of values. Each value is `lift` higher than the run says.
template <class Value>
using LiftedSink = std::function<void(std::span<const Value> run, const Number& lift)>;

void stream_values_between(SolvedGame& game, solver::ValueKind value_kind, const Number& from, const Number& to,
                           const LiftedSink<solver::NimValue>& sink);

/// The P-positions, or the N-positions.
enum class Heaps { cold, hot };

/// `visitor` gets each such heap, in increasing order. `start` is first told how many lie below `from`.
void stream_heaps_between(SolvedGame& game, Heaps which, const Number& from, const Number& to,
                          const std::function<void(const Number&)>& start,
                          const std::function<void(const Number&)>& visitor);

/// Throws exact::Undecided on reaching `max_heap`.
void stream_remoteness_between(SolvedGame& game, const Number& from, const Number& to,
                               const LiftedSink<solver::Heap>& sink);

Number count_heaps(SolvedGame& game, Heaps which, const Number& from, const Number& to);

struct Maximum {
  Number value;
  Number first_heap;
};
Maximum highest_value(SolvedGame& game, const Number& from, const Number& to);
Maximum highest_remoteness(SolvedGame& game, const Number& from, const Number& to);

}  // namespace nimprove::queries
