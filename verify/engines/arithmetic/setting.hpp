// What the encoding of one statement starts from: the constraints on the parameters, the earlier statements, and a way
// to prove side conditions.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "verify/engines/arithmetic/obligation.hpp"
#include "verify/engines/arithmetic/uses.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::arithmetic {

using use::Growth;
using use::Stride;

/// A term has no encoding. The message names it.
class OutsideFragment : public std::runtime_error {
 public:
  OutsideFragment(const Expr& term, std::string_view why)
      : std::runtime_error("'" + term.span.brief() + "' (" + term.span.place() +
                           ") is outside the provable fragment: " + std::string(why)) {}
};

struct Lemma {
  const Expr* statement;
  std::size_t position;
};

struct Setting {
  const lang::Theory& theory;
  /// What the parameters meet: the assumptions, and in a run on a range the ranges.
  std::vector<const Expr*> constraints;
  /// For each parameter, its value if only one is of interest.
  std::vector<std::optional<Number>> fixed;
  /// Descriptions that are established wherever the constraints hold.
  std::vector<Part> known;
  /// Decides a side condition. It gives the obligation with the lemmas that proved it, or null.
  std::function<Proof(const Obligation&)> proves;

  /// Set for a second attempt, which unfolds the mex rule further and takes these true statements as hypotheses.
  std::optional<std::vector<Lemma>> lemmas = std::nullopt;
  /// Asked now and then. If it says so, the encoding ends with TooComplex.
  std::function<bool()> is_out_of_time = [] { return false; };
  std::optional<Factored> factored = std::nullopt;
  /// By the binder and its term, the number of constraints in force, the steps taken, and the factored parameters.
  std::map<std::tuple<const Expr*, const Expr*, std::size_t, std::vector<Step>, std::optional<Factored>>,
           std::optional<Growth>>
      growth = {};
  /// Expressions encoded so far. Nested quantifiers multiply them, so there is a limit.
  std::size_t work = 0;
};

}  // namespace nimprove::arithmetic
