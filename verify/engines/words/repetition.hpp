// Guesses quotients, and what repeats around a position: which copy of a loop holds it, and how long a step a walk
// should repeat.
//
// In ((01)^t 2)^inf, a position sees the block 01 repeat until its run ends, and the block (01)^t 2 repeat for ever. A
// test that reads several positions can repeat a step only if it suits them all, and the longest such step is chosen.
// None of this needs trust, since a bad guess only leaves conditions that do not hold.
#pragma once

#include <memory>

#include "verify/engines/words/conditions.hpp"

namespace nimprove::words {

/// The copies of a loop, with values for the variables of the loops around it.
struct Copies {
  Variable variable;
  Polynomial unit;                  ///< The length of copy number `variable`.
  std::optional<Polynomial> count;  ///< Empty if there is no end to them.

  [[nodiscard]] bool are_even() const { return !unit.has(variable); }
  [[nodiscard]] Polynomial start_of(const Polynomial& copy) const { return unit.sum(variable, copy); }
};

/// The number of the copy that holds an offset. If the copies differ in length, it is sought near the `likely` ones.
Polynomial guess_copy(const Copies& copies, const Polynomial& offset, std::span<const Polynomial> likely,
                      const Conditions& conditions);

/// Something that repeats around a position: a loop, a run, or a remainder in a formula.
struct Repetition {
  Polynomial unit;
  std::optional<Polynomial> room;  ///< How far it goes on. Empty means for ever.
  bool is_run = false;

  /// Of a loop whose copies differ. Steps through it begin where a copy does.
  struct Drift {
    Copies copies;
    Polynomial copy;
    Polynomial offset;  ///< Within that copy.
  };
  std::shared_ptr<const Drift> drift = nullptr;
};

/// For each place that a test looks at, what repeats around it.
using Track = std::vector<Repetition>;
using Tracks = std::vector<Track>;

/// The longest step under which all tracks seem to repeat a few times within `limit`. Steps through runs are offered
/// only `with_runs`.
std::optional<Repetition> choose_step(const Tracks& tracks, const std::optional<Polynomial>& limit, bool with_runs,
                                      const Conditions& conditions);

/// A polynomial `q` with whole coefficients, for which `0 <= n - q * d < d` at the generic point with each index at 0.
/// Throws NeedsDivision or NeedsGroups if there would be one after that, and otherwise GivesUp.
Polynomial guess_quotient(const Polynomial& n, const Polynomial& d, const Conditions& conditions);

/// Throws the request that makes a variable of `m` a multiple of `modulus`, plus a constant.
[[noreturn]] void ask_for_residues(Monomial m, const Number& modulus);

}  // namespace nimprove::words
