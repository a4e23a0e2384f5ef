// A cost model. Pushing a class costs in proportion to its cold heaps; pulling it costs the same however many there
// are, but only until the tile that pulls is full. A good modulus gathers the cold heaps in few classes, and few moves
// lead from one of those to another. It is built up greedily, a factor at a time, from samples of heaps and moves.
#include <cmath>
#include <random>

#include "solver/sieve/block_sieve.hpp"

namespace nimprove::solver::sieve {
namespace {

// Costs in cycles, as measured with AVX2.
constexpr double window_cycles = 10;    // One move into one tile.
constexpr double group_cycles = 40;     // Shifting the windows of one call of the kernel.
constexpr double tile_cycles = 300;     // Clearing a tile and reading off what is left of it.
constexpr double near_push_cycles = 2;  // One mark in a bitmap that fits the inner caches.
constexpr double far_push_cycles = 5;   // One mark in a longer bitmap.
constexpr double search_cycles = 1e6;   // Trying all the factors once.

/// The heaps whose bitmap fits a second-level cache of 512 KiB.
constexpr Heap cached_heaps = Heap{1} << 22;

/// Enough to see a class that holds a thousandth of the cold heaps, or a hundredth of the moves.
constexpr std::size_t sampled_heaps = 4096;
constexpr std::size_t sampled_moves = 1024;

/// 4 and 8 are here because a set may be even mod 2 and uneven mod 4 or 8.
constexpr std::array<std::size_t, 9> factors{2, 3, 4, 5, 7, 8, 11, 13, 17};

/// Beyond this the samples are too thin, and weighing a modulus, which is quadratic in it, is too slow.
constexpr std::size_t largest_modulus = 256;

/// A larger modulus must save a tenth, which is more than the noise of the samples.
constexpr double worthwhile = 0.9;

/// Each block reads all the pulled classes once, so the number of blocks bounds the traffic to main memory.
constexpr Heap most_blocks = 1024;

/// Bounds the tiles of a block to 2 MiB at the largest modulus.
constexpr Heap most_tiles = 32;

/// Longer blocks mean more marks within them, which may take this share of the time.
constexpr double near_share = 0.25;

/// The chance that a tile holds a cold heap, and so is never full.
double chance_live(double density) { return std::min(1.0, density * tile_bits); }

class Model {
 public:
  Model(Moves moves, std::span<const Word> cold, Heap begin, Heap end)
      : moves_(moves), end_(end), length_(static_cast<double>(end - begin)) {
    sample_heaps(cold, begin);
    sample_moves(begin);
  }

  [[nodiscard]] Plan push_everything() const {
    const double cold = heap_weight_ * static_cast<double>(heaps_.size()) * length_;
    return {.pulled = {}, .most_pushed = allowance(cold), .cycles = cold * options_ * push_cycles()};
  }

  [[nodiscard]] Plan split(std::size_t modulus) const {
    const auto classes = static_cast<double>(modulus);
    std::vector<double> density(modulus);  // Of the cold heaps within each class.
    std::vector<double> options(modulus);  // Of a heap, by the residue of the move.
    for (const Heap heap : heaps_) density[heap % modulus] += heap_weight_ * classes;
    for (const auto& [move, weight] : weighted_moves_) options[move % modulus] += weight;

    std::vector<std::size_t> order(modulus);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return density[a] > density[b]; });

    Plan plan{.modulus = modulus, .pulled = {}};
    const double near_moves = mean_near_moves(modulus);
    double near_marks = 0;  // Per near move.
    const double class_length = length_ / classes;
    plan.cycles = length_ / tile_bits * tile_cycles;
    std::vector<double> hits(modulus);
    double pushed = 0;
    for (const std::size_t source : order) {
      if (density[source] == 0) break;
      const double cold = density[source] * class_length;
      const double by_push = cold * options_ * push_cycles();
      const double marks = cold * live_share(source, density, options);
      const double by_pull = class_length / tile_bits * pull_cycles(source, density, options, hits) +
                             marks * near_moves * near_push_cycles;
      plan.cycles += std::min(by_push, by_pull);
      if (by_push <= by_pull) {
        pushed += cold;
        continue;
      }
      plan.pulled.push_back(source);
      near_marks += marks;
      for (std::size_t step = 0; step < modulus; ++step) {
        hits[(source + step) % modulus] += options[step] * density[source];
      }
    }
    while (plan.tiles < most_tiles && end_ >= (most_blocks + 1) * modulus * plan.tiles * tile_bits &&
           near_marks * mean_near_moves(2 * modulus * plan.tiles) * near_push_cycles < plan.cycles * near_share) {
      plan.tiles *= 2;
    }
    plan.most_pushed = allowance(pushed);
    return plan;
  }

