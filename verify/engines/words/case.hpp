// A case is a set of instances: each parameter is a polynomial in variables that range freely between their bounds.
// For example a = u + v + 1, c = 3(u + v + 1)k + u holds the instances with c mod 3a < a.
//
// Each way to split a case gives parts that hold all its instances. No coefficient of a parameter is ever negative, so
// the least instance of a case is its corner, where each variable is least.
#pragma once

#include <optional>
#include <vector>

#include "verify/engines/words/splits.hpp"

namespace nimprove::words {

class Case {
 public:
  /// All instances within these bounds on the parameters. Throws GivesUp if too many of them are free.
  explicit Case(std::span<const Range> parameters);
  /// The instances that these give, with every variable from 0 on. Their coefficients are natural numbers.
  static Case of(std::vector<Polynomial> parameters);

  [[nodiscard]] const std::vector<Polynomial>& parameters() const { return parameters_; }
  /// In the order of their numbers. Those that no parameter uses are not among them.
  [[nodiscard]] std::vector<Variable> variables() const;
  [[nodiscard]] const Range& bounds(Variable v) const { return bounds_.at(static_cast<std::size_t>(v)); }
  /// Whether it has only one instance. Its variables may still stand in for large numbers.
  [[nodiscard]] bool is_point() const;
  [[nodiscard]] Number value_at_corner(const Polynomial& p) const;
  [[nodiscard]] std::vector<Number> least_instance() const;
  /// The part that has only the least instance.
  [[nodiscard]] Case corner() const;
  /// Replaces a variable that has only one value by that number.
  void fix(Variable v);

  /// What the variables of the case that this is a part of are here. `make_whole` forgets that larger case.
  [[nodiscard]] std::span<const Polynomial> origin() const { return origin_; }
  void make_whole();

  /// With each bounded variable at its upper bound, which is where the generic point of the case has it.
  [[nodiscard]] Polynomial pinned(Polynomial p) const;
  /// If true, `p >= 0` on the whole case. `p` has only variables of the case.
  [[nodiscard]] bool ensures(const Polynomial& p) const;
  /// In terms of the distances of the variables from their lower bounds.
  [[nodiscard]] Polynomial from_corner(Polynomial p) const;

  // The splits. They throw GivesUp if the parts would be too many, or need too many variables.

  /// Keeps `v >= least`, and returns the rest. `least` is above the lower bound, and not above the upper.
  Case cut_off_below(Variable v, const Number& least);
  /// The two are counted from their lower bounds. Neither has an upper bound.
  [[nodiscard]] std::vector<Case> by_order(const ByOrder& order) const;
  [[nodiscard]] std::vector<Case> by_division(const NeedsDivision& division) const;
  /// The variables that the split names range over all natural numbers.
  [[nodiscard]] Parts parts(const Split& split, std::size_t most) const;
  [[nodiscard]] Case part(const Parts::Part& part) const;

 private:
  Range& bounds_of(Variable v) { return bounds_.at(static_cast<std::size_t>(v)); }
  void replace(Variable v, const Polynomial& value);

  void start_at_zero(Variable v);
  [[nodiscard]] std::vector<Case> by(const Split& split) const;
  [[nodiscard]] std::vector<Case> by_residue(Variable v, const Number& modulus) const;

  std::vector<Polynomial> parameters_;
  std::array<Range, first_bound> bounds_;
  std::array<Polynomial, first_bound> origin_;
};

}  // namespace nimprove::words
