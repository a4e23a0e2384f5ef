// Splits a case into the parts on which some polynomials are certainly not negative, and the rest.
//
// For 2t - 6 >= 0 the part inside is t >= 3. For u - v >= 0 it is u = v + w, and the rest is v = u + w + 1.
#pragma once

#include "verify/engines/words/case.hpp"

namespace nimprove::words {

/// A split that brings a case nearer to ensuring some conditions. It ensures none of them, and each holds at its
/// generic point. Throws GivesUp.
Split split_for(const Case& whole, std::span<const Polynomial> conditions);

/// The parts together hold every instance of the case.
struct Restriction {
  std::vector<Case> inside;  ///< Each of them ensures every condition.
  std::vector<Case> outside;
};

/// The conditions are in the variables that `whole.origin()` gives. Throws GivesUp.
Restriction restrict(const Case& whole, std::span<const Polynomial> conditions);

}  // namespace nimprove::words
