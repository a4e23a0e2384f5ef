// How the checker reasons. Asked whether 5 < 2t, it answers as for a large t, which is the *generic point* of the case,
// and notes the condition 2t - 6 >= 0 under which that answer is right. Every comparison and quotient goes this way.
// What the checker finds is then true wherever all its conditions hold, and restriction.hpp says where that is.
#pragma once

#include <functional>

#include "verify/base/budget.hpp"
#include "verify/engines/words/case.hpp"

namespace nimprove::words {

/// A quotient is no polynomial until this many steps of the stretch with that index are taken as one.
struct NeedsGroups {
  Variable index;
  Number size;
};

/// The steps 0, 1, ..., `count` - 1 have all passed, and their weights add up to `total`. If there is no end to them,
/// the first `count` steps are one of the groups in which they were checked.
struct StretchResult {
  Polynomial count;
  bool is_endless = false;
  Polynomial total;      ///< If endless, that of any one group; it may depend on the group's index.
  Polynomial last = {};  ///< The index of the last group, if there is one.
};

class Conditions {
 public:
  /// Without a case, every variable is taken to be large, and no condition on it is kept. That is for guessing.
  Conditions(const Case* instances, Budget& budget);

  /// On the variables of the case.
  [[nodiscard]] const std::vector<Polynomial>& collected() const { return scopes_.front().conditions; }
  void spend(std::uint64_t steps = 1) { budget_.spend(steps); }

  /// At the generic point. They leave no condition, so they prove nothing.
  [[nodiscard]] bool seems_less(const Polynomial& a, const Polynomial& b) const;
  /// The same with each index at 0.
  [[nodiscard]] bool seems_negative(const Polynomial& p) const;

  /// Adds the condition `p >= 0`.
  void require(const Polynomial& p);
  /// Whether `a < b`, under a condition that it adds.
  bool less(const Polynomial& a, const Polynomial& b);
  bool equal(const Polynomial& a, const Polynomial& b) { return !less(a, b) && !less(b, a); }
  /// The floor of `n / d`, where `d` is positive. It has whole coefficients. Throws NeedsDivision and NeedsGroups.
  Polynomial floor(const Polynomial& n, const Polynomial& d);
  /// `n mod modulus`, for a whole `n`, if that is the same everywhere. Otherwise it throws as `floor` does.
  static std::size_t residue(const Polynomial& n, std::size_t modulus);

  /// Checks the steps 0, 1, ... at once, with a variable for their index, and finds how many of them the conditions
  /// allow. A step returns its weight, or nothing if it fails. Returns nothing unless the first step passes.
  std::optional<StretchResult> stretch(const std::function<std::optional<Polynomial>(const Polynomial& index)>& step);
  /// Drops the conditions of `work`, whose results are then mere guesses.
  void tentatively(const std::function<void()>& work);
  /// For work that depends on no index and is remembered. Its conditions stay, whatever becomes of the open stretches.
  void once_for_all(const std::function<void()>& work);

 private:
  struct Scope {
    bool keeps = true;
    Variable next_index = first_index;
    std::vector<Polynomial> conditions = {};
  };
  /// Runs `work` in a new scope, and returns its conditions.
  std::vector<Polynomial> within(Scope scope, const std::function<void()>& work);
  std::optional<Polynomial> longest(std::span<const Polynomial> conditions, Variable index);

  const Case* case_;
  bool has_upper_bounds_ = false;
  Budget& budget_;
  std::vector<Scope> scopes_;
};

}  // namespace nimprove::words
