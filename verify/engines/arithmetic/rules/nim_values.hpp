// The rules about nim-values. Each g(y) is an unknown. What is known of it comes from the mex rule, or from statements
// that were established earlier.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

struct SymbolicGame {
  std::vector<Poly> moves;
  solver::Convention convention = solver::Convention::normal;
  const Expr* written = nullptr;
  const Expr* seed = nullptr;  ///< A finite word without variables.
  Poly depth = {};             ///< Its length.

  friend bool operator==(const SymbolicGame& a, const SymbolicGame& b) {
    return a.moves == b.moves && a.convention == b.convention && a.seed == b.seed;
  }
};

/// An occurrence of g(heap).
struct NimValue {
  SymbolicGame game;
  Poly heap;
  Poly value;
};

SymbolicGame rules(Context& c, const Expr& game);
Formula is_valid(const SymbolicGame& game);
/// If so, every move is legal from a heap of 1 or more, and the other heaps have the value 0.
bool has_negative_heaps(const SymbolicGame& game);

/// It says nothing of a heap in a seed.
Poly nim_value(Context& c, const SymbolicGame& game, const Poly& heap);
/// The same as a user asks for it: the heap may be in a seed, and must be one that the game has.
Poly asked_nim_value(Context& c, const SymbolicGame& game, const Poly& heap);
/// Those asked for so far, in that order.
const std::vector<NimValue>& nim_values(Context& c);

void apply_mex_rule(Context& c, const NimValue& occurrence);
/// Equal heaps have equal values.
void apply_congruence(Context& c);

}  // namespace nimprove::arithmetic
