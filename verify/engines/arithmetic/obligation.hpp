// One problem for the solver, with what it takes to read its models and to tell where it came from.
#pragma once

#include "verify/engines/arithmetic/parts.hpp"
#include "verify/engines/arithmetic/problem.hpp"

namespace nimprove::arithmetic {

/// The positions of two parameters that are written as their gcd times two coprime numbers. Those are the variables at
/// these positions, and the gcd is the variable after the last parameter.
using Factored = std::pair<std::size_t, std::size_t>;

/// How an obligation came about, for people. No proof depends on it.
struct Outline {
  std::vector<std::string> conditions = {};  ///< The case that it is about, such as "a > 5" or "s = 2a".
  std::vector<std::string> rules = {};       ///< A sentence for each proof rule that it uses.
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
  std::optional<Factored> factored = std::nullopt;
  bool is_side_condition = false;
  Part part = {};  ///< The one that it proves. It has no leaf if the obligation only says that something is defined.
  std::optional<std::size_t> one_class = std::nullopt;
};

}  // namespace nimprove::arithmetic
