// Eppstein, "Faster Evaluation of Subtraction Games" (arXiv:1804.06515): decide the lower half of a range, convolve its
// cold heaps with the moves to mark the upper half, and decide that. It takes O(n log^2 n) within one piece. Pieces are
// bounded by memory and by the transform, and each is marked from every earlier piece in reach, which is quadratic.
#include <cmath>
#include <map>
#include <utility>

#include "solver/planes/kernel.hpp"
#include "solver/sieve/kernel.hpp"
#include "solver/sieve/plane.hpp"
#include "solver/workers.hpp"

namespace nimprove::solver::sieve {
namespace {

/// It generates the multiplicative group of the prime.
constexpr Residue generator = 3;

/// A subtree of this length fits the first-level cache, and is done level by level.
constexpr std::size_t in_cache_length = 2048;

/// A subtree of this length takes a quarter of a millisecond, which pays for a poll or a thread.
constexpr std::size_t long_length = std::size_t{1} << 16;

/// The generator's power, times 2^32.
Residue scaled_power(std::uint64_t exponent) {
  std::uint64_t result = (std::uint64_t{1} << 32) % prime;
  for (std::uint64_t base = generator; exponent != 0; exponent /= 2, base = base * base % prime) {
    if (exponent % 2 != 0) result = result * base % prime;
  }
  return static_cast<Residue>(result);
}

/// The root of each node, or its inverse: the powers of a root of unity, in the order of their reversed bits.
std::vector<Residue> node_roots(std::size_t nodes, bool inverse, const std::function<void()>& poll) {
  std::vector<Residue> roots{scaled_power(0)};
  roots.reserve(nodes);
  for (std::size_t known = 1; known < nodes; known *= 2) {
    const std::uint64_t exponent = (prime - 1) / (4 * known);
    const Residue step = scaled_power(inverse ? prime - 1 - exponent : exponent);
    for (std::size_t node = 0; node < known; ++node) {
      if ((node + 1) % long_length == 0) poll();
      roots.push_back(multiply(roots[node], step));
    }
  }
  return roots;
}

/// Exact cyclic convolution, by the number-theoretic transform.
///
/// A polynomial mod x^2h - w^2 splits into its remainders mod x^h - w and x^h + w. These splits form a binary tree, in
/// which node k has the children 2k and 2k + 1 and one root w, so no reordering is needed. The tree is walked depth
/// first, to stay in the cache. The limit is that of the butterflies.
class Transform {
 public:
  /// For lengths that are powers of two up to `longest`. `poll` is called often, on the calling thread, and may throw.
  Transform(std::size_t longest, unsigned jobs, std::function<void()> poll)
      : roots_(node_roots(longest / 2, false, poll)),
        inverse_roots_(node_roots(longest / 2, true, poll)),
        jobs_(jobs),
        poll_(std::move(poll)) {}

  /// Replaces a sequence by its spectrum.
  void forward(std::span<Residue> values) const { descend(values, {}, 0, {jobs_, true}); }

  /// Replaces a sequence by a non-zero multiple of its convolution with the sequence that has the given spectrum.
  void convolve(std::span<Residue> values, std::span<const Residue> spectrum) const {
    descend(values, spectrum, 0, {jobs_, true});
  }

 private:
  /// The threads that one part of a transform may use, and whether the first of them is the caller's.
  struct Crew {
    unsigned jobs;
    bool polls;
  };

  template <class Half>
  void on_halves(std::size_t length, Crew crew, const Half& half) const {
    if (length >= long_length && crew.polls) poll_();
    if (length >= long_length && crew.jobs > 1) {
      const Crew first{crew.jobs / 2, crew.polls};
      const Crew second{crew.jobs - first.jobs, false};
      run_workers(2, [&](std::size_t side) { half(side, side == 0 ? first : second); });
    } else {
      half(0, crew);
      half(1, crew);
    }
    if (length >= long_length && crew.polls) poll_();
  }

  /// Splits down to the leaves. Given a spectrum, it multiplies by it there, and joins on the way back.
  void descend(std::span<Residue> values, std::span<const Residue> spectrum, std::size_t node, Crew crew) const {
    const std::size_t length = values.size();
    if (length > in_cache_length) {
      const std::size_t half = length / 2;
      butterflies_.split(values, half, &roots_[node]);
      on_halves(length, crew, [&](std::size_t side, Crew part) {
        const std::size_t share = spectrum.size() / 2;
        descend(values.subspan(side * half, half), spectrum.subspan(side * share, share), 2 * node + side, part);
      });
      if (!spectrum.empty()) butterflies_.join(values, half, &inverse_roots_[node]);
      return;
    }
    for (std::size_t parts = 1, half = length / 2; half > 0; parts *= 2, half /= 2) {
      butterflies_.split(values, half, &roots_[node * parts]);
    }
    if (spectrum.empty()) return;
    for (std::size_t i = 0; i < length; ++i) values[i] = multiply(values[i], spectrum[i]);
    for (std::size_t parts = length / 2, half = 1; parts > 0; parts /= 2, half *= 2) {
      butterflies_.join(values, half, &inverse_roots_[node * parts]);
    }
  }

  Butterflies butterflies_ = best_butterflies();
  std::vector<Residue> roots_;
  std::vector<Residue> inverse_roots_;
  unsigned jobs_;
  std::function<void()> poll_;
};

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
      : moves_(moves), heaps_(heaps), piece_(piece), limits_(&limits), jobs_(jobs) {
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
    if (planes::population(words_of(heaps_, source, source + length)) == 0) return;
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
  Heap count_ = heaps_.size() * word_bits;
  Heap piece_;
  const Limits* limits_;
  unsigned jobs_;
  Heap reached_ = 0;
  Transform transform_{2 * piece_, jobs_, [this] { limits_->checkpoint(reached_); }};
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
