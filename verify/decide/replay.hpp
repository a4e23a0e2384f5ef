// Checks an instance or a point that Z3 proposes. Nothing is called a counterexample until the exact evaluator has
// confirmed it here.
#pragma once

#include <span>

#include "verify/decide/goal.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::decide {

/// What an instance may take that is known or likely to fail.
inline constexpr std::uint64_t replay_steps = 5'000'000;

enum class Depth {
  glance,    ///< The whole instance, if that is cheap.
  thorough,  ///< The whole instance; if that is out of reach, the one point.
  point,     ///< The one point.
};

struct Confirmation {
  enum class Kind { fails, outside, sound, undecided };
  Kind kind;
  std::optional<Counterexample> counterexample = std::nullopt;
};

/// `point` gives values to the statement's outer variables. A failure found at the point alone is not marked least.
Confirmation replay(const Goal& goal, const Instance& instance, std::span<const Number> point, Depth depth);

/// The game that a statement is about, if it has one that depends on the parameters alone.
const Expr* game_of(const lang::Theory& theory, const Expr& statement);

}  // namespace nimprove::decide
