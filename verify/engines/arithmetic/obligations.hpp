// Turns a statement into obligations: problems in linear arithmetic that together prove it.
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

/// Runs `work`, and blames `e` if the encoding grows too large.
template <class Work>
auto within_limits(const Expr& e, const Work& work) {
  try {
    return work();
  } catch (const TooComplex& error) {
    throw OutsideFragment(e, error.what());
  } catch (const NumberTooLarge& error) {
    throw OutsideFragment(e, error.what());
  }
}

/// What the encoding of one statement starts from: the constraints on the parameters, the earlier statements, and a way
/// to prove side conditions.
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

  /// Asked now and then. If it says so, the encoding ends with TooComplex.
  std::function<bool()> is_out_of_time = [] { return false; };
  Rewriting rewriting = {};
  /// By the binder and its term, the number of constraints in force, the steps taken, and the rewriting.
  std::map<std::tuple<const Expr*, const Expr*, std::size_t, std::vector<Step>, Rewriting>, std::optional<Growth>>
      growth = {};
  /// Expressions encoded so far. Nested quantifiers multiply them, so there is a limit.
  std::size_t work = 0;
};

/// If all are proved, the statement is defined and true wherever the setting's constraints hold. Side conditions of
/// the proof rules are put to `setting.proves` on the way. Throws OutsideFragment.
std::vector<Obligation> obligations_of(const Expr& statement, Setting setting);

/// The obligation that no instance meets the setting's constraints and the premises.
Obligation no_instance(std::span<const Expr* const> premises, Setting setting);

/// The parts of a statement that, once established, tell later statements about nim-values.
std::vector<Part> descriptions_in(const Expr& statement);

/// Whether one part of the statement may rest on another. Its obligations then need not fail where it first does.
bool rests_on_itself(const Expr& statement);

/// Whether earlier descriptions could be of use to a statement.
bool wants_descriptions(const Expr& statement);

}  // namespace nimprove::arithmetic
