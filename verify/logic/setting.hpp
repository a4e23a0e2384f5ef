// What the encoding of one statement starts from: the constraints on the parameters, the earlier statements, and a way
// to prove side conditions.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "verify/lang/theory.hpp"
#include "verify/logic/parts.hpp"
#include "verify/logic/problem.hpp"

namespace nimprove::logic {

/// A term has no encoding. The message names it.
class OutsideFragment : public std::runtime_error {
 public:
  OutsideFragment(const Expr& term, std::string_view why)
      : std::runtime_error("'" + term.span.brief() + "' (" + term.span.place() +
                           ") is outside the provable fragment: " + std::string(why)) {}
};

/// How the term of a set {TERM for n ...} is known to grow.
enum class Growth {
  strict,            ///< Increases on all integers.
  strict_on_domain,  ///< Increases from the start of its domain.
  weak,              ///< Never decreases on the integers, and has no bound.
  unknown,
};

struct Setting {
  const lang::Theory& theory;
  /// What the parameters meet: the assumptions, and in a run on a range the ranges.
  std::vector<const Expr*> constraints;
  /// For each parameter, its value if only one is of interest.
  std::vector<std::optional<Number>> fixed;
  /// Descriptions that are established wherever the constraints hold.
  std::vector<Part> known;
  /// Decides a side condition. True must mean that it is proved.
  std::function<bool(const Obligation&)> proves;

  /// Asked now and then. If it says so, the encoding ends with TooComplex.
  std::function<bool()> is_out_of_time = [] { return false; };
  /// Two parameters that are written as their gcd times two coprime factors.
  std::optional<std::pair<std::size_t, std::size_t>> factored = std::nullopt;
  /// By the binder and its term, the number of constraints in force, and the steps taken.
  std::map<std::tuple<const Expr*, const Expr*, std::size_t, std::vector<Step>>, Growth> growth = {};
  /// Expressions encoded so far. Nested quantifiers multiply them, so there is a limit.
  std::size_t work = 0;
};

}  // namespace nimprove::logic
