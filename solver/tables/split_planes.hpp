// Finds splits with a given value for a whole block of heaps at once.
//
// There is a bit plane for each recent value: the heaps that have it. Fix one part `a` of the split, and the number `k`
// of tokens taken. The heaps at which that move has the value v are the plane of v xor g(a), moved up by a + k. So the
// union of some shifted planes gives heaps that have the option v. The parts that are used are the rare heaps, and some
// thousands of others as witnesses. All are at least a block long, so that the other part lies before the block.
#pragma once

#include <bit>
#include <optional>

#include "solver/limits.hpp"
#include "solver/tables/split_kernel.hpp"

namespace nimprove::solver::splits {

/// The Walsh–Hadamard transform: for each mask, the count of the keys with even parity less that of those with odd.
inline std::vector<std::int64_t> biases(std::vector<std::int64_t> counts) {
  for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
    for (std::size_t key = 0; key < counts.size(); ++key) {
      if ((key & bit) != 0) continue;
      const std::int64_t with_bit = counts[key | bit];
      counts[key | bit] = counts[key] - with_bit;
      counts[key] += with_bit;
    }
  }
  return counts;
}

/// Sorts the heaps of a splitting game into common and rare ones, after Berlekamp, Conway and Guy's "sparse space".
///
/// In many games nearly all values have an odd number of the bits of some mask. The nim-sum of two such has an even
/// number. So a split with an odd value must have a part that is rare, and there are few of those to try. In some games
/// the heap's own parity counts as one more bit. Any choice of mask is right; a good one is fast.
class Rarity {
 public:
  /// `taken` has the numbers of tokens that a move may take before it splits the rest.
  explicit Rarity(std::vector<Heap> taken) : taken_(std::move(taken)) {}

  /// Takes in the heaps that are new, and chooses the mask that leaves the fewest rare ones.
  void update(std::span<const Value> values) {
    Heap unsorted = counted_;
    for (; counted_ < values.size(); ++counted_) {
      const std::size_t own = key(counted_, values[counted_]);
      if (own >= counts_.size()) counts_.resize(std::bit_ceil(own + 1));
      ++counts_[own];
    }
    // A common heap's own value must need a rare part. With the heap's parity in the mask, that depends on the number
    // of tokens taken, so all those must have one parity.
    const auto is_odd = [](Heap taken) { return taken % 2 == 1; };
    const bool takes_odd = std::ranges::any_of(taken_, is_odd);
    const bool may_count_heap = !takes_odd || std::ranges::all_of(taken_, is_odd);
    const auto parity_for = [&](std::size_t mask) { return mask % 2 == 0 || !takes_odd; };
    const std::vector<std::int64_t> bias = biases(counts_);
    const auto score = [&](std::size_t mask) { return parity_for(mask) ? -bias[mask] : bias[mask]; };
    for (std::size_t mask = 0; mask < bias.size(); mask += may_count_heap ? 1 : 2) {
      if (score(mask) <= score(mask_)) continue;
      mask_ = mask;
      common_parity_ = parity_for(mask);
      unsorted = 1;
      rare_.clear();
    }
    for (; unsorted < values.size(); ++unsorted) {
      if (is_rare(unsorted, values[unsorted])) rare_.push_back(unsorted);
    }
  }

  /// Those up to the last update, from 1 on, in increasing order.
  [[nodiscard]] const std::vector<Heap>& rare_heaps() const { return rare_; }
  [[nodiscard]] bool is_rare(Heap heap, Value value) const { return parity(heap, value) != common_parity_; }
  /// If so, no two common heaps with this sum have values with this nim-sum.
  [[nodiscard]] bool needs_rare_part(Heap total, Value value) const { return parity(total, value); }

 private:
  /// The heap's parity is the lowest bit, and the value has the others.
  static std::size_t key(Heap heap, Value value) { return 2 * std::size_t{value} + heap % 2; }
  [[nodiscard]] bool parity(Heap heap, Value value) const { return __builtin_parityll(key(heap, value) & mask_) != 0; }

