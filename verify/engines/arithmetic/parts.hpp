// Splits a statement at its conjunctions, cases and outer quantifiers. Each part has its own hypotheses and variables,
// and is proved on its own.
#pragma once

#include <optional>
#include <vector>

#include "verify/lang/tree.hpp"

namespace nimprove::arithmetic {

using lang::Expr;
using lang::Op;

/// One step on the way from a statement down to a part.
struct Step {
  enum class Kind { assume, deny, bind };
  Kind kind;
  const Expr* expr;              ///< A formula, or for `bind` a `forall`.
  const Expr* member = nullptr;  ///< For `bind` over a listed set: the one member that this part is about.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 mistakes the 0 that an ordering is compared with.
  friend auto operator<=>(const Step&, const Step&) = default;
};

inline std::vector<Step> followed_by(std::vector<Step> steps, const Step& step) {
  steps.push_back(step);
  return steps;
}

struct Part {
  std::vector<Step> steps;
  const Expr* leaf = nullptr;
  std::optional<std::size_t> statement = std::nullopt;  ///< The position of the earlier statement that it is from.

  /// Whether the leaf is about every value of one last variable.
  [[nodiscard]] bool is_pointwise() const;
  /// For such a leaf: the quantifier or the formula about heaps, without a `not` before `exists`.
  [[nodiscard]] const Expr& claim() const { return leaf->op == Op::negation ? lang::meaning(leaf->arg(0)) : *leaf; }
  /// Whether it has no other variable, and asks about nim-values at that one heap only. Once such a part is
  /// established, it describes the game to later ones.
  [[nodiscard]] bool is_description() const;
  /// Whether it gives every heap its nim-value.
  [[nodiscard]] bool is_complete() const;
  /// Whether it can be decided by induction alone, without any earlier description.
  [[nodiscard]] bool is_self_contained() const;
  /// The games that the leaf is about.
  [[nodiscard]] std::vector<const Expr*> games() const;
};

/// For an outer `forall` over a list: the members, each of which gets parts of its own. Otherwise none.
std::vector<const Expr*> members_one_by_one(const Expr& forall);

/// The statement is true if and only if all its parts are.
std::vector<Part> parts_of(const Expr& statement);

}  // namespace nimprove::arithmetic
