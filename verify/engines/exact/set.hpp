// Sets of natural numbers, as the exact evaluator holds them: lazily, so that one member of a vast set costs little.
#pragma once

#include "verify/engines/exact/no_value.hpp"

namespace nimprove::exact {

using solver::Heap;
using solver::NimValue;
using solver::ValueKind;

/// Neither the preperiod nor the period need be the least, and only the values of a game can have a saltus.
using Periodicity = solver::BasicPeriodicity<Number>;

/// All arguments are natural numbers.
class Set {
 public:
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
  /// For a member `x <= limit`: a number up to `limit` such that all from `x` to it are members. More may follow.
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

/// The natural numbers in the runs, which may overlap and come in any order.
SetPtr set_of_ranges(std::vector<Range> ranges);
/// `amount` is an integer.
SetPtr shifted(SetPtr set, const Number& amount);
SetPtr united(std::vector<SetPtr> sets);
SetPtr intersected(SetPtr left, const SetPtr& right);
SetPtr without(const SetPtr& left, const SetPtr& right);
/// All sums of a member of `left` and a member of `right`.
SetPtr sumset(SetPtr left, SetPtr right, Budget& budget);
/// The members of `domain` that pass `test`, which repeats with `periodicity`.
SetPtr filtered(SetPtr domain, std::function<bool(const Number&)> test, std::function<Periodicity()> periodicity);

/// The least member, or none if the set is empty. Throws Undecided if neither can be shown: it never samples.
std::optional<Number> least_member(const Set& set, Budget& budget);

/// Visits the members in increasing order. Returns false, having visited none, if there are infinitely many.
bool for_each_member(const Set& set, Budget& budget, const std::function<void(const Number&)>& visitor);

/// Finds where a sequence that never decreases reaches a number. A scan asks in increasing order, so each search
/// resumes where the last one ended.
struct IndexSearch {
  /// The least n >= `from` that `reaches` the number `x`. Throws Undecided if that is too far to be plausible, since
  /// the sequence may have a bound.
  Number find(const Number& from, const Number& x, const std::function<bool(const Number&)>& reaches);

  std::optional<std::pair<Number, Number>> last;  ///< The last x that was found, and its n.
};

Number density(const Set& set, Budget& budget);

}  // namespace nimprove::exact
