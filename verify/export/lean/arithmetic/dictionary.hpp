// What each variable of an obligation stands for in Lean: an input, or a symbol at earlier variables. A variable with
// no entry is sound to use, since the checker then knows nothing of it.
#pragma once

#include "verify/engines/arithmetic/problem.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

using arithmetic::Poly;
using arithmetic::Var;

/// The variable is `symbol(x, y) - less`. These polynomials have no aliases.
struct Application {
  const Symbol* symbol;
  Poly x, y, less;
};

class Dictionary {
 public:
  /// The problem loses its facts, and keeps its variables and the uses of rules.
  Dictionary(Translator& translator, arithmetic::Problem problem);

  /// The Lean variable `id` is `value`, or a new variable if that is not a plain input.
  void add_input(Id id, const std::optional<Poly>& value, bool varies);
  /// Gives a variable its definition, unless it has one, or the arguments have later variables.
  bool define(const Poly& variable, const Symbol& symbol, const Poly& x = 0, const Poly& y = 0, const Poly& less = 0);
  /// A new variable for the symbol's value less `usual`, which it mostly equals.
  void add_application(const Symbol& symbol, const Poly& x, const Poly& y, const std::optional<Poly>& usual);
  /// Floor division. A quotient that the problem has is found again.
  arithmetic::Division divide(const Poly& top, const Poly& bottom);

  /// The variable for a symbol at these arguments, with the symbol's value.
  [[nodiscard]] const std::pair<Var, Poly>* application(const Symbol& symbol, const Poly& x, const Poly& y) const;
  /// Null if it has none.
  const Application* definition(Var variable);
  [[nodiscard]] const std::map<Var, Application>& definitions() const { return definitions_; }
  [[nodiscard]] const std::vector<std::pair<Id, Var>>& inputs() const { return inputs_; }
  /// The variable for an input of Lean, if it is one.
  [[nodiscard]] std::optional<Var> input(Id id) const {
    const auto found = std::ranges::find(inputs_, id, &std::pair<Id, Var>::first);
    return found == inputs_.end() ? std::nullopt : std::optional(found->second);
  }
  arithmetic::Problem& problem() { return problem_; }

  /// Without aliases.
  [[nodiscard]] Poly expanded(const Poly& poly) const { return problem_.expanded(poly); }
  /// Without aliases, and with each symbol at its usual value. The proof rules know a term in this form: to them, a
  /// heap `x - a` is that polynomial, while Lean cuts it off at 0.
  [[nodiscard]] Poly usual(const Poly& poly) const;
  /// An integer term in the inputs. Throws Unexportable if a variable has no entry.
  Term term_of(const Poly& poly);

 private:
  Term term_of(Var variable);
  Term term_of(const arithmetic::Formula& formula);
  [[nodiscard]] bool deviates(const Poly& poly) const;

  Translator* translator_;
  arithmetic::Problem problem_;
  std::vector<std::pair<Id, Var>> inputs_;
  std::map<Var, Application> definitions_;
  std::map<std::tuple<const Symbol*, Poly, Poly>, std::pair<Var, Poly>> applications_;
  std::map<std::pair<Poly, Poly>, arithmetic::Division> divisions_;
  std::set<Var> deviations_;  // The variables that are usually 0.
};

/// `x / y`.
const Symbol& quotient_symbol();

}  // namespace nimprove::lean
