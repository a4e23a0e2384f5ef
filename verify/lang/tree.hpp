// The typed tree: what a theorem file means. Functions are expanded, so every variable is a natural number.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "solver/game.hpp"
#include "verify/base/number.hpp"
#include "verify/base/source.hpp"

namespace nimprove::lang {

enum class Type { number, formula, set, word, infinite_word, game, tuple, tuples };

inline bool is_of_tuples(Type type) { return type == Type::tuple || type == Type::tuples; }

/// No letter of a word is above this.
inline constexpr std::uint32_t max_letter = 1'000'000'000;

/// "a number", "an infinite word", ...
std::string_view described(Type type);

/// The comments give `args`. An operation that binds a variable has its number in `index`.
enum class Op {
  // Of any type.
  named,      ///< (meaning): a `let`, or a call of a user's function.
  condition,  ///< (test, then, else)
  // Numbers.
  literal,
  parameter,  ///< `index` is its position.
  variable,   ///< `index` is its number.
  add,        ///< (terms...)
  negate,
  multiply,  ///< (factors...)
  divide,
  mod,
  power,
  floor,
  ceil,
  abs,
  nonnegative,  ///< (number): the same, but undefined below 0. It guards a member of a set.
  factorial,
  fibonacci,
  floor_sqrt,  ///< floor(sqrt(x)), of a rational x >= 0.
  bit_xor,     ///< (numbers...)
  min,         ///< (numbers...) or (set), and so for the next three.
  max,
  gcd,  ///< `text`, if any, is what an error calls its arguments.
  lcm,
  sum,         ///< (domain, term), binding.
  count,       ///< (set, lo, hi)
  density,     ///< (set)
  nim_value,   ///< (game, coordinates...)
  remoteness,  ///< (game, coordinates...)
  outcome_at,  ///< (game, coordinates...), of which there are several: 0 in P, 1 in N, and 2 if that is no position.
  period,      ///< (game), and so for the next four.
  preperiod,
  saltus,
  outcome_period,
  outcome_preperiod,
  // Formulas.
  truth,
  falsity,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  negation,
  conjunction,  ///< (formulas...)
  disjunction,  ///< (formulas...)
  implies,
  iff,
  divides,
  member,  ///< (number, set)
  forall,  ///< (domain, formula), binding.
  exists,  ///< (domain, formula), binding.
  // Formulas that say something about every heap.
  set_equal,
  subset,
  disjoint,     ///< (sets...)
  partition,    ///< (sets...)
  classes,      ///< (game, sets...)
  word_equal,   ///< (word, word)
  starts_with,  ///< (game, word)
  // Sets.
  listed,         ///< (numbers and intervals...)
  interval,       ///< (lo, hi), inclusive.
  from,           ///< (lo)
  image,          ///< (domain, term), binding.
  where,          ///< (domain, formula), binding.
  shift,          ///< (set, amount)
  set_union,      ///< (sets...)
  intersection,   ///< (set, set)
  difference,     ///< (set, set)
  library_set,    ///< One of the named sets of moves; `text` is its name.
  bits,           ///< (number): the powers of 2 that add up to it.
  zeckendorf,     ///< (number): the Fibonacci numbers, no two of them consecutive, that add up to it.
  selection,      ///< (set, mask): the members whose positions in the set are bits of the mask. A set parameter.
  cold,           ///< (game)
  hot,            ///< (game)
  moves,          ///< (game)
  checked_moves,  ///< (set): the same, but undefined if it is written with a member below 1.
  // Words.
  digits,       ///< `text`. If they were written as P and N, which are 0 and 1, `index` is 1.
  letter,       ///< (value)
  concat,       ///< (words...)
  concat_over,  ///< (domain, word), binding.
  repeat,       ///< (word, count)
  forever,      ///< (word)
  sequence,     ///< (game)
  outcomes,     ///< (game)
  // Games.
  game,   ///< (moves) or (moves, seed), under `ruleset`.
  rules,  ///< (loops): see rules.hpp.
  // Tuples and their sets. Only the rules of a game keep these; see check/tuples.hpp.
  tuple,     ///< (numbers...)
  option,    ///< (tuples...): the sum of positions that a move leaves.
  several,   ///< (sets, tuples or options...): all of them.
  for_each,  ///< (domain, set), binding: the union over the domain.
  only_if,   ///< (formula, set): empty unless the formula holds.
};

struct Expr {
  Op op = Op::literal;
  Type type = Type::number;
  Span span = {};
  std::vector<const Expr*> args = {};
  Number value = 0;       ///< Of a literal.
  std::string text = {};  ///< The digits of a word, or the name of a definition, parameter or variable.
  std::uint32_t index = 0;
  solver::Ruleset ruleset = {};

  // For showing a call of a user's function as it was written. They play no part in its meaning.
  const Expr* function = nullptr;  ///< The same call with variables as arguments, if the function takes numbers.
  std::vector<const Expr*> arguments = {};

