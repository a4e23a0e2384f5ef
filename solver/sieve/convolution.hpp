// Cold heaps by divide and conquer with convolutions, at a cost that does not depend on the number of moves.
#pragma once

#include <span>

#include "solver/limits.hpp"
#include "solver/sieve/bits.hpp"

namespace nimprove::solver::sieve {

/// The length of the pieces into which the heaps are cut: as long as is of use and fits in `memory`, if any does.
Heap piece_length(Moves moves, Heap count, std::uint64_t memory);

/// The words that `convolve_plane` needs, with the plane itself.
Heap convolution_words(Heap count, Heap piece);

/// An estimate of its cost, in processor cycles.
double convolution_cycles(Moves moves, Heap count, Heap piece);

/// `heaps` holds the heaps that may not be cold on entry, and the cold heaps on return.
void convolve_plane(Moves moves, std::span<Word> heaps, Heap piece, const Limits& limits, unsigned jobs);

}  // namespace nimprove::solver::sieve
