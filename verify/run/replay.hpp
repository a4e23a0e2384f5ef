// Checks what Z3 proposes. Nothing is called a counterexample until the exact evaluator has confirmed it here.
#pragma once

#include <span>

#include "verify/run/question.hpp"
#include "verify/run/sweep.hpp"

namespace nimprove::run {

enum class Depth {
  glance,    ///< The whole instance, if that is cheap.
  thorough,  ///< The whole instance; if that is out of reach, the one point.
  point,     ///< The one point.
};

struct Replay {
  enum class Kind { flawed, outside, sound, undecided };
  Kind kind;
  std::optional<Flaw> flaw = std::nullopt;
};

/// `point` gives values to the statement's outer variables. A failure found at the point alone is not marked least.
Replay replay(const Question& question, const Instance& instance, std::span<const Number> point, Depth depth);

/// The game that a statement is about, if it has one that depends on the parameters alone.
const Expr* game_of(const lang::Theory& theory, const Expr& statement);

/// The nim-values around the heap of a failure, if there is a game and they are cheap to compute.
std::optional<Counterexample::Nearby> nearby_values(const Question& question, const Flaw& flaw);

}  // namespace nimprove::run
