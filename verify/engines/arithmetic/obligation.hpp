// One problem for the solver, with what it takes to read its models and to tell where it came from.
#pragma once

#include "verify/engines/arithmetic/parts.hpp"
#include "verify/engines/arithmetic/problem.hpp"

namespace nimprove::arithmetic {

/// New variables, in which the parameters are polynomials that reach every instance. Polynomials have a normal form, so
/// the rules then see at once what would otherwise take lemmas: that `b - 2a * floor(b / (2a))` is the remainder, say.
struct Rewriting {
  /// A parameter is `divisor * quotient + remainder`. The remainder is the variable at the parameter's position, and
  /// the quotient the one after the last parameter. The divisor is a sum of products of other parameters and numbers.
  struct Divided {
    std::size_t position;
    const lang::Expr* divisor;
    friend auto operator<=>(const Divided&, const Divided&) = default;
  };
  /// What stands at two positions is its gcd times two coprime numbers. Those are the variables at these positions, and
  /// the gcd is the last variable.
  using Factored = std::pair<std::size_t, std::size_t>;

  std::optional<Divided> divided;
  std::optional<Factored> factored;
  friend auto operator<=>(const Rewriting&, const Rewriting&) = default;
};

/// How an obligation came about, for people. No proof depends on it.
struct Outline {
  std::vector<std::string> conditions = {};  ///< The case that it is about, such as "a > 5" or "s = 2a".
  std::vector<std::string> rules = {};       ///< A sentence for each of its rules, with formulas in `backticks`.
  std::set<std::size_t> rests_on = {};       ///< The positions of the earlier statements that it uses.
  bool by_induction = false;

  void note(const std::string& sentence) {
    if (std::ranges::count(rules, sentence) == 0) rules.push_back(sentence);
  }
};

/// If the facts and the negation of the goal have no model, the goal is proved.
struct Obligation {
  std::string title;
  Problem problem;
  Formula goal;
  std::vector<Poly> parameters;  ///< The value of each of the file's parameters.
  std::vector<Poly> point;       ///< The statement's outer variables, in order.
  std::string doubt;             ///< Why a model may be no counterexample, if there is a known reason.
  Outline outline = {};
  Rewriting rewriting = {};
  bool is_side_condition = false;
  Part part = {};  ///< The one that it proves. It has no leaf if the obligation only says that something is defined.
  std::optional<std::size_t> one_class = std::nullopt;
};

}  // namespace nimprove::arithmetic
