// Eppstein, "Faster Evaluation of Subtraction Games" (arXiv:1804.06515): decide the lower half of a range, convolve its
// cold heaps with the moves to mark the upper half, and decide that. It takes O(n log^2 n) within one piece. Pieces are
// bounded by memory and by the transform, and each is marked from every earlier piece in reach, which is quadratic.
#include "solver/sieve/convolution.hpp"

#include <cmath>
#include <map>
#include <vector>

#include "solver/sieve/transform.hpp"
#include "solver/sieve/zeros.hpp"

namespace nimprove::solver::sieve {
namespace {

/// Ranges this short are sieved: at most 128 marks per heap, which is the cost of about two levels of convolutions.
constexpr Heap leaf_length = 1024;

/// Cycles per heap and per level of one transform, as measured with AVX2.
constexpr double level_cycles = 1.2;

/// The heaps between two checkpoints, a few milliseconds' worth.
constexpr Heap checkpoint_heaps = Heap{1} << 14;

/// The same while counts are read off.
constexpr Heap read_heaps = Heap{1} << 22;

Heap longest_move(Moves moves) { return moves.empty() ? 0 : moves.back(); }

class Convolver {
 public:
  Convolver(Moves moves, std::span<Word> heaps, Heap piece, const Limits& limits, unsigned jobs)
      : moves_(moves),
        heaps_(heaps),
        count_(heaps.size() * word_bits),
        piece_(piece),
        limits_(&limits),
        transform_(2 * piece, jobs, [this] { limits_->checkpoint(reached_); }) {
    counts_.reserve(2 * piece);
  }

  void run() {
    for (Heap target = 0; target < count_; target += piece_) {
      for (Heap distance = piece_; distance <= target && distance - piece_ < longest_move(moves_); distance += piece_) {
        limits_->checkpoint(reached_);
        mark(target - distance, target, piece_);
      }
      decide(target, piece_);
    }
  }

 private:
  void decide(Heap begin, Heap length) {
    if (begin >= count_) return;
    if (length > leaf_length) {
      const Heap half = length / 2;
      decide(begin, half);
      mark(begin, begin + half, half);
      decide(begin + half, half);
      return;
    }
    if (begin % checkpoint_heaps == 0) limits_->checkpoint(begin);
    reached_ = std::min(begin + length, count_);
    for (Heap base = begin; base < reached_; base += word_bits) {
      settle_word(heaps_, base, [&](Heap heap) { push(heaps_, heap, moves_, reached_); });
    }
  }

  /// Marks the `length` heaps from `target` on that have a move to a cold heap among as many from `source` on.
  void mark(Heap source, Heap target, Heap length) {
    const Heap end = std::min(target + length, count_);
    if (target >= end || is_full(words_of(heaps_, target, end))) return;
    const Heap gap = target - source - length;
    if (moves_in(moves_, gap, gap + 2 * length).empty()) return;
    if (size_of(words_of(heaps_, source, source + length)) == 0) return;
    fill_with_zeros(counts_, 2 * length, *limits_, reached_);
    for_each_member(heaps_, source, source + length, [&](Heap heap) { counts_[heap - source] = 1; });
    // The sums that wrap around fall in the lower half, which is not read.
    transform_.convolve(counts_, spectrum(gap, 2 * length));
    for (Heap heap = target; heap < end; ++heap) {
      if (heap % read_heaps == 0) limits_->checkpoint(reached_);
      heaps_[heap / word_bits] |= counts_[length + heap - target] != 0 ? bit_of(heap) : 0;
    }
  }

  /// The spectrum of the moves in least..least+length-1. Those that start at 0 recur, and are kept.
  std::span<const Residue> spectrum(Heap least, Heap length) {
    std::vector<Residue>& values = least == 0 ? near_spectra_[length] : far_spectrum_;
    if (least == 0 && !values.empty()) return values;
    fill_with_zeros(values, length, *limits_, reached_);
    for (const Heap move : moves_in(moves_, least, least + length)) values[move - least] = 1;
    transform_.forward(values);
    return values;
  }

  Moves moves_;
  std::span<Word> heaps_;
  Heap count_;
  Heap piece_;
  const Limits* limits_;
  Heap reached_ = 0;
  Transform transform_;
  std::vector<Residue> counts_;
  std::map<Heap, std::vector<Residue>> near_spectra_;
  std::vector<Residue> far_spectrum_;
};

}  // namespace

Heap piece_length(Moves moves, Heap count, std::uint64_t memory) {
  const Heap useful = std::min({longest_move(moves), count / 2, Heap{longest_transform / 2}});
  Heap piece = std::bit_ceil(std::max(useful, leaf_length));
  while (piece > leaf_length && convolution_words(count, piece) > memory / sizeof(Word)) piece /= 2;
  return piece;
}

Heap convolution_words(Heap count, Heap piece) {
  // In arrays of the longest transform: the counts, the roots, a far spectrum, and two for all the near spectra.
  return words_for(count) + 5 * (2 * piece) * sizeof(Residue) / sizeof(Word);
}

double convolution_cycles(Moves moves, Heap count, Heap piece) {
  // Per heap: two transforms at each depth of the recursion, and three of twice the length for each piece in reach.
  double levels = 0;
  for (Heap length = piece; length > leaf_length; length /= 2) {
    if (!moves_in(moves, 0, length).empty()) levels += 2 * std::log2(length);
  }
  const double in_reach = static_cast<double>(std::min(longest_move(moves), count / 2)) / static_cast<double>(piece);
  levels += std::max(in_reach, 1.0) * 6 * std::log2(2 * piece);
  return levels * level_cycles * static_cast<double>(count);
}

void convolve_plane(Moves moves, std::span<Word> heaps, Heap piece, const Limits& limits, unsigned jobs) {
  Convolver(moves, heaps, piece, limits, jobs).run();
}

}  // namespace nimprove::solver::sieve
