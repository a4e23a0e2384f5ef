#include "verify/sweep/store/coverage.hpp"

#include <tuple>

namespace nimprove::store {
namespace {

/// One round of SplitMix64.
std::uint64_t mixed(std::uint64_t state, const Number& value) {
  state += 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>((value.is_small() ? value : mod(value, INT64_MAX)).small());
  state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9;
  state = (state ^ state >> 27) * 0x94D049BB133111EB;
  return state ^ state >> 31;
}

}  // namespace

/// Each block is turned by a hash, so that an assumption such as "c is even" starves no shard.
Number Shard::owned_in_block(const Instance& instance) const {
  const Number block = floor_div(instance.back(), count);
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i + 1 < instance.size(); ++i) hash = mixed(hash, instance[i]);
  return block * count + (mixed(hash, block) % count + index) % count;
}

Shard Shard::owner_of(const Instance& instance, std::uint32_t count) {
  if (count == 1 || instance.empty()) return {0, count};
  return {static_cast<std::uint32_t>(mod(instance.back() - Shard{0, count}.owned_in_block(instance), count).small()),
          count};
}

std::string Shard::str() const { return std::to_string(index) + "/" + std::to_string(count); }

void Tally::add(const Tally& other) {
  instances += other.instances;
  undecided += other.undecided;
  witnessed |= other.witnessed;
  relevant = relevant && other.relevant ? std::optional(*relevant + *other.relevant) : std::nullopt;
  if (other.first_undecided && (!first_undecided || other.first_undecided->instance < first_undecided->instance))
    first_undecided = other.first_undecided;
  note_counterexample(other.first_counterexample);
}

void Tally::note_counterexample(const std::optional<Instance>& instance) {
  if (instance && (!first_counterexample || *instance < *first_counterexample)) first_counterexample = instance;
}

bool Coverage::has_room_for(const Extent& extent) const {
  const auto ends_by = [](const Extent& left, const Instance& point) { return left.to && *left.to <= point; };
  const auto next = stretches_.lower_bound(extent.from);
  return !ends_by(extent, extent.from) && (next == stretches_.end() || ends_by(extent, next->first)) &&
         (next == stretches_.begin() || ends_by(std::prev(next)->second.extent, extent.from));
}

bool Coverage::shows_true(const Instance& instance) const {
  const auto next = stretches_.upper_bound(instance);
  if (next == stretches_.begin()) return false;
  const FinishedPart& stretch = std::prev(next)->second;
  const auto precedes = [&](const std::optional<Instance>& point) { return !point || instance < *point; };
  return precedes(stretch.extent.to) && precedes(stretch.tally.first_counterexample) &&
         (!stretch.tally.first_undecided || instance < stretch.tally.first_undecided->instance);
}

void Coverage::add(FinishedPart stretch) {
  if (!has_room_for(stretch.extent)) throw std::invalid_argument("two stretches of a sweep overlap");
  // Undecided instances stay apart from the rest while they are few, so that trying them again costs little.
  const bool crowded = stretches_.size() > 1000;
  const auto join = [&](auto left) {
    const auto right = std::next(left);
    FinishedPart& both = left->second;
    if (right == stretches_.end() || both.extent.to != right->first) return;
    if (!crowded && (both.tally.undecided == 0) != (right->second.tally.undecided == 0)) return;
    both.extent.to = right->second.extent.to;
    both.tally.add(right->second.tally);
    if (both.limits.empty()) both.limits = right->second.limits;
    stretches_.erase(right);
  };
  Instance start = stretch.extent.from;
  const auto added = stretches_.emplace(std::move(start), std::move(stretch)).first;
  join(added);
  if (added != stretches_.begin()) join(std::prev(added));
}

void Coverage::retry_unless(const std::string& limits) {
  std::erase_if(stretches_,
                [&](const auto& entry) { return entry.second.tally.undecided > 0 && entry.second.limits != limits; });
}

Tally Coverage::total() const {
  Tally total;
  for (const auto& [start, stretch] : stretches_) total.add(stretch.tally);
  return total;
}

Tally total_of(const std::map<std::uint32_t, Coverage>& shards) {
  Tally total;
  for (const auto& [index, coverage] : shards) total.add(coverage.total());
  return total;
}

std::vector<Extent> Coverage::gaps(const std::optional<Instance>& end) const {
  std::vector<Extent> gaps;
  std::optional<Instance> reached = Instance();
  for (const auto& [start, stretch] : stretches_) {
    if (end && start >= *end) break;
    if (*reached < start) gaps.push_back({*reached, start});
    reached = stretch.extent.to;
  }
  if (reached && (!end || *reached < *end)) gaps.push_back({*reached, end});
  return gaps;
}

bool Coverage::is_ahead_of(const Coverage& other) const {
  const Tally mine = total();
  const Tally theirs = other.total();
  if (mine.first_counterexample != theirs.first_counterexample)
    return mine.first_counterexample &&
           (!theirs.first_counterexample || mine.first_counterexample < theirs.first_counterexample);
  const auto rank = [](const Coverage& coverage, const Tally& tally) {
    const bool in_doubt = tally.first_undecided && (!tally.first_counterexample ||
                                                    tally.first_undecided->instance < *tally.first_counterexample);
    return std::tuple(coverage.is_finished(), coverage.is_finished() && !in_doubt,
                      tally.instances - std::min(tally.undecided, tally.instances), !coverage.stretches_.empty());
  };
  return rank(*this, mine) > rank(other, theirs);
}

}  // namespace nimprove::store
