// Sets. The kinds are runs of integers, and what shifts, unions, filters and sums make of other sets.
#include "verify/engines/exact/set.hpp"

#include <fmt/format.h>

#include "verify/base/bisect.hpp"

namespace nimprove::exact {
namespace {

class Runs final : public Set {
 public:
  explicit Runs(std::vector<Range> ranges) : ranges_(std::move(ranges)) {
    for (Range& run : ranges_) run.low = std::max(run.low, Number(0));
    std::erase_if(ranges_, [](const Range& run) { return run.high && *run.high < run.low; });
    std::sort(ranges_.begin(), ranges_.end(), [](const Range& a, const Range& b) { return a.low < b.low; });
    std::size_t kept = 0;
    for (std::size_t i = 1; i < ranges_.size(); ++i) {
      Range& open = ranges_[kept];
      if (open.high && *open.high + 1 < ranges_[i].low) {
        ranges_[++kept] = ranges_[i];
      } else if (open.high && (!ranges_[i].high || *ranges_[i].high > *open.high)) {
        open.high = ranges_[i].high;
      }
    }
    ranges_.resize(std::min(kept + 1, ranges_.size()));
  }

  bool contains(const Number& x) const override {
    const auto run = reaching(x);
    return run != ranges_.end() && run->low <= x;
  }
  Periodicity periodicity() const override { return {ranges_.empty() ? 0 : bound().value_or(ranges_.back().low), 1}; }
  Periodicity periodicity_up_to_bound() const override { return {ranges_.empty() ? 0 : ranges_.back().low, 1}; }
  std::optional<Number> bound() const override {
    if (ranges_.empty()) return 0;
    return ranges_.back().high ? std::optional(*ranges_.back().high + 1) : std::nullopt;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto run = reaching(x);
    return run == ranges_.end() ? std::nullopt : std::optional(std::max(x, run->low));
  }
  Number end_of_run(const Number& x, const Number& limit) const override {
    return std::min(reaching(x)->high.value_or(limit), limit);
  }
  Number count_below(const Number& end, Budget& budget) const override {
    Number count = 0;
    for (auto run = ranges_.begin(); run != ranges_.end() && run->low < end; ++run, budget.spend()) {
      count += std::min(run->high.value_or(end) + 1, end) - run->low;
    }
    return count;
  }

 private:
  std::vector<Range>::const_iterator reaching(const Number& x) const {
    return std::partition_point(ranges_.begin(), ranges_.end(),
                                [&](const Range& run) { return run.high && *run.high < x; });
  }
  std::vector<Range> ranges_;
};

class Shifted final : public Set {
 public:
  Shifted(SetPtr set, Number amount) : set_(std::move(set)), amount_(std::move(amount)) {}

  bool contains(const Number& x) const override { return x >= amount_ && set_->contains(x - amount_); }
  Periodicity periodicity() const override {
    const Periodicity inner = set_->periodicity();
    return {forward(inner.preperiod), inner.period};
  }
  std::optional<Number> bound() const override {
    const auto inner = set_->bound();
    return inner ? std::optional(forward(*inner)) : std::nullopt;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto inner = set_->skip(backward(x));
    return inner ? std::optional(forward(*inner)) : std::nullopt;
  }

 private:
  Number forward(const Number& x) const { return std::max(x + amount_, Number(0)); }
  Number backward(const Number& x) const { return std::max(x - amount_, Number(0)); }
  SetPtr set_;
  Number amount_;
};

class United final : public Set {
 public:
  explicit United(std::vector<SetPtr> sets) : sets_(std::move(sets)) {}

