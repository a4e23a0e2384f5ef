// Derives the empty clause, by conflict-driven search over the simplex method, and keeps the reason for every step.
//
// Z3 finds out whether there is a proof. It does not give one in a form that is small and the same in all its versions,
// so this search finds it again. Nothing rests on it: Lean checks what it writes.
#pragma once

#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/export/lean/arithmetic/circuit.hpp"

namespace nimprove::lean {

/// Returns whether the circuit's last clause is now empty. Throws Unexportable.
bool refute(Circuit& circuit, Budget& budget);

}  // namespace nimprove::lean
