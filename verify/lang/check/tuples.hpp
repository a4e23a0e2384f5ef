// Sets of tuples. No engine sees one: a statement about it becomes a statement about the coordinates.
//
// Such a set is held as the loops that list it. {(k, 2k) : k >= 1} is `for_each k in 1..: (k, 2k)`, and so
// `(x, y) in` that set is `x in 1.. and y = 2x`. The rules of a game are held in the same form.
#pragma once

#include <span>

#include "verify/lang/check/derived.hpp"

namespace nimprove::lang {

/// For coordinates that the user has not named. A tuple has at most so many.
inline const std::vector<std::string> coordinate_names{"x", "y", "z", "w", "x5", "x6", "x7", "x8"};

/// With `value` in the place of a variable. No binder inside `e` may bind a variable of `value`.
const Expr* substituted(Tree& tree, const Expr& e, std::uint32_t variable, const Expr* value);

/// Adds the nodes that one written form stands for.
class Tuples : public Derivation {
 public:
  using Derivation::Derivation;
  /// Gets the coordinates of a tuple.
  using AtPoint = std::function<const Expr*(const Args&)>;

  [[nodiscard]] const Expr* tuple(Args coordinates) const;
  /// The union of sets or of single tuples. Throws InputError if their lengths differ.
  [[nodiscard]] const Expr* several(Args sets) const;
  [[nodiscard]] const Expr* only_if(const Expr* test, const Expr* set) const;
  [[nodiscard]] const Expr* for_each(const std::string& name, const Expr* domain, const Body& set) const;
  /// With what `replacement` gives in the place of each tuple.
  [[nodiscard]] const Expr* mapped(const Expr& set, const AtPoint& replacement) const;
  /// P or N of a game.
  [[nodiscard]] const Expr* positions(const Expr* game, bool are_cold) const;

  /// Throws InputError if the lengths differ.
  [[nodiscard]] const Expr* contains(const Expr& set, const Args& point) const;
  /// `forall` or `exists`, with a variable for each coordinate.
  [[nodiscard]] const Expr* quantified(Op op, std::span<const std::string> names, const Expr& set,
                                       const AtPoint& body) const;
  [[nodiscard]] const Expr* subset(const Expr& part, const Expr& whole) const;

  /// Throws InputError unless a tuple of this length could be in the set.
  void require_length(const Expr& set, std::size_t length) const;

 private:
  [[nodiscard]] const Expr* renamed(const Expr& set) const;
  [[nodiscard]] const Expr* pinned(const Expr& set, std::size_t axis, const Expr* value) const;
  [[nodiscard]] const Expr* has_point(const Expr& set, Args point) const;
  [[nodiscard]] const Expr* cover(const Expr& set, std::size_t axis) const;
  [[nodiscard]] const Expr* cover_of_loops(const Expr& loops, std::size_t axis) const;
};

}  // namespace nimprove::lang
