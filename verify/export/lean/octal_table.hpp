// The nim-values of an octal game, as a head and a tail that repeats. Lean checks them by Guy and Smith's theorem.
#pragma once

#include <vector>

#include "solver/limits.hpp"
#include "verify/export/lean/term.hpp"

namespace nimprove::lean {

/// The digit for each number of tokens that a move takes, from 0 on.
using OctalCode = std::vector<std::uint8_t>;

struct OctalTable {
  struct Sequence {
    std::u32string head, tail;  ///< Neither is empty.
    solver::Periodicity least;
  };
  OctalCode code;
  Sequence values, outcomes;
};

/// For the nim-values or the outcomes of a game that has a table.
inline const OctalTable::Sequence& tabulated(const Node& game) {
  return game.kind == Kind::outcomes ? game.table->outcomes : game.table->values;
}

/// Empty unless these rules have no parameter, and are those of an octal game in normal play.
std::optional<OctalCode> octal_code(const lang::Tree& tree, const lang::Expr& rules);

/// Empty unless the period shows among so few heaps that Lean's kernel can check each.
std::optional<OctalTable> octal_table(const OctalCode& code);

}  // namespace nimprove::lean