  std::vector<Heap> taken_;
  std::vector<std::int64_t> counts_ = std::vector<std::int64_t>(2);  // By key. The size is a power of two.
  Heap counted_ = 1;
  std::size_t mask_ = 0;
  bool common_parity_ = true;
  std::vector<Heap> rare_;
};

/// Made from the values so far, for a stretch of the heaps that follow.
class SplitPlanes {
 public:
  /// `taken` is as for `Rarity`. The number of values is a multiple of the block size.
  SplitPlanes(std::span<const Value> values, const Rarity& rarity, std::vector<Heap> taken, bool unequal_parts,
              const Limits& limits)
      : rarity_(rarity), taken_(std::move(taken)), begin_(values.size()) {
    choose_parts(values, unequal_parts);
    most_loose_ = loose_.size() + new_loose;
    end_ = begin_ + std::clamp(begin_ / 4, Heap{block_size}, std::max(usual_stretch, reach_));
    make_planes(values, limits);
  }

  /// Whether the block that starts here is in the stretch.
  [[nodiscard]] bool serves(Heap block) const { return block < end_ && loose_.size() <= most_loose_; }
  /// If so, `find` misses a split with a rare part only if one of its parts is at most a block long, or is loose.
  [[nodiscard]] bool covers_rare_parts() const { return covers_rare_parts_; }
  /// Rare heaps that are not used as parts, and heaps whose value has no plane.
  [[nodiscard]] const std::vector<Heap>& loose() const { return loose_; }

  /// Gives heaps of the block that have a split with this value. Returns true if all do. Adds its cost to `effort`.
  bool find(Heap block, Value value, BlockBits& heaps, std::uint64_t& effort) {
    const Windows& windows = windows_for(value);
    const bool is_full = unite_windows(bits_.data() + (block - begin_) / 8, windows, heaps);
    for (const auto& group : std::span(windows).first(is_full ? 2 : 8)) effort += 30 + 2 * group.size();
    return is_full;
  }

  /// Each heap of the stretch must be recorded before the next block is asked about.
  void record(Heap heap, Value value) {
    const bool has_plane = value < plane_starts_.size() && plane_starts_[value] != no_plane;
    if (has_plane) mark(heap, value);
    if (covers_rare_parts_ && (!has_plane || rarity_.is_rare(heap, value))) loose_.push_back(heap);
  }

 private:
  /// Witnesses are the common heaps below this one. In Officers, nearly every rare option has such a part.
  static constexpr Heap witness_end = 8192;
  /// For one value. Past this many, the few heaps that are still in doubt are searched faster one by one.
  static constexpr std::size_t most_witnesses = 1024;
  /// A stretch is no longer than this unless the planes are, since new planes must first be filled.
  static constexpr Heap usual_stretch = 1 << 16;
  /// Each loose heap costs a scalar test at every heap, so a stretch ends when it has made this many.
  static constexpr std::size_t new_loose = 32;
  /// The planes go back no further than this many bits allow. Rare heaps beyond that are loose.
  static constexpr Heap most_bits = Heap{1} << 29;
  static constexpr std::size_t no_plane = SIZE_MAX;
  using Distances = std::vector<std::vector<Heap>>;  // Each a + k, by g(a).

  void choose_parts(std::span<const Value> values, bool unequal_parts) {
    // A part below half of what is split cannot equal the other one.
    const Heap end = !unequal_parts ? begin_ : (begin_ - std::min(begin_, taken_.empty() ? 0 : taken_.back())) / 2;
    Heap planes = 1;
    for (const Value value : values.last(std::min(begin_, witness_end))) planes = std::max<Heap>(planes, value);
    // A rare part costs a window for each value and block. Without them, each heap has all its splits searched.
    covers_rare_parts_ = rarity_.rare_heaps().size() * planes < 16 * begin_;
    for (const Heap part : covers_rare_parts_ ? std::span(rarity_.rare_heaps()) : std::span<const Heap>()) {
      if (part <= block_size) continue;
      part < std::min(end, most_bits / planes) ? add_part(part, values[part], rare_parts_) : loose_.push_back(part);
    }
    for (Heap part = block_size + 1; part < std::min(end, witness_end); ++part) {
      if (!covers_rare_parts_ || !rarity_.is_rare(part, values[part])) add_part(part, values[part], witnesses_);
    }
  }

