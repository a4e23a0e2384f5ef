// Sets of natural numbers, as the exact evaluator holds them: lazily, so that one member of a vast set costs little.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "verify/engines/exact/no_value.hpp"

namespace nimprove::exact {

/// Something repeats with this period from `start` on. Neither need be the least.
struct Periodicity {
  Number start = 0;
  Number period = 1;

  [[nodiscard]] Number horizon() const { return start + period; }
  [[nodiscard]] Periodicity with(const Periodicity& other) const {
    return {std::max(start, other.start), lcm(period, other.period)};
  }
};

/// All arguments are natural numbers.
class Set {
 public:
  Set() = default;
  Set(const Set&) = delete;
  Set& operator=(const Set&) = delete;
  virtual ~Set() = default;

  [[nodiscard]] virtual bool contains(const Number& x) const = 0;
  /// Throws Undecided if none is known.
  [[nodiscard]] virtual Periodicity periodicity() const = 0;
  /// A periodicity that need hold only below `bound()`.
  [[nodiscard]] virtual Periodicity periodicity_up_to_bound() const { return periodicity(); }
  /// A number above all members, if one is evident without a search.
  [[nodiscard]] virtual std::optional<Number> bound() const { return std::nullopt; }
  /// At least `x`, and at most the first member from `x` on. Empty if it is evident that there is none.
  [[nodiscard]] virtual std::optional<Number> skip(const Number& x) const { return x; }
  /// For a member `x <= limit`: a number up to `limit` such that all from `x` to it are members. It need not be the
  /// last.
  [[nodiscard]] virtual Number end_of_run(const Number& x, const Number& /*limit*/) const { return x; }
  /// The number of members below `end`.
  [[nodiscard]] virtual Number count_below(const Number& end, Budget& budget) const;

  /// Like `contains`, for any number.
  [[nodiscard]] bool has(const Number& x) const { return x.sign() >= 0 && x.is_integer() && contains(x); }

 private:
  Number count_by_scan(const Number& end, Budget& budget) const;
  mutable std::vector<std::uint64_t> counts_{0};  // Members below each multiple of a block size.
};

using SetPtr = std::shared_ptr<const Set>;

/// The integers `first..last`, or all from `first` on.
struct NumberRange {
  Number first;
  std::optional<Number> last;
};

/// The natural numbers in the runs, which may overlap and come in any order.
SetPtr set_of_ranges(std::vector<NumberRange> ranges);
/// `amount` is an integer.
SetPtr shifted(SetPtr set, const Number& amount);
SetPtr united(std::vector<SetPtr> sets);
SetPtr intersected(SetPtr left, const SetPtr& right);
SetPtr without(const SetPtr& left, const SetPtr& right);
/// The members of `domain` that pass `test`, which repeats with `periodicity`.
SetPtr filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Periodicity()> periodicity);

/// The least member, or none if the set is empty. Throws Undecided if neither can be shown: it never samples.
std::optional<Number> least_member(const Set& set, Budget& budget);

/// Visits the members in increasing order. Returns false, having visited none, if there are infinitely many.
bool for_each_member(const Set& set, Budget& budget, const std::function<void(const Number&)>& visitor);

/// The least n >= `from` at which a sequence that never decreases `reaches` the number `x`. Throws Undecided if that is
/// too far to be plausible, since the sequence may have a bound.
Number first_index(const Number& from, const Number& x, const std::function<bool(const Number&)>& reaches);

Number density(const Set& set, Budget& budget);

}  // namespace nimprove::exact
