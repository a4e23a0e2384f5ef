// The choices that a user has in how statements are decided.
#pragma once

#include <set>

#include "verify/sweep/options.hpp"

namespace nimprove::decide {

enum class Engine { automatic, z3, exact };

struct Options : sweep::Options {
  Engine engine = Engine::automatic;
  // An export uses these to get evidence that it can translate.
  std::set<std::string_view> excluded_methods;  ///< Names in the table of methods.

  std::chrono::duration<double> timeout{120};    ///< For each method that looks for a proof.
  bool timeout_bounds_proofs = false;            ///< If so, it bounds all the work on a statement for all parameters.
  std::chrono::duration<double> search_time{1};  ///< For trying the small instances of a statement that has no proof.
  std::uint64_t search_steps = 1 << 22;          ///< For trying its small points.
  unsigned seed = 0;                             ///< Z3's.
};

}  // namespace nimprove::decide
