// Guesses descriptions for a whole family of games, from samples of its instances.
//
// A description is read off one large instance and its neighbours, and each of its numbers is interpolated as a
// polynomial of degree 2. The samples then show where it is right, and an inequality is sought that says so. What is
// left gets further descriptions in the same way. If that does not cover the samples, it is tried again with the
// quotient k and the remainder r of one parameter as variables. For {a, b, a + b} those are of b by 2a, and there is
// one description for r <= a and one for the rest.
#pragma once

#include "verify/base/budget.hpp"
#include "verify/engines/brackets/description.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::brackets {

/// Besides them, the polynomials may have the variables of a division.
inline constexpr std::size_t most_parameters = words::first_bound - 2;

struct Family {
  const lang::Tree& tree;
  std::vector<const lang::Expr*> games;
  std::vector<const lang::Expr*> conditions;  ///< On the parameters.
  std::span<const Range> box;                 ///< It holds the instances that meet those.
};

/// The quotient and the remainder of a parameter. These two are the variables after the parameters.
struct Division {
  std::size_t dividend;
  Polynomial divisor;

  /// With the dividend in the place of `divisor * quotient + remainder`, if that takes fewer terms.
  [[nodiscard]] Polynomial plainest(const Polynomial& p, std::size_t parameters) const;
  [[nodiscard]] Period plainest(const Period& period, std::size_t parameters) const;
};

/// Empty if the divisor is 0 there.
Point point_at(const lang::Instance& instance, const std::optional<Division>& division);

/// It is for the instances where its guard is not negative, and that of each earlier piece is.
struct Piece {
  Polynomial guard;
  std::vector<Description> games;
};

struct Guess {
  std::optional<Division> division;
  std::vector<Piece> pieces;

  /// Whether the pieces cover all samples.
  [[nodiscard]] bool is_complete() const { return !pieces.empty() && pieces.back().guard.is_zero(); }
};

/// A quick look: whether some instances have spikes that fall into step only after a common multiple of their periods.
/// Such a family follows Euclid's algorithm, and as a rule has no finite set of words.
bool has_rival_spikes(const Family& family, Budget& budget);

/// It has no piece if nothing fits. Both throw as the budget does.
Guess guess(const Family& family, solver::ValueKind kind, Budget& budget);

}  // namespace nimprove::brackets
