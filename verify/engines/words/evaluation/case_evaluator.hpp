// Evaluates the tree on a whole case. Each number is a fraction of polynomials, and each formula has one truth value.
// Numbers are in numbers.cpp, formulas in formulas.cpp, sets in sets.cpp, and words and games in games.cpp.
#pragma once

#include <map>

#include "verify/engines/words/evaluation/calculator.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::words {

using lang::Expr;

/// The two sides of `sequence = WORD` or `outcomes = WORD`, in either order.
struct WordEquation {
  const Expr* game;
  solver::ValueKind kind;
  const Expr* word;
};
std::optional<WordEquation> word_equation_in(const Expr& formula);

/// Whatever it returns is defined and right wherever the conditions hold. Its members throw as those of Conditions do;
/// they give up on what is undefined.
class CaseEvaluator : public Calculator {
 public:
  CaseEvaluator(std::span<const Polynomial> parameters, Conditions& conditions, WordSource source = {})
      : Calculator(conditions, std::move(source)), parameters_(parameters) {}

  Fraction number(const Expr& e);
  /// A number that must be whole. Its coefficients are.
  Polynomial integer(const Expr& e);
  bool formula(const Expr& e);
  Rules rules(const Expr& game, solver::ValueKind kind);
  /// They are well-formed.
  Word finite_word(const Expr& e);
  Pattern infinite_word(const Expr& e);

  /// The first value of the variable of a quantifier at which its formula is `wanted`.
  std::optional<Polynomial> first_solution(const Expr& binder, bool wanted);
  /// The first heap at which a formula about every heap fails.
  std::optional<Polynomial> first_violation(const Expr& e);

 private:
  /// The numbers from `first` up to `end`, which is not among them.
  struct Run {
    Polynomial first;
    std::optional<Polynomial> end;
  };
  /// Returns the weight of a number, or nothing if it fails.
  using Visitor = std::function<std::optional<Polynomial>(const Polynomial&)>;

  const Fraction& remembered(const Expr& e);
  [[nodiscard]] bool is_worth_remembering(const Expr& e) const {
    return e.closed() && (!variables_.empty() || e.op == lang::Op::named);
  }

  Fraction compute_number(const Expr& e);
  Fraction fold(const Expr& e);
  Fraction about_set(const Expr& e);
  Polynomial about_game(const Expr& e);
  /// `written` is the term that is rounded, if a walk may have to follow it.
  std::optional<Polynomial> as_integer(const Fraction& value, const Expr* written = nullptr);
  bool less(const Fraction& a, const Fraction& b) { return conditions_.less(a.top * b.bottom, b.top * a.bottom); }

  bool compute_formula(const Expr& e);
  bool comparison(const Expr& e);
  std::optional<Polynomial> first_difference_of_words(const Expr& e);

  /// Ranges that hold all members of a set, in no order. They may hold other numbers too, and may be empty.
  std::vector<Run> cover(const Expr& set);
  Run listed_range(const Expr& e);
  /// For a natural number.
  bool contains(const Expr& set, const Polynomial& x);
  /// Visits the natural numbers in some ranges, in increasing order, until one fails.
  Walked visit(std::vector<Run> ranges, const Visitor& visitor);
  Walked visit_members(const Expr& set, const Visitor& visitor);
  /// Of a set that has a fixed number of candidates.
  std::vector<Polynomial> members(const Expr& set);

  void add_moves(const Expr& set, std::vector<MoveRange>& moves);
  CheckedWord& solved(const Expr& game, solver::ValueKind kind);
  Polynomial value(const Expr& game, solver::ValueKind kind, const Polynomial& heap);
  Word spell(const Expr& e);
  Item repeated(const Expr& block, Polynomial count);

  std::span<const Polynomial> parameters_;
  std::map<std::uint32_t, Fraction> memos_;                                    // By node. A formula is 0 or 1.
  std::map<std::pair<std::uint32_t, solver::ValueKind>, CheckedWord*> games_;  // By node.
};

/// For a term that the evaluator has no rule for.
GivesUp beyond_words(const Expr& e);
/// For a term that is undefined at the generic point.
GivesUp undefined(const Expr& e);

/// Where and why a statement fails at one instance.
struct Fault {
  std::vector<std::pair<std::string, Number>> at;  ///< The outer variables, in order.
  std::vector<std::string> details;                ///< Lines such as "period = 12".
};

/// The least failure, in the exact evaluator's order. The evaluator is one for the case, which is a point.
std::optional<Fault> least_fault(CaseEvaluator& evaluator, const Case& point, const Expr& statement);

}  // namespace nimprove::words
