// Propositions, and the clauses about them with their reasons, as a certificate lists them.
//
// `refute` derives the empty clause by conflict-driven search over the simplex method, and keeps each reason.
// Z3 finds out whether there is a proof. It does not give one in a form that is small and the same in all its versions,
// so this search finds it again. Nothing rests on it: Lean checks what it writes.
#pragma once

#include <map>
#include <vector>

#include "verify/base/budget.hpp"
#include "verify/engines/arithmetic/polynomial.hpp"

namespace nimprove::lean {

using arithmetic::Poly;
/// `2 * v` says that the proposition `v` holds, and `2 * v + 1` that it fails.
using Literal = std::uint32_t;
using ClauseId = std::uint32_t;

inline Literal opposite(Literal l) { return l ^ 1U; }

struct Proposition {
  /// For an atom, what is not negative. Its leading coefficient is positive, and those of its unknowns are coprime.
  std::optional<Poly> atom;
  Literal left = 0;  ///< For a gate: it says that both hold.
  Literal right = 0;
};

struct Clause {
  enum class Reason { propagation, sum, gate, premise };  // In the checker's order.
  Reason reason;
  std::vector<Literal> literals;
  /// For a sum: the gap, then the weight of each literal. For a gate: its proposition. For a premise: its instance.
  std::vector<std::int64_t> numbers = {};
  /// For propagation: clauses, each with the one literal that is left of it. Of the last, none is.
  std::vector<std::pair<ClauseId, Literal>> hints = {};
};

class Circuit {
 public:
  Literal nonnegative(const Poly& value);
  Literal both(Literal left, Literal right);
  ClauseId add(Clause clause);

  [[nodiscard]] const std::vector<Proposition>& propositions() const { return propositions_; }
  [[nodiscard]] const std::vector<Clause>& clauses() const { return clauses_; }

 private:
  std::vector<Proposition> propositions_;
  std::vector<Clause> clauses_;
  std::map<Poly, std::map<Number, Literal>> atoms_;  // By their unknowns, then by their constant.
  std::map<std::pair<Literal, Literal>, Literal> gates_;
};

/// Returns whether the circuit's last clause is now empty. Throws Unexportable.
bool refute(Circuit& circuit, Budget& budget);

}  // namespace nimprove::lean
