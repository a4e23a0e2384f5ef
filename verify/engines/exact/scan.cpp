// Finds the least member of a set, lists it and counts it. An infinite set is looked at up to the end of its first
// period, or else the question stays undecided.
#include <fmt/format.h>

#include <utility>

#include "verify/base/bisect.hpp"
#include "verify/engines/exact/set.hpp"

namespace nimprove::exact {
namespace {

/// Members tried before a periodicity is asked for, since that may mean a long search for a period.
constexpr std::uint64_t glance = 64;
/// Up to this bound, looking at every member is cheaper than finding a periodicity.
constexpr std::int64_t short_set = 1 << 16;
/// Steps spent looking for a member of a set whose end cannot be reached. Finding none proves nothing.
constexpr std::uint64_t search_effort = 1'000'000;

/// Walks up through the members of a set.
class Scan {
 public:
  Scan(const Set& set, Budget& budget, const Number& from = 0) : set_(set), budget_(budget), next_(set.skip(from)) {}

  /// The next member below `end`; gives up once the step budget shows `until`.
  std::optional<Number> find(const std::optional<Number>& end, std::uint64_t until = UINT64_MAX) {
    while (!reached(end) && budget_.used() < until) {
      budget_.spend();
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
  Budget& budget_;
  std::optional<Number> next_;
};

/// The periodicity of a set of which only the part below `end` matters: no period is sought much beyond that.
Periodicity periodicity_within(const Set& set, const std::optional<Number>& end, Budget& budget) {
  if (!end) return set.periodicity();
  if (*end <= short_set) return {*end, 1};
  const solver::Heap allowed = budget.limits().max_heap;
  budget.limits().max_heap = std::min(allowed, end->natural().value_or(allowed));
  Periodicity periodicity{*end, 1};
  try {
    periodicity = end <= set.bound() ? set.periodicity_up_to_bound() : set.periodicity();
  } catch (const Undecided&) {  // NOLINT(bugprone-empty-catch): looking at all of it is still possible.
  }
  budget.limits().max_heap = allowed;
  return periodicity;
}

void require_reach(const Number& end, const Budget& budget) {
  if (end > budget.left())
    throw Undecided(fmt::format("it takes a look at {} heaps; see --max-steps", end.brief()), Cause::effort);
}

}  // namespace

std::optional<Number> least_member(const Set& set, Budget& budget) {
  std::optional<Number> end = set.bound();
  Scan scan(set, budget);
  if (auto found = scan.find(end, budget.used() + glance); found || scan.reached(end)) return found;
  try {
    const Number horizon = periodicity_within(set, end, budget).horizon();
    end = std::min(horizon, end.value_or(horizon));
    require_reach(*end - scan.position(), budget);
  } catch (const Undecided&) {
    if (auto found = scan.find(end, budget.used() + search_effort); found || scan.reached(end)) return found;
    throw;
  }
  return scan.find(end);
}

bool for_each_member(const Set& set, Budget& budget, const std::function<void(const Number&)>& visitor) {
  std::optional<Number> end = set.bound();
  if (!end) {
    const Periodicity periodicity = set.periodicity();
    if (Scan(set, budget, periodicity.start).find(periodicity.horizon())) return false;
    end = periodicity.start;
    require_reach(*end, budget);
  }
  Scan scan(set, budget);
  while (const auto member = scan.find(end)) visitor(*member);
  return true;
}

Number Set::count_by_scan(const Number& end, Budget& budget) const {
  constexpr std::uint64_t block = 256;
  const auto count = [&](const Number& from, const Number& to) {
    std::uint64_t found = 0;
    for (Scan scan(*this, budget, from); scan.find(to);) ++found;
    return found;
  };
  if (end > budget.left() && bound()) return count(0, end);  // A finite set may skip its gaps.
  require_reach(end - (counts_.size() - 1) * block, budget);
  const std::uint64_t blocks = *end.natural() / block;
  while (counts_.size() <= blocks) {
    counts_.push_back(counts_.back() + count((counts_.size() - 1) * block, counts_.size() * block));
  }
  return counts_[blocks] + count(blocks * block, end);
}

Number Set::count_below(const Number& end, Budget& budget) const {
  const Periodicity repeats = periodicity_within(*this, end, budget);
  if (end <= repeats.horizon()) return count_by_scan(end, budget);
  const Number cycles = floor_div(end - repeats.start, repeats.period);
  const Number per_cycle = count_by_scan(repeats.horizon(), budget) - count_by_scan(repeats.start, budget);
  return cycles * per_cycle + count_by_scan(end - cycles * repeats.period, budget);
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

Number density(const Set& set, Budget& budget) {
  if (set.bound()) return 0;
  const Periodicity periodicity = set.periodicity();
  return (set.count_below(periodicity.horizon(), budget) - set.count_below(periodicity.start, budget)) /
         periodicity.period;
}

}  // namespace nimprove::exact
