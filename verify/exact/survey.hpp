// Questions about a stretch of heaps, `from..to`. In a finite game they may be of any size: the period gets there.
// Nothing is kept, so a finite game needs memory only for a window of max S heaps.
#pragma once

#include <span>

#include "solver/plain.hpp"
#include "verify/exact/solved_game.hpp"

namespace nimprove::exact {

void survey_values(SolvedGame& game, solver::Reading reading, const Number& from, const Number& to,
                   const solver::ValueSink& sink);

/// `visitor` gets each P-position, in increasing order. `start` is first told how many lie below `from`.
void survey_cold(SolvedGame& game, const Number& from, const Number& to,
                 const std::function<void(const Number&)>& start, const std::function<void(const Number&)>& visitor);

/// Throws Undecided on reaching `max_heap`.
void survey_remoteness(SolvedGame& game, const Number& from, const Number& to,
                       const std::function<void(std::span<const solver::Heap>)>& sink);

Number count_cold(SolvedGame& game, const Number& from, const Number& to);

struct Maximum {
  Number value;
  Number first_heap;
};
Maximum highest_value(SolvedGame& game, const Number& from, const Number& to);
Maximum highest_remoteness(SolvedGame& game, const Number& from, const Number& to);

}  // namespace nimprove::exact
