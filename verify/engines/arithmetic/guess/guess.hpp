// Chooses the arguments of proof rules. Any choice is sound, or a side condition confirms it, so nothing here needs
// trust.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

// points.cpp
/// The body of a quantifier, lowered at a new variable.
struct Probe {
  Var variable;
  Var end;                        ///< One past the last variable that the lowering made.
  std::vector<Formula> formulas;  ///< The body, and then those of the quantifiers inside it.

  [[nodiscard]] bool has_made(Var v) const { return v >= variable && v < end; }
};

std::vector<Poly> promising_points(Context& c, const Expr& quantifier, const Probe& probe);

// venn.cpp
struct Venn {
  using Region = std::vector<bool>;  ///< Whether it lies in each copy.

  std::size_t bracket = 0;
  Poly heap;
  std::vector<Poly> shifts = {};     ///< A copy holds x if `x + shift` is a value of w.
  std::vector<Region> regions = {};  ///< Those not proved empty.
};

/// The copies are those that have anchors near the heap, and other shifts of the set that the file names.
Venn find_venn(Context& c, std::size_t bracket, const Poly& heap);
Formula in_region(Context& c, const Venn& venn, const Venn::Region& region, const Poly& heap);
/// Such as "0110".
std::string region_name(const Venn::Region& region);
/// Weights that add up to these values on the regions, times a scale.
std::optional<use::WeightedSum> find_weights(Context& c, const Venn& venn, const std::vector<Number>& values);

// partial_sums.cpp
/// `index` is a variable, and the guess need only hold where `window` does. Fills in the scale and the parts.
bool guess_partial_sums(const Context& c, const Poly& summand, const Formula& window, use::Telescope& telescope);

}  // namespace nimprove::arithmetic
