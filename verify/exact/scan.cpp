// Questions about a whole set. Each is answered by looking as far as the set's rhythm requires, or not at all.
#include <fmt/format.h>

#include <utility>

#include "verify/exact/bisect.hpp"
#include "verify/exact/set.hpp"

namespace nimprove::exact {
namespace {

/// Members tried before a rhythm is asked for, since that may mean a long search for a period.
constexpr std::uint64_t glance = 64;
/// Up to this bound, looking at every member is cheaper than finding a rhythm.
constexpr std::int64_t short_set = 1 << 16;
/// Steps spent looking for a member of a set whose end cannot be reached. Finding none proves nothing.
constexpr std::uint64_t search_effort = 1'000'000;

/// Walks up through the members of a set.
class Scan {
 public:
  Scan(const Set& set, Meter& meter, const Number& from = 0) : set_(set), meter_(meter), next_(set.skip(from)) {}

  /// The next member below `end`; gives up once the meter shows `until`.
  std::optional<Number> find(const std::optional<Number>& end, std::uint64_t until = UINT64_MAX) {
    while (!reached(end) && meter_.used() < until) {
      meter_.spend();
      const bool found = set_.contains(*next_);
      std::optional<Number> tried = std::exchange(next_, set_.skip(*next_ + 1));
      if (found) return tried;
    }
    return std::nullopt;
  }
  [[nodiscard]] bool reached(const std::optional<Number>& end) const { return !next_ || (end && *next_ >= *end); }
  [[nodiscard]] const Number& position() const { return *next_; }

 private:
  const Set& set_;
  Meter& meter_;
  std::optional<Number> next_;
};

/// The rhythm of a set of which only the part below `end` matters: no period is sought much beyond that.
Rhythm rhythm_within(const Set& set, const std::optional<Number>& end, Meter& meter) {
  if (!end) return set.rhythm();
  if (*end <= short_set) return {*end, 1};
  const solver::Heap allowed = meter.limits().max_heap;
  meter.limits().max_heap = std::min(allowed, end->natural().value_or(allowed));
  Rhythm rhythm{*end, 1};
  try {
    rhythm = end <= set.bound() ? set.rhythm_up_to_bound() : set.rhythm();
  } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): looking at all of it is still possible.
  }
  meter.limits().max_heap = allowed;
  return rhythm;
}

void require_reach(const Number& end, const Meter& meter) {
  if (!meter.affords(end)) throw Undecided(fmt::format("it takes a look at {} heaps; see --max-steps", end.brief()));
}

}  // namespace

std::optional<Number> least_member(const Set& set, Meter& meter) {
  std::optional<Number> end = set.bound();
  Scan scan(set, meter);
  if (auto found = scan.find(end, meter.used() + glance); found || scan.reached(end)) return found;
  try {
    const Number horizon = rhythm_within(set, end, meter).horizon();
    end = std::min(horizon, end.value_or(horizon));
    require_reach(*end - scan.position(), meter);
  } catch (const Undecided& obstacle) {
    if (auto found = scan.find(end, meter.used() + search_effort); found || scan.reached(end)) return found;
    throw Undecided(fmt::format("{} (nothing turned up below {})", obstacle.what(), scan.position().brief()));
  }
  return scan.find(end);
}

bool for_each_member(const Set& set, Meter& meter, const std::function<void(const Number&)>& visitor) {
  std::optional<Number> end = set.bound();
  if (!end) {
    const Rhythm rhythm = set.rhythm();
    if (Scan(set, meter, rhythm.start).find(rhythm.horizon())) return false;
    end = rhythm.start;
    require_reach(*end, meter);
  }
  Scan scan(set, meter);
  while (const auto member = scan.find(end)) visitor(*member);
  return true;
}

Number Set::count_by_scan(const Number& end, Meter& meter) const {
  constexpr std::uint64_t block = 256;
  const auto count = [&](const Number& from, const Number& to) {
    std::uint64_t found = 0;
    for (Scan scan(*this, meter, from); scan.find(to);) ++found;
    return found;
  };
  if (!meter.affords(end) && bound()) return count(0, end);  // A finite set may skip its gaps.
  require_reach(end - (counts_.size() - 1) * block, meter);
  const std::uint64_t blocks = *end.natural() / block;
  while (counts_.size() <= blocks) {
    counts_.push_back(counts_.back() + count((counts_.size() - 1) * block, counts_.size() * block));
  }
  return counts_[blocks] + count(blocks * block, end);
}

Number Set::count_below(const Number& end, Meter& meter) const {
  const Rhythm repeats = rhythm_within(*this, end, meter);
  if (end <= repeats.horizon()) return count_by_scan(end, meter);
  const Number cycles = floor_div(end - repeats.start, repeats.period);
  const Number per_cycle = count_by_scan(repeats.horizon(), meter) - count_by_scan(repeats.start, meter);
  return cycles * per_cycle + count_by_scan(end - cycles * repeats.period, meter);
}

Number first_index(const Number& from, const Number& x, const std::function<bool(const Number&)>& reaches) {
  Number low = from;
  Number high = from;
  for (Number stride = 1; !reaches(high); stride *= 2) {
    if (!stride.is_small() && stride > (x + 1) * INT64_MAX) throw Undecided("the term of a set grows too slowly");
    low = high + 1;
    high += stride;
  }
  return bisect(low, high, reaches);
}

Number density(const Set& set, Meter& meter) {
  if (set.bound()) return 0;
  const Rhythm rhythm = set.rhythm();
  return (set.count_below(rhythm.horizon(), meter) - set.count_below(rhythm.start, meter)) / rhythm.period;
}

}  // namespace nimprove::exact
