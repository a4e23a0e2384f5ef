// The proof rules, for what is not plain arithmetic. Each file opens with what its rule says, and why that is right.
#pragma once

#include "verify/engines/arithmetic/lowering/lowering.hpp"

namespace nimprove::arithmetic {

// nim_values.cpp
struct SymbolicGame {
  std::vector<Poly> moves = {};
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

/// It says nothing of a heap in a seed.
Poly nim_value(Context& c, const SymbolicGame& game, const Poly& heap);
/// The same as a user asks for it: the heap may be in a seed, and must be one that the game has.
Poly asked_nim_value(Context& c, const SymbolicGame& game, const Poly& heap);
/// Those asked for so far, in that order.
inline std::vector<NimValue>& nim_values(Context& c) { return c.state<std::vector<NimValue>>(); }

void apply_mex_rule(Context& c, const NimValue& occurrence);
/// Equal heaps have equal values.
void apply_congruence(Context& c);

/// Takes what earlier statements say of the nim-values, at each heap that has not had that yet.
void apply_descriptions(Context& c);

// induction.cpp
/// The obligation that the part is defined and true, for a context that has taken its steps. For `classes`,
/// `one_class` picks the class to prove, and one past the last stands for "no other value occurs".
Obligation obligation_for(Context c, const Part& part, std::optional<std::size_t> one_class);

// anchors.cpp
/// A heap at its anchor: w(index) <= heap < w(index + 1), and `excess` is heap - w(index).
struct Placement {
  Poly heap;
  Poly index;
  Poly excess = 0;
  Poly term = 0;  ///< w(index)
  Poly step = 0;  ///< As in NearbyFamily::Member.
  std::optional<std::size_t> family = std::nullopt;
};

/// The set {w(n) for n ...}, which papers call a bracket set. `term` is w, with given values for its other variables.
struct Bracket {
  const Expr* binder;
  const Expr* term;
  std::vector<Poly> values;
  std::optional<Growth> growth;
  std::vector<Placement> anchors = {};
  std::optional<Stride> stride = std::nullopt;
  /// An earlier set whose term is less by `offset` at every integer. That one then has the anchors of both.
  std::optional<std::size_t> original = std::nullopt;
  Poly offset = 0;

  /// Whether it is one set throughout the statement, and increases on all integers.
  [[nodiscard]] bool is_fixed() const {
    return growth && growth->kind == Growth::Kind::strict && term->free == std::vector{binder->index};
  }
  [[nodiscard]] bool is_regular() const { return stride && is_fixed(); }
};

/// Those met so far. The functions below take and give positions in this list.
inline std::vector<Bracket>& brackets(Context& c) { return c.state<std::vector<Bracket>>(); }
std::size_t bracket(Context& c, const Expr& binder, const Expr& term);
/// The conditions for this to be defined are for the proof of growth to settle.
Poly bracket_term(Context& c, const Expr& binder, const Expr& term, const Poly& index);
Placement anchor(Context& c, std::size_t bracket, const Poly& heap);
Formula in_image(Context& c, const Expr& image, const Poly& x);

// quantifiers.cpp
/// That `instance(c, e, n)` holds of every natural number n. For a set {w(n) for n ...}: that no w(n) is `value`.
Formula universal(Context& c, const Expr& e, const std::optional<Poly>& value = std::nullopt);
/// Says what each flag implies at the points that have come up.
void instantiate_universals(Context& c);

// least_periods.cpp
/// For `period`, `preperiod`, `outcome_period` and `outcome_preperiod`.
Poly least_period(Context& c, const Expr& e);

// sums.cpp
/// The interval that a set is cut from, if there is one.
const Expr* bounding_interval(const Expr& set);

/// The value of a `count`, a `sum` or a `density`, by the first rule that applies.
Fraction total(Context& c, const Expr& e);

}  // namespace nimprove::arithmetic
