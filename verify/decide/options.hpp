// The choices that a user has in how statements are decided.
#pragma once

#include <set>

#include "verify/sweep/options.hpp"

namespace nimprove::decide {

enum class Engine { automatic, z3, exact };

struct Options : sweep::Options {
  Engine engine = Engine::automatic;
  std::set<std::string_view> excluded_methods;  ///< Names in the table of methods, which are then not tried.

  static constexpr std::chrono::duration<double> usual_timeout{120};
  std::chrono::duration<double> timeout = usual_timeout;  ///< For each method that looks for a proof.
  bool timeout_bounds_proofs = false;  ///< If so, it bounds all the work on a statement for all parameters.
  /// For trying the small instances and points of a statement that has no proof.
  Ticks search_ticks = 4 * second_of_ticks;
  Ticks most_ticks = INT64_MAX;  ///< For one step. A method that has had so many gets no further round.

  /// A limit on effort, raised in proportion if the timeout is above the usual one.
  [[nodiscard]] Ticks scaled(Ticks usual) const {
    return static_cast<Ticks>(static_cast<double>(usual) * std::max(timeout / usual_timeout, 1.0));
  }
};

}  // namespace nimprove::decide
