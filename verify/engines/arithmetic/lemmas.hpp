// Lemmas that put the products back.
//
// The solver reads each monomial as an unknown of its own. That only forgets facts, so "no model" is a proof, but a
// model may be spurious. Each lemma about products has one form: if u >= 0 and v >= 0 then u * v >= 0.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "verify/engines/arithmetic/obligation.hpp"
#include "verify/engines/arithmetic/uses.hpp"

namespace nimprove::arithmetic {

/// A value for each monomial of a problem, its variables included.
class Model {
 public:
  explicit Model(std::map<Monomial, Number> values) : values_(std::move(values)) {}

  /// A monomial that the model lacks is the product of its variables, and a variable that it lacks is 0.
  Number operator()(const Monomial& monomial) const;
  [[nodiscard]] Number value(const Poly& poly) const { return value_of(poly, std::cref(*this)); }
  [[nodiscard]] Number product(const Monomial& monomial) const;
  /// The monomials whose value is not the product of their variables.
  [[nodiscard]] std::vector<Monomial> wrong_products() const;
  /// Keeps the values of enough variables that every monomial becomes linear, and makes those products right.
  [[nodiscard]] Formula linearization() const;

 private:
  std::map<Monomial, Number> values_;
};

class Refiner {
 public:
  /// Adds the lemmas that are always worth having to the obligation, which must outlive this.
  explicit Refiner(Obligation& obligation);

  /// Adds lemmas that the model breaks. Returns false if there are none: the model is genuine.
  bool refine(const Model& model);
  /// How often no lemma with a reason behind it was broken, so that only the model's own point was excluded.
  [[nodiscard]] unsigned guesses() const { return guesses_; }

 private:
  /// Lemmas that compare `difference * factor` with `c * factor`, for the constants c in a window.
  struct Pattern {
    Poly difference;
    Poly factor;
    Poly product;
    int width = 0;
  };

  void index(std::span<const Formula> formulas);
  void plan_all();
  bool widen(const Model& model);
  void plan_related_divisors();
  void plan_equations();
  [[nodiscard]] std::set<Poly> factors_of(const NearbyFamily& family) const;
  [[nodiscard]] std::set<Poly> likely_quotients(const Poly& divisor) const;
  void plan_family(const NearbyFamily& family);
  void plan_across_families();
  void plan_products();
  void plan(std::size_t tier, const Poly& difference, const Poly& factor, int width);
  bool refine_gcds(const Model& model);
  bool refine_tier(const std::vector<Pattern>& patterns, const Model& model, bool windowed);
  bool add_if_broken(const Poly& u, const Poly& v, const Model& model);
  void add(const Poly& u, const Poly& v);
  void add_both(const Poly& u, const Poly& v);

  Problem& problem_;
  std::set<Poly> atoms_;
  std::set<Poly> equations_;                         // Those of the goal and the hypotheses.
  std::optional<std::vector<use::Euclid>> waiting_;  // Set once the usual lemmas have run out.
  std::size_t euclids_lemmas_ = 0;
  std::set<Monomial> monomials_;
  std::vector<std::vector<Pattern>> tiers_;  // The likelier to matter, the earlier.
  std::set<std::pair<Poly, Poly>> planned_;
  std::set<std::pair<Poly, Poly>> added_;
  unsigned guesses_ = 0;
};

// divisibility.cpp
/// The instances that the problem's remainders and these equations suggest, with the likelier first.
std::vector<use::Euclid> likely_euclids_lemmas(const Problem& problem, const std::set<Poly>& equations);
void add_euclids_lemma(Problem& problem, const use::Euclid& euclid);

/// For each product that is divided by a small number, the table of its remainders.
void add_residue_lemmas(Problem& problem);

}  // namespace nimprove::arithmetic
