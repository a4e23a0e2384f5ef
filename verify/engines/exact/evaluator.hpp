// The exact evaluator: computes the value of any expression at one instance of the parameters.
// Numbers are in numbers.cpp, formulas in formulas.cpp, and sets, words and games in objects.cpp.
#pragma once

#include <unordered_map>

#include "verify/engines/exact/games/solved_game.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::exact {

using lang::Expr;
using lang::Op;
using lang::Type;

/// A word of nim-values, held as the expression that builds it, so that a repeat count of 10^9 costs nothing.
struct Word {
  std::optional<Number> length;               ///< Empty for an infinite word.
  std::function<NimValue(const Number&)> at;  ///< For positions from 0 up to the length.
  std::function<Periodicity()> periodicity;   ///< Of an infinite word.
};

using WordPtr = std::shared_ptr<const Word>;

/// Every evaluation may throw Undefined, Undecided or Interrupted. Sets, words and games refer back to the
/// evaluator, and last until the next `start`.
class Evaluator {
 public:
  Evaluator(const lang::Tree& tree, Limits limits, lang::Instance instance = {});
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  /// Moves to an instance, and renews the budget. A game, set or word that does not use the last parameter is kept for
  /// as long as the parameters up to those that it uses stay the same, so `g(a)` at a = 1..N solves its game once.
  void start(const lang::Instance& instance);
  /// Starts the same instance again, and keeps nothing. A set or a game that has met a limit may remember that.
  void start_afresh();

  Number number(const Expr& e) {
    if (e.op == Op::literal) return e.value;
    if (e.op == Op::variable) return variables_[e.index];
    if (e.op == Op::parameter) return instance_[e.index];
    return worth_remembering(e) ? remembered_number(e) : compute_number(e);
  }
  bool formula(const Expr& e) { return worth_remembering(e) ? remembered_number(e) != 0 : compute_formula(e); }
  SetPtr set(const Expr& e);
  WordPtr word(const Expr& e);
  GamePtr game(const Expr& e);

  /// The value of a number that has to be an integer; `role` names it in the error.
  Number integer(const Expr& e, std::string_view role);
  /// The members of a set that has to be finite.
  void for_each(const Expr& set, const std::function<void(const Number&)>& visitor);
  /// The values of the variable of `binder` at which its formula is `wanted`.
  SetPtr solutions(const Expr& binder, bool wanted);
  /// The heaps at which a formula about every heap fails.
  SetPtr violations(const Expr& e);
  /// The value of a natural heap.
  Number value(SolvedGame& game, ValueKind value_kind, const Number& heap) {
    if (!supplier_) return game.value(value_kind, heap);
    const Number supplied = supplier_(game, heap);
    return value_kind == ValueKind::nim ? supplied : std::min(supplied, Number(1));
  }

  /// From now on nim-values come from `supplier` and not from the solver.
  using Supplier = std::function<Number(SolvedGame&, const Number& heap)>;
  void supply_values(Supplier supplier) { supplier_ = std::move(supplier); }

  /// Takes the user's word that the term of a set {TERM for n >= c} increases, where that cannot be shown but is so on
  /// every term below 2^128. This is for the moves of a game on the command line, and never for a verdict.
  void trust_growth() { trusts_growth_ = true; }
  [[nodiscard]] bool trusts_growth() const { return trusts_growth_; }

  Budget& budget() { return budget_; }
  [[nodiscard]] const lang::Tree& tree() const { return tree_; }
  [[nodiscard]] const lang::Instance& instance() const { return instance_; }
  [[nodiscard]] const Number& variable(std::uint32_t index) const { return variables_[index]; }

  /// Gives a variable a value while it lives.
  class Binding {
   public:
    Binding(Evaluator& evaluator, std::uint32_t variable, Number value)
        : value_(evaluator.variables_[variable], std::move(value)),
          count_(evaluator.bindings_, evaluator.bindings_ + 1) {}

   private:
    Restored<Number> value_;
    Restored<unsigned> count_;
  };

  /// The present values of an expression's free variables, for work that is put off until later.
  class Closure {
   public:
    Closure(Evaluator& evaluator, const Expr& e) : evaluator_(&evaluator) {
      for (const std::uint32_t variable : e.free) values_.emplace_back(variable, evaluator.variables_[variable]);
    }
    template <class Work>
    auto operator()(const Work& work, std::size_t bound = 0) const -> decltype(work()) {
      if (bound == values_.size()) return work();
      const Binding binding(*evaluator_, values_[bound].first, values_[bound].second);
      return (*this)(work, bound + 1);
    }

   private:
    Evaluator* evaluator_;
    std::vector<std::pair<std::uint32_t, Number>> values_;
  };

 private:
  struct Memo {
    std::uint32_t id = 0;
    Number number;
    std::shared_ptr<void> object;
  };

  struct Kept {
    lang::Instance parameters;  ///< Their values, up to the last one that the object uses.
    std::shared_ptr<void> object;
  };

  /// Definitions, and what a loop would compute again and again.
  [[nodiscard]] bool worth_remembering(const Expr& e) const {
    return (bindings_ > 0 || e.op == Op::named) && e.closed();
  }
  static constexpr std::size_t page_size = 1024;
  /// For a node, 1 + its place in `memos_`, or 0.
  std::uint32_t& memo_of(std::uint32_t id) {
    std::vector<std::uint32_t>& page = pages_[id / page_size];
    if (page.empty()) page.resize(page_size);
    return page[id % page_size];
  }
  Number remembered_number(const Expr& e);
  template <class Object, class Compute>
  std::shared_ptr<Object> remembered(const Expr& e, const Compute& compute);
  template <class Compute>
  std::shared_ptr<void> kept(const Expr& e, const Compute& compute);
  void remember(Memo memo);

  Number compute_number(const Expr& e);
  Number arithmetic(const Expr& e);
  Number division(const Expr& e, Op rounding);
  Number growth(const Expr& e);
  Number fold(const Expr& e);
  Number about_set(const Expr& e);
  Number about_game(const Expr& e);
  Number at_position(const Expr& e, PositionGame& game);
  bool compute_formula(const Expr& e);
  bool comparison(const Expr& e);
  SetPtr compute_set(const Expr& e);
  Range number_range(const Expr& e);
  WordPtr compute_word(const Expr& e);
  WordPtr concat_over(const Expr& e);
  WordPtr sequence(const Expr& game, ValueKind value_kind = ValueKind::nim);
  GamePtr compute_game(const Expr& e);
  GamePtr subtraction_game(const Expr& written, solver::Convention convention, solver::Seed seed);
  solver::Seed seed_of(const Expr& written);
  SetPtr valid_moves(const Expr& set);
  void reject_negative_moves(const Expr& set);

  const lang::Tree& tree_;
  Budget budget_;
  lang::Instance instance_;
  std::vector<Number> variables_;
  unsigned bindings_ = 0;
  std::vector<std::vector<std::uint32_t>> pages_;  // Filled on demand: a statement has few of a large file's nodes.
  std::vector<Memo> memos_;
  std::unordered_map<std::uint32_t, Kept> kept_;  // By node.
  Supplier supplier_;
  bool trusts_growth_ = false;
};

}  // namespace nimprove::exact