  bool contains(const Number& x) const override {
    return std::any_of(sets_.begin(), sets_.end(), [&](const SetPtr& set) { return set->contains(x); });
  }
  Periodicity periodicity() const override {
    Periodicity all;
    for (const SetPtr& set : sets_) all = all.with(set->periodicity());
    return all;
  }
  std::optional<Number> bound() const override {
    Number greatest = 0;
    for (const SetPtr& set : sets_) {
      const auto inner = set->bound();
      if (!inner) return std::nullopt;
      greatest = std::max(greatest, *inner);
    }
    return greatest;
  }
  std::optional<Number> skip(const Number& x) const override {
    std::optional<Number> least;
    for (auto set = sets_.begin(); set != sets_.end() && least != x; ++set) {
      if (const auto next = (*set)->skip(x); next && (!least || *next < *least)) least = next;
    }
    return least;
  }
  Number end_of_run(const Number& x, const Number& limit) const override {
    return (*std::ranges::find_if(sets_, [&](const SetPtr& set) { return set->contains(x); }))->end_of_run(x, limit);
  }

 private:
  std::vector<SetPtr> sets_;
};

class Filtered : public Set {
 public:
  Filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Periodicity()> periodicity)
      : domain_(std::move(domain)), test_(std::move(test)), test_periodicity_(std::move(periodicity)) {}

  bool contains(const Number& x) const override { return domain_->contains(x) && test_(x); }
  Periodicity periodicity() const override {
    if (known_periodicity_) return *known_periodicity_;
    try {
      known_periodicity_ = domain_->periodicity().with(test_periodicity_());
    } catch (const Undecided&) {
      const auto end = bound();
      if (!end) throw;
      return {*end, 1};
    }
    return *known_periodicity_;
  }
  Periodicity periodicity_up_to_bound() const override {
    return bound() ? domain_->periodicity_up_to_bound().with(test_periodicity_()) : periodicity();
  }
  std::optional<Number> bound() const override { return domain_->bound(); }
  std::optional<Number> skip(const Number& x) const override { return domain_->skip(x); }

 private:
  SetPtr domain_;
  std::function<bool(const Number&)> test_;
  std::function<Periodicity()> test_periodicity_;
  mutable std::optional<Periodicity> known_periodicity_;
};

/// A filter that can also skip ahead by its right side.
class Intersected final : public Filtered {
 public:
  Intersected(SetPtr left, const SetPtr& right)
      : Filtered(
            std::move(left), [right](const Number& x) { return right->contains(x); },
            [right] { return right->periodicity(); }),
        right_(right) {}

  std::optional<Number> bound() const override {
    const auto left = Filtered::bound();
    const auto right = right_->bound();
    return left && right ? std::min(left, right) : left ? left : right;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto next = Filtered::skip(x);
    return next ? right_->skip(*next) : next;
  }

 private:
  SetPtr right_;
};

/// A filter that knows how far its runs go.
class Without final : public Filtered {
 public:
  Without(const SetPtr& left, const SetPtr& right)
      : Filtered(
            left, [right](const Number& x) { return !right->contains(x); }, [right] { return right->periodicity(); }),
        left_(left),
        right_(right) {}

  Number end_of_run(const Number& x, const Number& limit) const override {
    const std::optional<Number> gap = right_->skip(x + 1);
    return left_->end_of_run(x, gap ? std::min(*gap - 1, limit) : limit);
  }

 private:
  SetPtr left_;
  SetPtr right_;
};

/// If A and B repeat from p and q on with the period L, then A + B does so from p + q + L on. For in a sum that is at
/// least p + q, one of the two can grow by L; and in one that is at least p + q + 2L, one of the two can shrink by L.
class Sumset final : public Set {
 public:
  Sumset(SetPtr left, SetPtr right, Budget& budget)
      : left_(std::move(left)), right_(std::move(right)), budget_(budget) {
    if (!right_->bound() && left_->bound()) std::swap(left_, right_);
  }