  /// Whether this takes the members of a list or an interval as integers. See natural_sets.cpp.
  bool of_integers = false;

  // Derived when the node is added to a tree.
  std::uint32_t id = 0;
  std::size_t arity = 0;                 ///< The coordinates of a tuple, of those in a set, or of a position in a game.
  std::vector<std::uint32_t> free = {};  ///< The variables that occur unbound, in increasing order.
  bool uses_parameters = false;
  bool uses_game = false;
  std::size_t depth = 1;
  std::size_t cost = 1;  ///< Nodes visited by one evaluation, if each closed definition is evaluated once.

  [[nodiscard]] const Expr& arg(std::size_t i) const { return *args[i]; }
  [[nodiscard]] bool closed() const { return free.empty(); }
  [[nodiscard]] bool uses(std::uint32_t variable) const { return std::ranges::binary_search(free, variable); }
  [[nodiscard]] bool is_any(std::initializer_list<Op> ops) const { return std::ranges::count(ops, op) > 0; }
  [[nodiscard]] bool is_literal(const Number& number) const { return op == Op::literal && value == number; }
  [[nodiscard]] bool is_variable(std::uint32_t variable) const { return op == Op::variable && index == variable; }
  [[nodiscard]] bool is_word() const { return type == Type::word || type == Type::infinite_word; }
};

/// What a name stands for: `e` without any `named` around it.
inline const Expr& meaning(const Expr& e) { return e.op == Op::named ? meaning(e.arg(0)) : e; }
/// A member of a set without the `nonnegative` around it, if it has one.
inline const Expr& unguarded(const Expr& e) { return e.op == Op::nonnegative ? e.arg(0) : e; }
bool binds(Op op);
inline bool is_comparison(Op op) { return op >= Op::equal && op <= Op::greater_equal; }
/// Whether this is one of the formulas about every heap, which call their heap `x`.
inline bool is_about_heaps(Op op) { return op >= Op::set_equal && op <= Op::starts_with; }
/// Calls `visitor` once on each node at or below `e`, parents first, and goes below those for which it returns true.
void visit(const Expr& e, const std::function<bool(const Expr&)>& visitor);
/// Whether a node at or below `e` passes the test. It looks only below those nodes that `may_hold` one, if that is
/// given.
bool has_part(const Expr& e, const std::function<bool(const Expr&)>& test,
              const std::function<bool(const Expr&)>& may_hold = nullptr);
bool mentions_parameter(const Expr& e, std::size_t position);
/// Whether this is the nim sequence, the outcomes, or one of their periods or preperiods.
inline bool is_about_whole_sequence(const Expr& e) {
  using enum Op;
  return e.is_any({sequence, outcomes, period, preperiod, outcome_period, outcome_preperiod});
}
/// The operands of a conjunction, flattened; or `e` itself.
std::vector<const Expr*> conjuncts(const Expr& e);
/// The left sides of `A implies B implies ...`, in order.
std::vector<const Expr*> premises(const Expr& e);
/// What is left of it after those.
const Expr& conclusion(const Expr& e);

/// A text that is the same for two lists of expressions only if they mean the same. Names and layout play no part.
/// It may differ between releases.
std::string canonical_form(const std::vector<const Expr*>& expressions);

/// Owns nodes and the sources that they point into.
class Tree {
 public:
  /// Fills in the derived fields. Throws InputError if the expression grows past the limits on expanded definitions.
  const Expr& add(Expr node);
  const Expr& add(Op op, Type type, const Span& span, std::vector<const Expr*> args = {});
  /// The same operation on other operands, or `e` itself if they are its own.
  const Expr& with_args(const Expr& e, std::vector<const Expr*> args);
  const Expr& literal(const Number& value, const Span& span) { return add({.span = span, .value = value}); }
  /// Throws InputError if so many nodes are past that limit.
  static void require_room(std::size_t nodes, const Span& span);
  const Source& keep(Source source) { return sources_.emplace_back(std::move(source)); }
  std::uint32_t new_variable() { return variables_++; }

  /// An empty tree whose nodes may have operands in this one, which must then outlive it and grow no more.
  [[nodiscard]] Tree sequel() const;
  /// Whoever numbers further variables leaves room for so many in sequels.
  static constexpr std::uint32_t variables_of_sequels = 64;

  [[nodiscard]] std::size_t size() const { return earlier_nodes_ + nodes_.size(); }
  [[nodiscard]] std::uint32_t variable_count() const { return variables_; }

  Tree() = default;
  Tree(Tree&&) = default;  // NOLINT(performance-noexcept-move-constructor): moving a deque allocates.
  Tree& operator=(Tree&&) = default;

 private:
  std::deque<Source> sources_;
  std::deque<Expr> nodes_;
  std::size_t earlier_nodes_ = 0;
  std::uint32_t variables_ = 0;
};

}  // namespace nimprove::lang