  void add_part(Heap part, Value value, Distances& distances) {
    if (value >= distances.size()) distances.resize(std::size_t{value} + 1);
    for (const Heap taken : taken_) {
      distances[value].push_back(part + taken);
      reach_ = std::max(reach_, part + taken);
    }
  }

  void make_planes(std::span<const Value> values, const Limits& limits) {
    const Heap first = begin_ > reach_ ? begin_ - reach_ : 1;
    std::vector<Heap> counts;
    for (Heap heap = first; heap < begin_; ++heap) {
      if (values[heap] >= counts.size()) counts.resize(std::size_t{values[heap]} + 1);
      if (counts[values[heap]]++ == 0) by_density_.push_back(values[heap]);
    }
    std::ranges::stable_sort(by_density_, std::greater(), [&](Value value) { return counts[value]; });
    // The odd number of cache lines keeps the planes off each other's cache sets.
    const std::size_t stride = (((reach_ + end_ - begin_ + 2 * block_size) / 512 + 1) | 1) * 512;
    limits.require_memory(by_density_.size(), stride / 8, "the planes of recent values");
    NIMPROVE_ASSERT(by_density_.size() * stride / 8 <= UINT32_MAX, "a window starts at a byte below 2^32");
    bits_.resize(by_density_.size() * stride / 8 + 1);
    plane_starts_.assign(counts.size(), no_plane);
    for (std::size_t i = 0; i < by_density_.size(); ++i) plane_starts_[by_density_[i]] = i * stride;
    for (Heap heap = first; heap < begin_; ++heap) mark(heap, values[heap]);
  }

  void mark(Heap heap, Value value) {
    const std::size_t bit = plane_starts_[value] + heap + reach_ - begin_;
    bits_[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
  }

  const Windows& windows_for(Value value) {
    if (value >= windows_.size()) windows_.resize(std::size_t{value} + 1);
    std::optional<Windows>& windows = windows_[value];
    if (windows) return *windows;
    windows.emplace();
    std::size_t witnesses = 0;
    for (const Value other : by_density_) {
      const auto add = [&](const Distances& distances, std::size_t most) -> std::size_t {
        const std::size_t own = value ^ other;
        if (own >= distances.size()) return 0;
        const std::span used = std::span(distances[own]).first(std::min(most, distances[own].size()));
        for (const Heap distance : used) {
          const std::size_t start = plane_starts_[other] + reach_ - distance;
          (*windows)[start % 8].push_back(static_cast<std::uint32_t>(start / 8));
        }
        return used.size();
      };
      add(rare_parts_, SIZE_MAX);
      witnesses += add(witnesses_, most_witnesses - witnesses);
    }
    return *windows;
  }

  const Rarity& rarity_;
  std::vector<Heap> taken_;
  Heap begin_;
  Heap end_ = 0;
  Heap reach_ = 0;  // The planes begin this far before the stretch.
  bool covers_rare_parts_ = false;
  Distances rare_parts_;
  Distances witnesses_;
  std::vector<Heap> loose_;
  std::size_t most_loose_ = 0;
  std::vector<Value> by_density_;          // The values that have a plane, the most frequent first.
  std::vector<std::size_t> plane_starts_;  // By value, in bits.
  std::vector<std::uint8_t> bits_;
  std::vector<std::optional<Windows>> windows_;  // By the value sought; for the first block.
};

}  // namespace nimprove::solver::splits
