// The instances that a statement is about, and a walk through them in order.
#pragma once

#include <optional>
#include <vector>

#include "verify/exact/enclosure.hpp"
#include "verify/run/result.hpp"

namespace nimprove::run {

using lang::Expr;
using lang::Instance;
using lang::Number;

/// Bounds for each parameter. Each has a `low`; a missing `high` is infinite.
using Box = std::vector<exact::Interval>;

Box box_at(const Instance& instance);
bool is_finite(const Box& box);

class Space {
 public:
  /// On a range, throws InputError if that is backwards or leaves a parameter unbounded.
  Space(const lang::Theory& theory, Scope scope, const exact::Budget& budget);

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
  /// The same for the low end, and if asked the high end, of one parameter.
  bool narrow(exact::Evaluator& evaluator, Box& box, std::size_t parameter, bool both_ends) const;

 private:
  void reject_backwards_ranges(exact::Evaluator& evaluator) const;
  void bound_with_z3(Box& box, const exact::Budget& budget) const;

  const lang::Theory& theory_;
  std::vector<const Expr*> constraints_;
  std::optional<Box> box_;
};

/// Consecutive candidates that differ in the last parameter only. Not all need meet the constraints.
struct Row {
  Instance first;
  std::uint64_t length = 1;
};

/// Yields rows that cover every instance in a box, in lexicographic order, in memory that does not grow with the box.
class Walk {
 public:
  Walk(const Space& space, const Box& box, const exact::Budget& budget);
  std::optional<Row> next(std::uint64_t longest);

 private:
  struct Pending {
    Box box;
    std::size_t parameter;  // Those before it are points.
    bool fresh;             // Its high end has not been narrowed yet.
  };
  const Space& space_;
  exact::Evaluator evaluator_;
  std::stop_token stop_;
  std::vector<Pending> pending_;
};

}  // namespace nimprove::run