 private:
  /// Takes the latest cold heaps, which say most about the next ones.
  void sample_heaps(std::span<const Word> cold, Heap begin) {
    Heap base = begin;
    for (; base > 0 && heaps_.size() < sampled_heaps; base -= word_bits) {
      for_each_member(cold, base - word_bits, base, [&](Heap heap) { heaps_.push_back(heap); });
    }
    if (heaps_.empty()) return;
    // A small sample that has only just begun is spread over an eighth of the past, lest one heap look dense.
    const Heap stretch = heaps_.size() < sampled_heaps ? std::max(begin - heaps_.back(), begin / 8) : begin - base;
    heap_weight_ = 1 / static_cast<double>(stretch);
  }

  /// Weighs a move by the share of the heaps that have it. An even stride could resonate with the residues.
  void sample_moves(Heap begin) {
    const std::size_t size = std::min(moves_.size(), sampled_moves);
    std::minstd_rand random;
    for (std::size_t i = 0; i < size; ++i) {
      const std::size_t first = i * moves_.size() / size;
      const std::size_t stratum = (i + 1) * moves_.size() / size - first;
      const Heap move = moves_[first + random() % stratum];
      const double weight = static_cast<double>(stratum) * static_cast<double>(end_ - std::max(move, begin)) / length_;
      weighted_moves_.emplace_back(move, weight);
      options_ += weight;
    }
  }

  /// The cost of pulling `source` into one tile of each class, whose heaps have met `hits` cold options on average.
  static double pull_cycles(std::size_t source, std::span<const double> density, std::span<const double> options,
                            std::span<const double> hits) {
    const double hits_to_fill = std::log(static_cast<double>(tile_bits)) + 1;  // As for a coupon collector.
    double cycles = 0;
    for (std::size_t step = 0; step < options.size(); ++step) {
      if (options[step] == 0) continue;
      const std::size_t target = (source + step) % options.size();
      const double never_full = chance_live(density[target]);
      const double until_full = std::clamp((hits_to_fill - hits[target]) / (options[step] * density[source]), 0.0, 1.0);
      const double whole = options[step] * window_cycles + std::min(options[step], 8.0) * group_cycles;
      cycles += whole * (never_full + (1 - never_full) * until_full);
    }
    return cycles;
  }

  /// The moves that stay within a block of so many tiles, from a heap in its middle.
  [[nodiscard]] double mean_near_moves(std::size_t tiles) const {
    return static_cast<double>(moves_in(moves_, 0, tiles * tile_bits / 2).size());
  }

  /// The share of the moves to `source` that come from a tile with a cold heap.
  [[nodiscard]] double live_share(std::size_t source, std::span<const double> density,
                                  std::span<const double> options) const {
    double live = 0;
    for (std::size_t step = 0; step < options.size(); ++step) {
      if (options[step] != 0) live += options[step] / options_ * chance_live(density[(source + step) % options.size()]);
    }
    return live;
  }

  [[nodiscard]] double push_cycles() const {
    return moves_.empty() || moves_.back() < cached_heaps ? near_push_cycles : far_push_cycles;
  }

  /// Twice what is expected, and what the sample may have missed: 4 in each of its size, and a word of heaps.
  [[nodiscard]] Heap allowance(double pushed) const {
    return static_cast<Heap>(2 * pushed + 4 * heap_weight_ * length_) + word_bits;
  }

  Moves moves_;
  Heap end_;
  double length_;
  std::vector<Heap> heaps_;
  double heap_weight_ = 0;  // The density that one sampled heap stands for.
  std::vector<std::pair<Heap, double>> weighted_moves_;
  double options_ = 0;  // The mean number of moves from a heap.
};

}  // namespace

Plan make_plan(Moves moves, std::span<const Word> cold, Heap begin, Heap end) {
  const Model model(moves, cold, begin, end);
  Plan best = model.push_everything();
  if (Plan whole = model.split(1); whole.cycles < best.cycles) best = std::move(whole);
  for (std::size_t base = 0; base != best.modulus && best.cycles * (1 - worthwhile) > search_cycles;) {
    base = best.modulus;
    double bar = best.cycles * worthwhile;
    for (const std::size_t factor : factors) {
      if (base * factor > largest_modulus) break;
      if (Plan finer = model.split(base * factor); finer.cycles < bar) {
        bar = finer.cycles;
        best = std::move(finer);
      }
    }
  }
  return best;
}

}  // namespace nimprove::solver::sieve
