// Guesses how a function is a weighted sum of shifted copies of one set {w(n)}, from the regions into which the copies
// cut the numbers. A side condition confirms the guess, so nothing here needs trust.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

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

}  // namespace nimprove::arithmetic
