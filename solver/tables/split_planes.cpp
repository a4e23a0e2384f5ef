#include "solver/tables/split_planes.hpp"

#include <algorithm>
#include <bit>

namespace nimprove::solver::splits {
namespace {

/// Witnesses are the common heaps below this one. In Officers, nearly every rare option has such a part.
constexpr Heap witness_end = 8192;
/// For one value. Past this many, the few heaps that are still in doubt are searched faster one by one.
constexpr std::size_t most_witnesses = 1024;
/// A stretch is no longer than this unless the planes are, since new planes must first be filled.
constexpr Heap usual_stretch = 1 << 16;
/// Each loose heap costs a scalar test at every heap, so a stretch ends when it has made this many.
constexpr std::size_t new_loose = 32;
/// The planes go back no further than this many bits allow. Rare heaps beyond that are loose.
constexpr Heap most_bits = Heap{1} << 29;

}  // namespace

SplitPlanes::SplitPlanes(std::span<const Value> values, const Rarity& rarity, std::vector<Heap> taken,
                         bool unequal_parts, const Limits& limits)
    : rarity_(rarity), taken_(std::move(taken)), begin_(values.size()) {
  choose_parts(values, unequal_parts);
  most_loose_ = loose_.size() + new_loose;
  end_ = begin_ + std::clamp(begin_ / 4, Heap{block_size}, std::max(usual_stretch, reach_));
  make_planes(values, limits);
}

void SplitPlanes::add_part(Heap part, Value value, Distances& distances) {
  if (value >= distances.size()) distances.resize(std::size_t{value} + 1);
  for (const Heap taken : taken_) {
    distances[value].push_back(part + taken);
    reach_ = std::max(reach_, part + taken);
  }
}

void SplitPlanes::choose_parts(std::span<const Value> values, bool unequal_parts) {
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

void SplitPlanes::make_planes(std::span<const Value> values, const Limits& limits) {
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

const Windows& SplitPlanes::windows_for(Value value) {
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

bool SplitPlanes::find(Heap block, Value value, BlockBits& heaps, std::uint64_t& effort) {
  const Windows& windows = windows_for(value);
  const bool is_full = unite_windows(bits_.data() + (block - begin_) / 8, windows, heaps);
  for (const auto& group : std::span(windows).first(is_full ? 2 : 8)) effort += 30 + 2 * group.size();
  return is_full;
}

}  // namespace nimprove::solver::splits
