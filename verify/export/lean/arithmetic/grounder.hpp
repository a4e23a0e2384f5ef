// Instantiates premises at given integers. Each instance becomes a clause for the search that makes the certificate,
// and a fact for Z3, in case products are missing. Its polynomials must be those that the Lean checker computes.
#pragma once

#include <deque>

#include "verify/export/lean/arithmetic/clause_search.hpp"
#include "verify/export/lean/arithmetic/dictionary.hpp"

namespace nimprove::lean {

/// With a dictionary, all that a certificate is written from. Its polynomials have no aliases.
struct Grounding {
  struct Floor {
    Poly top, bottom, quotient;
    Literal low, high;
  };
  struct Instance {
    const Premise* premise = nullptr;
    Poly x, y;
    std::set<std::size_t> floors;
    std::set<Var> variables;
  };

  std::vector<Floor> floors;
  std::vector<Instance> instances;
  Circuit circuit;
};

class Grounder {
 public:
  /// What a symbol mostly equals, in its `arguments`, or null.
  using Usual = std::function<Term(const Symbol&)>;

  Grounder(Dictionary& dictionary, Usual usual) : dictionary_(dictionary), usual_(std::move(usual)) {}

  /// Takes a premise at two integers. Premises with one proof are one. Throws Unexportable.
  void take(const Premise& premise, const Poly& x, const Poly& y, bool for_z3 = true);
  /// If `u` and `v` are not negative, nor is their product. Z3 is left to find these for itself.
  void take_product(const Poly& u, const Poly& v);

  /// For a term in the inputs.
  Poly value_of(const Term& term);
  Poly value_of(const Symbol& symbol, const Poly& x, const Poly& y);

  /// Whether instances have mentioned all its variables.
  [[nodiscard]] bool has_met(const Poly& poly) const;
  /// The next variable that an instance has mentioned. What a quotient is has been said by then.
  std::optional<Var> next_variable();

  Grounding& grounding() { return grounding_; }

 private:
  struct Grounded {
    arithmetic::Formula formula;
    Literal literal;
  };
  struct Scope {
    Grounding::Instance instance;
    std::map<Id, Poly> bound;
  };

  void meet(const Poly& poly);
  Poly number(const Term& term, Scope& scope);
  Poly usual_value(const Term& term, Scope& scope);
  Poly applied(const Symbol& symbol, const Poly& x, const Poly& y, Scope& scope);
  arithmetic::Division divided(const Poly& top, const Poly& bottom, Scope& scope);
  void justify_quotient(Var variable);
  Grounded nonnegative(const Poly& value);
  Grounded both(const Grounded& left, const Grounded& right);
  Grounded formula(const Term& term, Scope& scope);

  Dictionary& dictionary_;
  Usual usual_;
  Grounding grounding_;
  std::map<std::string, Premise> premises_;  // By their proofs.
  std::set<std::tuple<const Premise*, Poly, Poly>> taken_;
  std::map<std::pair<Poly, Poly>, std::size_t> floors_;
  std::set<arithmetic::Monomial> met_;
  std::deque<arithmetic::Monomial> waiting_;
};

// certificate.cpp
/// Its texts have `own_name` where its name belongs.
struct Certificate {
  std::string declarations;
  /// For the goal `False`, where the inputs and what the premises' proofs name are in scope.
  std::string tactics;
};

/// The last clause of the circuit is empty. Throws Unexportable if the checker's tables would be too large.
Certificate write_certificate(const Dictionary& dictionary, const Grounding& grounding);

}  // namespace nimprove::lean
