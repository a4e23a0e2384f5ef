// Writes what the search has derived as data for the checker, without the steps that the empty clause does not need.
#pragma once

#include "verify/export/lean/grounder.hpp"

namespace nimprove::lean {

struct Certificate {
  std::string declarations;
  /// Tactics for the goal `False`, where the inputs and what the premises' proofs name are in scope.
  std::string contradiction;
};

/// The last clause of the circuit is empty. Throws Unexportable if the checker's tables would be too large.
Certificate write_certificate(const Grounding& grounding, const std::string& name);

}  // namespace nimprove::lean
