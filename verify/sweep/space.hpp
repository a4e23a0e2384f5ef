// The instances that a statement is about: the constraints on the parameters, and a box of bounds that holds them all.
#pragma once

#include "verify/engines/exact/analysis/analysis.hpp"

namespace nimprove::sweep {

using lang::Expr;
using lang::Instance;

/// Whether a statement is decided on the range, or for all parameters.
enum class Scope { range, all };

/// Bounds for each parameter. Each has a `low`; a missing `high` is infinite.
using Box = std::vector<Range>;

/// Steps for evaluating one constraint while bounds are sought.
inline constexpr std::uint64_t narrowing_steps = 100'000;

Box box_at(const Instance& instance);
/// The part of the box that is within `width` of its low ends.
Box corner_of(Box box, std::uint64_t width);
bool is_finite(const Box& box);
/// Whether going through its instances one by one is likely to be quick.
bool is_small(const Box& box);

class Space {
 public:
  /// On a range, throws InputError if that is backwards or leaves a parameter unbounded.
  Space(const lang::Theory& theory, Scope scope, const Limits& limits);

  [[nodiscard]] const lang::Theory& theory() const { return theory_; }
  /// The ranges, where they apply, and the assumptions.
  [[nodiscard]] const std::vector<const Expr*>& constraints() const { return constraints_; }
  /// Holds every instance. Empty if there evidently is none.
  [[nodiscard]] const std::optional<Box>& box() const { return box_; }

  /// Starts the evaluator on the instance, and says whether it meets the constraints. One that is undefined or
  /// undecided there throws, unless another is false.
  bool admits(exact::Evaluator& evaluator, const Instance& instance) const;

  /// Cuts off the ends of the box that evidently hold no instance. Returns false if none is left.
  bool narrow(exact::Evaluator& evaluator, Box& box) const;
  /// The same for the low end, and if asked the high end, of one parameter. A right guess at the first value past
  /// the high end saves a search.
  bool narrow(exact::Evaluator& evaluator, Box& box, std::size_t parameter, bool both_ends,
              const std::optional<Number>& likely_end = std::nullopt) const;

 private:
  void reject_backwards_ranges(exact::Evaluator& evaluator) const;
  void bound_with_z3(Box& box, const Limits& limits) const;

  const lang::Theory& theory_;
  std::vector<const Expr*> constraints_;
  std::optional<Box> box_;
};

}  // namespace nimprove::sweep
