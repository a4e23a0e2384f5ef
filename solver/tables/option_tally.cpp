#include "solver/tables/option_tally.hpp"

#include <algorithm>

namespace nimprove::solver {

OptionTally::OptionTally(Convention convention, Seed seed)
    : boundary_(boundary_of(convention)), depth_(seed.size()), values_(std::move(seed)) {
  for (const NimValue value : values_) greatest_ = std::max(greatest_, value);
}

void OptionTally::make_room(const Limits& limits) {
  if (++work_ >= next_checkpoint_) {
    next_checkpoint_ = work_ + (1 << 16);
    limits.checkpoint(size());
  }
  const std::size_t bound = std::size_t{greatest_} + 3;
  if (bound <= counts_.bound() && values_.size() < values_.capacity()) return;
  if (bound > UINT32_MAX / 2) throw LimitReached("a nim-value here is above 2^31");
  limits.require_memory(3 * (values_.size() + 2 * bound), sizeof(NimValue), "the table of the game's values");
  if (bound > counts_.bound()) counts_.raise_bound(2 * bound);
}

/// A place is in one of the lists' intervals if an odd number of their entries are at or below it.
void OptionTally::retally() {
  std::size_t old = 0;
  std::size_t fresh = 0;
  for (Heap place = 0; old < tallied_.size() || fresh < wanted_.size();) {
    const bool old_is_next = fresh == wanted_.size() || (old < tallied_.size() && tallied_[old] < wanted_[fresh]);
    const Heap next = old_is_next ? tallied_[old] : wanted_[fresh];
    for (; old % 2 != fresh % 2 && place < next; ++place, ++work_)
      fresh % 2 == 1 ? counts_.add(values_[place]) : counts_.remove(values_[place]);
    place = next;
    ++(old_is_next ? old : fresh);
  }
  work_ += wanted_.size();
  std::swap(tallied_, wanted_);
}

void OptionTally::append(std::span<const MoveRun> moves, const Limits& limits, std::optional<NimValue> further) {
  make_room(limits);
  const Heap place = values_.size();
  wanted_.clear();
  for (auto run = moves.rbegin(); run != moves.rend(); ++run) {
    if (run->first > place) continue;
    wanted_.push_back(place - std::min(run->last, place));
    wanted_.push_back(place - run->first + 1);
  }
  const bool has_ended = wanted_.empty();
  retally();
  if (boundary_.moves_pass_zero && place > 0 && !moves.empty() && moves.back().last > place) further = 0;
  if (further) counts_.add(*further);
  const NimValue value = has_ended && !further ? boundary_.end_value : counts_.mex();
  if (further) counts_.remove(*further);
  greatest_ = std::max(greatest_, value);
  values_.push_back(value);
}

}  // namespace nimprove::solver
