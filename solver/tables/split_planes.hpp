// Finds splits with a given value for a whole block of heaps at once.
//
// There is a bit plane for each recent value: the heaps that have it. Fix one part `a` of the split, and the number `k`
// of tokens taken. The heaps at which that move has the value v are the plane of v xor g(a), moved up by a + k. So the
// union of some shifted planes gives heaps that have the option v. The parts that are used are the rare heaps, and some
// thousands of others as witnesses. All are at least a block long, so that the other part lies before the block.
#pragma once

#include <optional>
#include <vector>

#include "solver/limits.hpp"
#include "solver/tables/rarity.hpp"

namespace nimprove::solver::splits {

/// Made from the values so far, for a stretch of the heaps that follow.
class SplitPlanes {
 public:
  /// `taken` is as for `Rarity`. The number of values is a multiple of the block size.
  SplitPlanes(std::span<const Value> values, const Rarity& rarity, std::vector<Heap> taken, bool unequal_parts,
              const Limits& limits);

  /// Whether the block that starts here is in the stretch.
  [[nodiscard]] bool serves(Heap block) const { return block < end_ && loose_.size() <= most_loose_; }
  /// If so, `find` misses a split with a rare part only if one of its parts is at most a block long, or is loose.
  [[nodiscard]] bool covers_rare_parts() const { return covers_rare_parts_; }
  /// Rare heaps that are not used as parts, and heaps whose value has no plane.
  [[nodiscard]] const std::vector<Heap>& loose() const { return loose_; }

  /// Gives heaps of the block that have a split with this value. Returns true if all do. Adds its cost to `effort`.
  bool find(Heap block, Value value, BlockBits& heaps, std::uint64_t& effort);
  /// Each heap of the stretch must be recorded before the next block is asked about.
  void record(Heap heap, Value value) {
    const bool has_plane = value < plane_starts_.size() && plane_starts_[value] != no_plane;
    if (has_plane) mark(heap, value);
    if (covers_rare_parts_ && (!has_plane || rarity_.is_rare(heap, value))) loose_.push_back(heap);
  }

 private:
  static constexpr std::size_t no_plane = SIZE_MAX;
  using Distances = std::vector<std::vector<Heap>>;  // Each a + k, by g(a).

  void choose_parts(std::span<const Value> values, bool unequal_parts);
  void add_part(Heap part, Value value, Distances& distances);
  void make_planes(std::span<const Value> values, const Limits& limits);
  void mark(Heap heap, Value value) {
    const std::size_t bit = plane_starts_[value] + heap + reach_ - begin_;
    bits_[bit / 8] |= static_cast<std::uint8_t>(1U << bit % 8);
  }
  const Windows& windows_for(Value value);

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
