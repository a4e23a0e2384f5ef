#include "verify/sweep/store/earlier_work.hpp"

#include <algorithm>
#include <utility>

namespace nimprove::store {
namespace {

/// The tally of all shards of one division, if they are finished up to its first counterexample.
std::optional<Tally> whole_tally(std::uint32_t count, const std::map<std::uint32_t, Coverage>& shards) {
  Tally total;
  for (const auto& [index, coverage] : shards) total.add(coverage.total());
  const auto is_done = [&](const auto& shard) { return shard.second.gaps(total.first_counterexample).empty(); };
  return shards.size() == count && std::ranges::all_of(shards, is_done) ? std::optional(total) : std::nullopt;
}

/// Shards that are all finished, with the statement true throughout, are as good as a sweep in one piece.
Divisions in_one_piece_if_true(Divisions work) {
  for (const auto& [count, shards] : work) {
    const std::optional<Tally> total = whole_tally(count, shards);
    if (!total || total->first_counterexample || total->undecided > 0) continue;
    Coverage whole;
    whole.add({{}, *total});
    work[1][0] = std::move(whole);
    break;
  }
  return work;
}

bool has_begun_in_shards(const Divisions& work) { return !work.empty() && work.rbegin()->first > 1; }

std::uint64_t most_instances(const RangeWork& sweep) {
  std::uint64_t most = 0;
  for (const auto& [count, shards] : sweep.work) {
    std::uint64_t instances = 0;
    for (const auto& [index, coverage] : shards) instances += coverage.total().instances;
    most = std::max(most, instances);
  }
  return most;
}

/// The extent in which the instances of `wider` are exactly those of `ranges`, if they differ by no more than that.
std::optional<Extent> place_within(const Ranges& ranges, const Ranges& wider) {
  if (ranges.only_difference(wider) != 0 || ranges.values[0].empty() || wider.values[0].empty()) return std::nullopt;
  const Number& lowest = ranges.values[0].front().first;
  const Number& highest = ranges.values[0].back().last;
  const auto first_with = [&](const Number& value) {
    Instance instance(ranges.values.size());
    instance[0] = value;
    return instance;
  };
  Extent place;
  Values between;
  for (const auto& [first, last] : wider.values[0]) {
    if (first < lowest) place.from = first_with(lowest);
    if (last > highest && !place.to) place.to = first_with(std::max(first, highest + 1));
    if (first <= highest && last >= lowest) between.push_back({std::max(first, lowest), std::min(last, highest)});
  }
  return between == ranges.values[0] ? std::optional(place) : std::nullopt;
}

/// A stretch has no instance outside its own ranges, so cutting it to their place keeps its tally.
bool add_if_new(FinishedPart stretch, const Extent& place, Coverage& coverage) {
  Extent& extent = stretch.extent;
  extent.from = std::max(extent.from, place.from);
  if (place.to && (!extent.to || *place.to < *extent.to)) extent.to = place.to;
  if (!coverage.has_room_for(extent)) return false;
  coverage.add(std::move(stretch));
  return true;
}

}  // namespace

bool is_finished(const Divisions& work) {
  return std::ranges::any_of(work, [](const auto& each) { return whole_tally(each.first, each.second).has_value(); });
}

EarlierWork::EarlierWork(std::vector<RangeWork> sweeps) : sweeps_(std::move(sweeps)) {
  for (RangeWork& sweep : sweeps_) sweep.work = in_one_piece_if_true(std::move(sweep.work));
  std::ranges::stable_sort(sweeps_, std::greater(), most_instances);
}

bool EarlierWork::shows_true(const Instance& instance) const {
  for (const auto& [ranges, work] : sweeps_) {
    if (!ranges.has(instance)) continue;
    for (const auto& [count, shards] : work) {
      const auto owner = shards.find(Shard::owner_of(instance, count).index);
      if (owner != shards.end() && owner->second.shows_true(instance)) return true;
    }
  }
  return false;
}

std::vector<Ranges> EarlierWork::beyond(const Ranges& ranges) const {
  std::vector<Ranges> left{ranges};
  for (const RangeWork& sweep : sweeps_) {
    if (!is_finished(sweep.work) && !has_begun_in_shards(sweep.work)) continue;
    for (const Ranges& part : std::exchange(left, {}))
      std::ranges::move(part.outside(sweep.ranges), std::back_inserter(left));
  }
  return left;
}

std::optional<Instance> EarlierWork::first_counterexample(const Ranges& ranges) const {
  Tally first;
  for (const RangeWork& sweep : sweeps_) {
    for (const auto& [count, shards] : sweep.work) {
      for (const auto& [index, coverage] : shards) {
        const std::optional<Instance> found = coverage.total().first_counterexample;
        if (found && ranges.has(*found)) first.add({0, 0, std::nullopt, found});
      }
    }
  }
  return first.first_counterexample;
}

std::vector<Shard> EarlierWork::carry_over(const Ranges& ranges, Divisions& work) const {
  std::vector<Shard> gained;
  for (const RangeWork& sweep : sweeps_) {
    const std::optional<Extent> place = place_within(sweep.ranges, ranges);
    if (!place) continue;
    for (const auto& [count, shards] : sweep.work) {
      for (const auto& [index, coverage] : shards) {
        bool gains = false;
        for (const auto& [start, stretch] : coverage.stretches())
          gains |= add_if_new(stretch, *place, work[count][index]);
        if (gains) gained.push_back({index, count});
      }
    }
  }
  return gained;
}

}  // namespace nimprove::store