  bool contains(const Number& x) const override {
    const Number sum = right_->bound() ? x : reduced(x);
    for (auto part = right_->skip(0); part && *part <= sum; part = right_->skip(*part + 1)) {
      budget_.spend();
      if (right_->contains(*part) && left_->contains(sum - *part)) return true;
    }
    return false;
  }
  Periodicity periodicity() const override {
    if (const auto end = bound()) return {*end, 1};
    const Periodicity left = left_->periodicity();
    const Periodicity right = right_->periodicity();
    const Number period = lcm(left.period, right.period);
    return {left.preperiod + right.preperiod + period, period};
  }
  std::optional<Number> bound() const override {
    const auto left = left_->bound();
    const auto right = right_->bound();
    return left && right ? std::optional(*left + *right) : std::nullopt;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto end = bound();
    return end && x >= *end ? std::nullopt : std::optional(x);
  }

 private:
  /// A number that is a member exactly if `x` is, and lies in the first period if `x` is far and a period is known.
  Number reduced(const Number& x) const {
    constexpr int near = 1 << 16;
    try {
      if (x <= near) return x;
      const auto [start, period, saltus] = periodicity();
      return x < start ? x : start + mod(x - start, period);
    } catch (const Undecided&) {
      return x;
    }
  }

  SetPtr left_;
  SetPtr right_;  // The side that is searched, which is finite if one evidently is.
  Budget& budget_;
};

// The rest finds the least member, and lists and counts. An infinite set is looked at up to the end of its first
// period, or else the question stays undecided.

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
  Heap& max_heap = budget.limits().max_heap;
  const Restored lowered(max_heap, std::min(max_heap, end->natural().value_or(max_heap)));
  try {
    return end <= set.bound() ? set.periodicity_up_to_bound() : set.periodicity();
  } catch (const Undecided&) {
    return {*end, 1};  // Looking at all of it is still possible.
  }
}

void require_reach(const Number& end, const Budget& budget) {
  if (end > budget.left())
    throw Undecided(fmt::format("it takes a look at {} heaps; see --max-steps", end.brief()), Cause::effort);
}

}  // namespace

SetPtr set_of_ranges(std::vector<Range> ranges) { return std::make_shared<Runs>(std::move(ranges)); }

SetPtr shifted(SetPtr set, const Number& amount) { return std::make_shared<Shifted>(std::move(set), amount); }

SetPtr united(std::vector<SetPtr> sets) { return std::make_shared<United>(std::move(sets)); }

SetPtr intersected(SetPtr left, const SetPtr& right) { return std::make_shared<Intersected>(std::move(left), right); }

SetPtr without(const SetPtr& left, const SetPtr& right) { return std::make_shared<Without>(left, right); }

SetPtr filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Periodicity()> periodicity) {
  return std::make_shared<Filtered>(std::move(domain), std::move(test), std::move(periodicity));
}

SetPtr sumset(SetPtr left, SetPtr right, Budget& budget) {
  return std::make_shared<Sumset>(std::move(left), std::move(right), budget);
}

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
    if (Scan(set, budget, periodicity.preperiod).find(periodicity.horizon())) return false;
    end = periodicity.preperiod;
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
  const Number cycles = floor_div(end - repeats.preperiod, repeats.period);
  const Number per_cycle = count_by_scan(repeats.horizon(), budget) - count_by_scan(repeats.preperiod, budget);
  return cycles * per_cycle + count_by_scan(end - cycles * repeats.period, budget);
}

Number IndexSearch::find(const Number& from, const Number& x, const std::function<bool(const Number&)>& reaches) {
  Number low = last && last->first <= x ? last->second : from;
  Number high = low;
  for (Number stride = 1; !reaches(high); stride *= 2) {
    if (!stride.is_small() && stride > (x + 1) * INT64_MAX) throw Undecided("the term of a set grows too slowly");
    low = high + 1;
    high += stride;
  }
  last = {x, bisect(low, high, reaches)};
  return last->second;
}

Number density(const Set& set, Budget& budget) {
  if (set.bound()) return 0;
  const Periodicity periodicity = set.periodicity();
  return (set.count_below(periodicity.horizon(), budget) - set.count_below(periodicity.preperiod, budget)) /
         periodicity.period;
}

}  // namespace nimprove::exact
