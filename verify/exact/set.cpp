// The kinds of set: runs of integers, and what shifts, unions and filters make of other sets.
#include "verify/exact/set.hpp"

namespace nimprove::exact {
namespace {

class Runs final : public Set {
 public:
  explicit Runs(std::vector<Run> runs) : runs_(std::move(runs)) {
    for (Run& run : runs_) run.first = std::max(run.first, Number(0));
    std::erase_if(runs_, [](const Run& run) { return run.last && *run.last < run.first; });
    std::sort(runs_.begin(), runs_.end(), [](const Run& a, const Run& b) { return a.first < b.first; });
    std::size_t kept = 0;
    for (std::size_t i = 1; i < runs_.size(); ++i) {
      Run& open = runs_[kept];
      if (open.last && *open.last + 1 < runs_[i].first) {
        runs_[++kept] = runs_[i];
      } else if (open.last && (!runs_[i].last || *runs_[i].last > *open.last)) {
        open.last = runs_[i].last;
      }
    }
    runs_.resize(std::min(kept + 1, runs_.size()));
  }

  bool contains(const Number& x) const override {
    const auto run = reaching(x);
    return run != runs_.end() && run->first <= x;
  }
  Rhythm rhythm() const override { return {runs_.empty() ? 0 : bound().value_or(runs_.back().first), 1}; }
  Rhythm rhythm_up_to_bound() const override { return {runs_.empty() ? 0 : runs_.back().first, 1}; }
  std::optional<Number> bound() const override {
    if (runs_.empty()) return 0;
    return runs_.back().last ? std::optional(*runs_.back().last + 1) : std::nullopt;
  }
  std::optional<Number> skip(const Number& x) const override {
    const auto run = reaching(x);
    return run == runs_.end() ? std::nullopt : std::optional(std::max(x, run->first));
  }
  Number count_below(const Number& end, Meter& meter) const override {
    Number count = 0;
    for (auto run = runs_.begin(); run != runs_.end() && run->first < end; ++run, meter.spend()) {
      count += std::min(run->last.value_or(end) + 1, end) - run->first;
    }
    return count;
  }

 private:
  std::vector<Run>::const_iterator reaching(const Number& x) const {
    return std::partition_point(runs_.begin(), runs_.end(), [&](const Run& run) { return run.last && *run.last < x; });
  }
  std::vector<Run> runs_;
};

class Shifted final : public Set {
 public:
  Shifted(SetPtr set, Number amount) : set_(std::move(set)), amount_(std::move(amount)) {}

  bool contains(const Number& x) const override { return x >= amount_ && set_->contains(x - amount_); }
  Rhythm rhythm() const override {
    const Rhythm inner = set_->rhythm();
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
  Rhythm rhythm() const override {
    Rhythm all;
    for (const SetPtr& set : sets_) all = all.with(set->rhythm());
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

 private:
  std::vector<SetPtr> sets_;
};

class Filtered : public Set {
 public:
  Filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Rhythm()> rhythm)
      : domain_(std::move(domain)), test_(std::move(test)), test_rhythm_(std::move(rhythm)) {}

  bool contains(const Number& x) const override { return domain_->contains(x) && test_(x); }
  Rhythm rhythm() const override {
    if (rhythm_) return *rhythm_;
    try {
      rhythm_ = domain_->rhythm().with(test_rhythm_());
    } catch (const Undecided&) {
      const auto end = bound();
      if (!end) throw;
      return {*end, 1};
    }
    return *rhythm_;
  }
  Rhythm rhythm_up_to_bound() const override {
    return bound() ? domain_->rhythm_up_to_bound().with(test_rhythm_()) : rhythm();
  }
  std::optional<Number> bound() const override { return domain_->bound(); }
  std::optional<Number> skip(const Number& x) const override { return domain_->skip(x); }

 private:
  SetPtr domain_;
  std::function<bool(const Number&)> test_;
  std::function<Rhythm()> test_rhythm_;
  mutable std::optional<Rhythm> rhythm_;
};

/// A filter that can also skip ahead by its right side.
class Intersected final : public Filtered {
 public:
  Intersected(SetPtr left, const SetPtr& right)
      : Filtered(
            std::move(left), [right](const Number& x) { return right->contains(x); },
            [right] { return right->rhythm(); }),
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

}  // namespace

SetPtr set_of_runs(std::vector<Run> runs) { return std::make_shared<Runs>(std::move(runs)); }

SetPtr shifted(SetPtr set, const Number& amount) { return std::make_shared<Shifted>(std::move(set), amount); }

SetPtr united(std::vector<SetPtr> sets) { return std::make_shared<United>(std::move(sets)); }

SetPtr intersected(SetPtr left, const SetPtr& right) { return std::make_shared<Intersected>(std::move(left), right); }

SetPtr without(SetPtr left, const SetPtr& right) {
  return filtered(
      std::move(left), [right](const Number& x) { return !right->contains(x); }, [right] { return right->rhythm(); });
}

SetPtr filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Rhythm()> rhythm) {
  return std::make_shared<Filtered>(std::move(domain), std::move(test), std::move(rhythm));
}

}  // namespace nimprove::exact
