// What a model of Z3 says, as far as it matters, and the value of any term in the light of that. Nothing in this folder
// needs trust: it only chooses steps.
//
// The model gives the nim-values of a few positions, its *points*. At any other position a term is known only within
// bounds, and a formula may be undecided. The view can also look ahead: if the induction hypothesis says that g(7) is
// 1, it takes that value, although no step has mentioned g(7) yet.
#pragma once

#include <array>

#include "verify/engines/induction/proof.hpp"

namespace nimprove::induction {

using Int = std::int64_t;
/// Stands for infinity. A formula has the value 0 or 1.
inline constexpr Int vast = Int{1} << 40;
using Bounds = Interval<Int>;

/// The values of some variables. The others may be any natural numbers.
using Values = std::vector<std::pair<Term, Bounds>>;
bool has_value(const Values& values, Term variable);

struct Point {
  Term term;
  std::array<Int, 8> at;
  Int value;
};

/// A `forall` that is true in the model, or an `exists` that is false.
struct Universal {
  Term quantifier;
  Terms triggers;  ///< The symbols in it that have its variables, and no others.
  const origin::MexRule* axiom = nullptr;

  [[nodiscard]] Int usual() const { return quantifier->kind == Kind::forall ? 1 : 0; }
};

class View {
 public:
  enum class Sight { points, ahead };
  /// Gets the value of the body, and says whether to go on.
  using Visitor = std::function<bool(Bounds)>;

  /// Each evaluation of a node adds to `work`.
  explicit View(std::uint64_t& work) : work_(&work) {}

  /// Gives the earlier point at the same place, if there is one.
  const Point* add(const Point& point);
  [[nodiscard]] const Point* find(const Symbol* symbol, const std::array<Int, 8>& at) const;

  Bounds evaluate(Term term, Values& values, Sight sight);
  Bounds evaluate(Term term, Sight sight = Sight::points) {
    Values none;
    return evaluate(term, none, sight);
  }
  /// Visits the values of a quantifier's other variables at which its body may be unusual, in increasing order. Returns
  /// false if it was stopped, or gave up.
  bool each_exception(Term quantifier, Values& values, Sight sight, const Visitor& visitor);
  /// Gives values to variables so that the trigger is at this place. Returns false if that fails, or fixes none.
  bool solve(Term trigger, const std::array<Int, 8>& at, Values& values);

  std::map<Term, Int> ground;  ///< Constants, `least`, quantifiers and points.
  std::deque<Point> points;
  std::vector<Universal> universals;
  Int reach = 0;  ///< Variables are tried up to this.

 private:
  enum class Solved { yes, no, stuck };
  using Place = std::pair<const Symbol*, std::array<Int, 8>>;

  Solved solve(Term pattern, Int target, Values& values);
  Bounds value_of_symbol(Term term, Values& values, Sight sight);
  Bounds foreseen(const Place& place, Bounds bounds);
  Bounds value_of_quantifier(Term term, Values& values, Sight sight);
  Bounds value_of_formula(Term term, Values& values, Sight sight);

  std::uint64_t* work_;
  std::map<Place, std::size_t> places_;
  std::map<Place, Bounds> foreseen_;
  std::optional<std::pair<Place, Bounds>> trial_;  // What `foreseen` is trying.
};

}  // namespace nimprove::induction
