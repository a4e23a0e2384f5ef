// What the checker builds the forms of the language with.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "verify/lang/check/tuples.hpp"

namespace nimprove::lang {

// operators.cpp
/// An expression and where it is used, which for a name is not where it was defined.
struct Operand {
  const Expr* expr;
  Span span;
};

/// An error of type, as opposed to one of spelling: other arguments may make a function's body right.
class TypeError : public InputError {
 public:
  using InputError::InputError;
};

/// Returns the operand's expression, or throws TypeError.
const Expr* require(Type type, const Operand& operand);

/// The same for a set of tuples, which `{}` is too.
const Expr* require_tuples(const Tuples& make, const Operand& operand);

bool is_relation(std::string_view symbol);

/// Joins operands by operators of one level of precedence, from left to right.
const Expr& apply_chain(Tree& tree, const Span& span, std::span<const Operand> operands,
                        std::span<const std::string> operators);

/// The same for relations. `modulus` is for those that are "≡".
const Expr& apply_relations(Tree& tree, const Span& span, std::span<const Operand> operands,
                            std::span<const std::string> operators, const Expr* modulus = nullptr);

const Expr& equal_tuples(Tree& tree, const Span& span, std::span<const Operand> left, std::span<const Operand> right);

/// Throws TypeError if a word that stands for nim-values has the letters P and N.
void reject_outcomes(const Expr& word);

// builtins.cpp
struct Builtin {
  enum class Arity {
    fixed,
    repeats_last,
    numbers_or_set,  ///< One or more numbers, or one set.
  };

  std::string_view name;
  Op op;
  Type result;
  std::vector<Type> arguments;  ///< Empty for a name that is not a function.
  Arity arity = Arity::fixed;
  bool about_game = false;  ///< It gets a game before its arguments: the file's, or `H` in `H.name`.
  /// Builds its value from other operations, in the place of `op`.
  const Expr* (*derive)(const Derivation& make, const Derivation::Args& args) = nullptr;
};

std::span<const Builtin> builtins();
/// A name may have several meanings: `fibonacci` is a set, and `fibonacci(n)` a number. This gives the one that takes
/// so many arguments, or else the last.
const Builtin* find_builtin(std::string_view name, std::size_t arguments = 0);

// natural_sets.cpp
/// A member of a set, or the term of a set's rule, under its guard.
const Expr* guarded(Tree& tree, const Expr* member, const Span& span);
/// The same for a coordinate of a tuple in a set, which also has a guard against fractions.
const Expr* guarded_coordinate(Tree& tree, const Expr* coordinate);
/// What that was given.
const Expr* bare_coordinate(const Expr* guarded);
/// The start of an interval, rounded up, under its guard.
const Expr* guarded_start(Tree& tree, const Expr* start, const Span& span);

/// The set without the guards that are written in it, so that its negative members are dropped. A guard stays inside
/// a definition, and on a member such as -1 that is there only to be negative.
const Expr* natural_part(Tree& tree, const Expr* set);

/// The same for a game's moves, without any of the guards that the error about a move below 1 replaces.
const Expr* as_moves(Tree& tree, const Expr* set);

/// A set with several variables is a search that stops at its first success, and so may pass a guard by. This is the
/// same set with a test, made once, that meets them all.
const Expr& with_sign_check(Tree& tree, const Expr& set);

/// Whether this is P or N of a game that has heaps below 0: a sink or a seed.
bool has_negative_heaps(const Expr& set);

/// A copy of `e` that is marked as taking the members of a set as integers.
const Expr& of_integers(Tree& tree, Expr e);

/// The formula `x in set`. If both may be negative, a list or an interval is compared with `x` as integers, and P and N
/// have the heaps of a sink or a seed.
const Expr* membership(Tree& tree, const Span& span, const Expr* x, const Expr* set);

/// Whether the variable is a heap in the body, as `y` is in `exists y in x - 2..x: y in P`, and so is not negative.
bool is_used_as_heap(const Expr& body, std::uint32_t variable);

/// Throws InputError if a line counts on negative numbers where there are none: in a set such as {-1, 1}, or in a
/// premise such as `a >= -2` about a parameter or a variable. Also for the premise `a in N` about a parameter.
void reject_lost_integers(const Expr& line);
/// The same for an assumption, which is a premise as a whole.
void reject_misleading_premise(const Expr& premise);

/// Throws InputError if the set is made from a plain `N`, in a place where papers write that for ℕ.
void reject_n_for_naturals(const Expr& set);

// rules.cpp
/// The rules by which a move takes a member of a set from one heap. `moves_at` gets the variable for the heap.
const Expr& taking_game(Tree& tree, const Span& span, const std::string& heap, solver::Convention convention,
                        const Derivation::Body& moves_at);
/// The rules by which a move subtracts a member of a set of tuples.
const Expr& vector_game(Tree& tree, const Span& span, const Expr& moves, solver::Convention convention);

// roots.cpp
class Roots {
 public:
  explicit Roots(Tree& tree) : tree_(tree) {}

  /// A node that no engine may see before it has passed `eliminated`.
  const Expr& root(const Expr& radicand, const Span& span);
  /// Whether a number still has a root after all that can be is eliminated.
  bool is_irrational(const Expr& e);
  /// The same value without roots; `e` itself if it has none. Throws InputError if a root stands anywhere else.
  const Expr& eliminated(const Expr& e);

  /// p + q * sqrt(r). A null p is 0, and a null q leaves the root out. Evaluating r fails if it is negative.
  struct Surd {
    const Expr* p = nullptr;
    const Expr* q = nullptr;
    const Expr* r = nullptr;
  };

 private:
  Surd split(const Expr& e);
  Surd compute_split(const Expr& e);
  Surd arithmetic(const Expr& e);

  Tree& tree_;
  bool has_roots_ = false;
  std::unordered_map<const Expr*, Surd> splits_;  // What is not a number is its own p.
};

}  // namespace nimprove::lang
