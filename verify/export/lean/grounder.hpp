// Instantiates premises at given integers. Each instance is recorded twice: as a fact for Z3, which finds out which
// products matter, and as a clause for the search that makes the certificate. Its polynomials must be those that the
// Lean checker computes, so floors and symbols are named in the checker's way.
#pragma once

#include <deque>

#include "verify/export/lean/circuit.hpp"
#include "verify/export/lean/term.hpp"
#include "verify/logic/problem.hpp"

namespace nimprove::lean {

/// All that a certificate is written from. Its polynomials have no aliases.
struct Grounding {
  /// A variable that is `symbol(x, y) - less`.
  struct Definition {
    const Symbol* symbol;
    Poly x, y, less;
  };
  struct Floor {
    Poly top, bottom, quotient;
    Literal low, high;
  };
  struct Instance {
    const Premise* premise = nullptr;
    Poly x, y;
    std::set<std::size_t> floors;
    std::set<logic::Var> variables;
  };

  std::vector<Id> inputs;  ///< The first variables.
  std::map<logic::Var, Definition> definitions;
  std::vector<Floor> floors;
  std::vector<Instance> instances;
  Circuit circuit;
};

class Grounder {
 public:
  /// A symbol at its arguments.
  struct Application {
    const Symbol* symbol;
    Poly x, y;
  };

  /// The first `parameters` of the inputs are the file's.
  Grounder(std::vector<Id> inputs, std::size_t parameters);

  /// Takes a premise at two integers. Premises with one proof are one. Throws Unexportable.
  void take(const Premise& premise, const Poly& x = 0, const Poly& y = 0);
  /// The value of a term with no variables but the inputs and `y`.
  Poly value(const Term& term, const Poly& y = 0);
  /// Gives a symbol at `x` the value of a new variable plus `less`.
  Poly introduce(const Symbol& symbol, const Poly& x, const Poly& less);
  /// For the search alone: if `u` and `v` are not negative, nor is their product.
  void take_product(const Poly& u, const Poly& v);

  /// In the order in which they came.
  [[nodiscard]] const std::vector<Application>& applications() const { return applications_; }
  logic::Problem& problem() { return problem_; }
  Grounding& grounding() { return grounding_; }

 private:
  struct Grounded {
    logic::Formula formula;
    Literal literal;
  };
  struct Scope {
    Grounding::Instance instance;
    std::map<Id, Poly> bound;
  };

  void take(const Premise& premise, const Poly& x, const Poly& y, bool for_z3);
  Poly expanded(const Poly& poly) const;
  Poly number(const Term& term, Scope& scope);
  Poly applied(const Symbol& symbol, const Poly& x, const Poly& y, Scope& scope);
  void define(logic::Var variable, const Symbol& symbol, const Poly& x, const Poly& y, const Poly& less);
  logic::Division divided(const Poly& top, const Poly& bottom, Scope& scope);
  void justify_quotients(std::size_t first);
  Grounded nonnegative(const Poly& value);
  Grounded both(const Grounded& left, const Grounded& right);
  Grounded formula(const Term& term, Scope& scope);

  logic::Problem problem_;
  Grounding grounding_;
  std::deque<Premise> premises_;
  std::map<std::string, const Premise*> by_proof_;
  std::vector<Application> applications_;
  std::map<std::tuple<const Symbol*, Poly, Poly>, std::pair<logic::Var, Poly>> values_;
  std::map<std::pair<Poly, Poly>, std::pair<std::size_t, logic::Division>> divisions_;
  std::set<std::tuple<const Premise*, Poly, Poly>> taken_;
  std::set<logic::Monomial> signed_;
};

}  // namespace nimprove::lean
