// The certificates for the two checks of prelude/automata/checks.lean, in one numeration.
#pragma once

#include "verify/engines/automata/atoms.hpp"
#include "verify/export/lean/proof_context.hpp"

namespace nimprove::lean {

using automata::Automaton;
using automata::Track;
using automata::Tracks;

/// An automaton as Lean runs it. The state 0 is dead.
struct Machine {
  using State = std::uint32_t;

  std::string text;
  State start;
  std::function<State(State, std::size_t letter)> step;
  std::function<bool(State)> is_final;

  [[nodiscard]] State next(State from, std::size_t letter) const { return from == 0 ? 0 : step(from, letter); }
  [[nodiscard]] bool ends(State state) const { return state != 0 && is_final(state); }
};

/// A machine on some tracks, in the order in which it reads them.
struct Reading {
  Machine machine;
  Tracks tracks;
};

/// How a linear form compares with 0.
enum class Comparison { at_most, zero, nonzero };

/// Its members throw Unexportable, solver::LimitReached and Interrupted.
class Checks {
 public:
  Checks(ProofContext& context, automata::Numeration system);
  Checks(const Checks&) = delete;
  Checks& operator=(const Checks&) = delete;

  Reading table(const Automaton& set);
  /// It accepts what the other rejects.
  static Reading flipped(const Reading& reading);
  /// It accepts the digits of every number.
  [[nodiscard]] Reading greedy(Track track) const;
  /// For a form with small integer coefficients. It accepts digits that are not greedy too.
  [[nodiscard]] Reading linear(const automata::Form& form, Comparison comparison) const;

  /// The Lean formula that it accepts these numbers.
  [[nodiscard]] std::string has(const Reading& reading, const std::function<std::string(Track)>& name) const;
  /// A lemma that takes proofs of `has` for the two premises to one for the conclusion, which has no other track.
  std::string horn(const Reading& first, const Reading& second, const Reading& conclusion);
  /// A lemma that takes a proof of `has` for all numbers on the hidden track to one for the flipped table of
  /// `exceptions`. Those are the tuples on the other tracks for which some number is rejected.
  std::string for_all(const Reading& body, Track hidden, const Automaton& exceptions);

  const automata::Algebra algebra;
  automata::Atoms atoms{algebra};
  const std::string numeration;  ///< Its name in Lean.

 private:
  std::string declare(const std::string& key, const std::string& data, std::string_view stem);
  /// A proof that all nodes pass their test, given what each costs the kernel.
  std::string in_groups(const std::vector<std::size_t>& costs);

  ProofContext& context_;
  std::map<std::tuple<std::size_t, std::vector<automata::State>, std::vector<bool>>, Machine> tables_;
  std::map<std::string, std::string> lemmas_;  // By what they state.
};

/// Goes before a declaration that uses `omega`, which needs instances that compute.
inline constexpr std::string_view constructively = "attribute [-instance] Classical.propDecidable in\n";
/// Proves that the kernel computes one number from two terms.
inline constexpr std::string_view by_computing = "(Nat.eq_of_beq_eq_true (by decide +kernel))";

}  // namespace nimprove::lean
