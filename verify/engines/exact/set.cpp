// The kinds of set: runs of integers, and what shifts, unions and filters make of other sets.
#include "verify/engines/exact/set.hpp"

namespace nimprove::exact {
namespace {

class Runs final : public Set {
 public:
  explicit Runs(std::vector<NumberRange> ranges) : ranges_(std::move(ranges)) {
    for (NumberRange& run : ranges_) run.first = std::max(run.first, Number(0));
    std::erase_if(ranges_, [](const NumberRange& run) { return run.last && *run.last < run.first; });
    std::sort(ranges_.begin(), ranges_.end(),
              [](const NumberRange& a, const NumberRange& b) { return a.first < b.first; });
    std::size_t kept = 0;
    for (std::size_t i = 1; i < ranges_.size(); ++i) {
      NumberRange& open = ranges_[kept];
      if (open.last && *open.last + 1 < ranges_[i].first) {
        ranges_[++kept] = ranges_[i];
      } else if (open.last && (!ranges_[i].last || *ranges_[i].last > *open.last)) {
        open.last = ranges_[i].last;
      }
    }
    ranges_.resize(std::min(kept + 1, ranges_.size()));
  }

  bool contains(const Number& x) const override {
    const auto run = reaching(x);
    return run != ranges_.end() && run->first <= x;
  }
  Periodicity periodicity() const override { return {ranges_.empty() ? 0 : bound().value_or(ranges_.back().first), 1}; }
  Periodicity periodicity_up_to_bound() const override { return {ranges_.empty() ? 0 : ranges_.back().first, 1}; }
  std::optional<Number> bound() const override {
    if (ranges_.empty()) return 0;
    return ranges_.back().last ? std::optional(*ranges_.back().last + 1) : std::nullopt;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto run = reaching(x);
    return run == ranges_.end() ? std::nullopt : std::optional(std::max(x, run->first));
  }
  Number end_of_run(const Number& x, const Number& limit) const override {
    return std::min(reaching(x)->last.value_or(limit), limit);
  }
  Number count_below(const Number& end, Budget& budget) const override {
    Number count = 0;
    for (auto run = ranges_.begin(); run != ranges_.end() && run->first < end; ++run, budget.spend()) {
      count += std::min(run->last.value_or(end) + 1, end) - run->first;
    }
    return count;
  }

 private:
  std::vector<NumberRange>::const_iterator reaching(const Number& x) const {
    return std::partition_point(ranges_.begin(), ranges_.end(),
                                [&](const NumberRange& run) { return run.last && *run.last < x; });
  }
  std::vector<NumberRange> ranges_;
};

class Shifted final : public Set {
 public:
  Shifted(SetPtr set, Number amount) : set_(std::move(set)), amount_(std::move(amount)) {}

  bool contains(const Number& x) const override { return x >= amount_ && set_->contains(x - amount_); }
  Periodicity periodicity() const override {
    const Periodicity inner = set_->periodicity();
    return {forward(inner.start), inner.period};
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
      : domain_(std::move(domain)), test_(std::move(test)), test_rhythm_(std::move(periodicity)) {}

  bool contains(const Number& x) const override { return domain_->contains(x) && test_(x); }
  Periodicity periodicity() const override {
    if (rhythm_) return *rhythm_;
    try {
      rhythm_ = domain_->periodicity().with(test_rhythm_());
    } catch (const Undecided&) {
      const auto end = bound();
      if (!end) throw;
      return {*end, 1};
    }
    return *rhythm_;
  }
  Periodicity periodicity_up_to_bound() const override {
    return bound() ? domain_->periodicity_up_to_bound().with(test_rhythm_()) : periodicity();
  }
  std::optional<Number> bound() const override { return domain_->bound(); }
  std::optional<Number> skip(const Number& x) const override { return domain_->skip(x); }

 private:
  SetPtr domain_;
  std::function<bool(const Number&)> test_;
  std::function<Periodicity()> test_rhythm_;
  mutable std::optional<Periodicity> rhythm_;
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

}  // namespace

SetPtr set_of_ranges(std::vector<NumberRange> ranges) { return std::make_shared<Runs>(std::move(ranges)); }

SetPtr shifted(SetPtr set, const Number& amount) { return std::make_shared<Shifted>(std::move(set), amount); }

SetPtr united(std::vector<SetPtr> sets) { return std::make_shared<United>(std::move(sets)); }

SetPtr intersected(SetPtr left, const SetPtr& right) { return std::make_shared<Intersected>(std::move(left), right); }

SetPtr without(const SetPtr& left, const SetPtr& right) { return std::make_shared<Without>(left, right); }

SetPtr filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Periodicity()> periodicity) {
  return std::make_shared<Filtered>(std::move(domain), std::move(test), std::move(periodicity));
}

}  // namespace nimprove::exact
