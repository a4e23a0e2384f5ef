// Writes the terms and the games of a proof by induction as Lean text. Every number is an `Int`.
#pragma once

#include "verify/engines/induction/proof.hpp"
#include "verify/export/lean/translator.hpp"

namespace nimprove::lean {

namespace logic = induction;

/// The same term is written once for readers, and once for the certificates.
struct Naming {
  std::vector<std::string> parameters;
  /// A name that no parameter or definition has.
  std::function<std::string(const std::string& wanted)> variable;
  /// Declares a game, and gives its name. The binders are those of the parameters that the rules use.
  std::function<std::string(const logic::Game& game, const std::string& binders, const std::string& arguments,
                            const std::string& rules)>
      game;
  /// Whether that name is the function of the nim-values, rather than the `Ruleset`.
  bool names_values = false;
};

/// Its members throw Unexportable.
class Printer {
 public:
  Printer(const logic::Lowering& lowering, Naming naming) : lowering_(lowering), naming_(std::move(naming)) {}

  /// In brackets unless it binds at least this tightly. A number needs a place where Lean expects an `Int`.
  std::string text(logic::Term term, int least = binder);
  /// `(fun x y : Int => body)`.
  std::string function(const logic::Terms& variables, logic::Term body);
  /// The game's name with its arguments.
  const std::string& game(const logic::Game& game);
  /// "(a : Int) (S : Int → Prop)" for all parameters, each with a space before it.
  [[nodiscard]] std::string binders() const;
  [[nodiscard]] std::string arguments() const;

 private:
  /// Holds names for variables while they are in scope.
  class Scoped;

  void declare_games(logic::Term term);
  std::string rules(const logic::Game& game);
  std::string listed(const logic::Terms& terms);
  std::string binder_of(std::size_t parameter) const;
  std::string name_of(logic::Term constant);
  std::string head_of(const logic::Symbol& symbol);
  Phrase application(logic::Term term);
  Phrase quantifier(logic::Term term);
  Phrase phrase(logic::Term term);

  const logic::Lowering& lowering_;
  Naming naming_;
  std::map<const logic::Game*, std::string> games_;
  std::map<const logic::Game*, std::set<std::size_t>> parameters_of_;
  std::vector<std::pair<logic::Term, std::string>> scope_;  // The innermost last.
  std::set<std::size_t> used_;                              // The parameters that have been written.
};

}  // namespace nimprove::lean
