// Chooses the method. The sieve learns its cost as it goes, in stages that grow geometrically, so `automatic` starts
// with it and turns to convolutions when one stage alone is expected to cost more than they do for all the heaps.
#include "solver/sieve.hpp"

#include "solver/sieve/convention.hpp"
#include "solver/sieve/convolution.hpp"
#include "solver/sieve/layers.hpp"
#include "solver/sieve/plane.hpp"
#include "solver/sieve/zeros.hpp"

namespace nimprove::solver {
namespace {

/// The heaps that may not be cold, with those that pad the last word.
Bitmap barred_heaps(const Game& game, Heap count, const Limits& limits) {
  Bitmap barred;
  sieve::fill_with_zeros(barred, sieve::words_for(count), limits, 0);
  const sieve::HeapRange early = sieve::never_cold(game, count);
  sieve::insert_range(barred, early.begin, early.end);
  sieve::insert_range(barred, count, barred.size() * sieve::word_bits);
  return barred;
}

}  // namespace

Bitmap cold_heaps(const Game& game, Heap count, const Limits& limits, unsigned jobs, ColdMethod method) {
  if (count == 0) return {};
  jobs = std::max(jobs, 1U);
  const sieve::Moves moves = sieve::moves_in(game.moves(), 0, count);
  const Heap room = limits.memory / sizeof(sieve::Word);
  const Heap piece = sieve::piece_length(moves, count, limits.memory);
  const Heap sieve_words = sieve::plane_words(moves, count);
  const Heap convolution_words = sieve::convolution_words(count, piece);
  if (method == ColdMethod::automatic && convolution_words > room) method = ColdMethod::sieve;
  if (method == ColdMethod::automatic && sieve_words > room) method = ColdMethod::convolution;
  limits.require_memory(method == ColdMethod::convolution ? convolution_words : sieve_words, sizeof(sieve::Word),
                        "the table of cold heaps");

  if (method != ColdMethod::convolution) {
    sieve::PlaneOptions options;
    options.jobs = jobs;
    options.checkpoint = [&](Heap reached) { limits.checkpoint(reached); };
    if (method == ColdMethod::automatic) options.most_cycles = sieve::convolution_cycles(moves, count, piece);
    if (Bitmap heaps = barred_heaps(game, count, limits); sieve::sieve_plane(moves, heaps, options)) return heaps;
  }
  Bitmap heaps = barred_heaps(game, count, limits);
  sieve::convolve_plane(moves, heaps, piece, limits, jobs);
  return heaps;
}

std::vector<NimValue> sieved_values(const Game& game, Heap count, const Limits& limits, unsigned jobs) {
  if (count == 0) return {};
  return sieve::layered_values(game, count, limits, std::max(jobs, 1U));
}

}  // namespace nimprove::solver
