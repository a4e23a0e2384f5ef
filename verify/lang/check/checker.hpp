// Syntax to the typed tree: resolves names, expands functions and checks types. Names are in definitions.cpp,
// games in games.cpp, and their rules in rules.cpp.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "verify/lang/check/forms.hpp"
#include "verify/lang/syntax/parser.hpp"
#include "verify/lang/syntax/reading.hpp"

namespace nimprove::lang {

class Checker {
 public:
  explicit Checker(Tree& tree) : tree_(tree), roots_(tree) {}

  const Expr& check(const Syntax& syntax) { return finished(typed(syntax)); }
  const Expr& check(const Syntax& syntax, Type type) { return finished(typed(syntax, type)); }
  const Expr& check_assumption(const Syntax& syntax);
  /// The lines are added by whoever reads them.
  Reading& reading() { return reading_; }

  void define_parameter(const Token& name, std::uint32_t position);
  void define_variable(const Token& name) {
    declare(name).value = &leaf(Op::variable, name.span, name.text, tree_.new_variable());
  }
  /// A parameter that ranges over the non-empty subsets of `universe`. An instance gives it as a binary number. Returns
  /// the set, and the formula that bounds that number.
  std::pair<const Expr*, const Expr*> define_set_parameter(const Token& name, std::uint32_t position,
                                                           const Syntax& universe);
  /// Null for tuples and for a number with a square root in it, which have a value only where they are used.
  const Expr* define(const Token& name, const Syntax& value);
  /// The arguments may have any types that suit the body; each call is checked with its own.
  void define_function(const Token& name, std::vector<std::string> arguments, Syntax body);
  const Expr& define_game(const Syntax& game);
  /// Throws the type error of a function that is wrong for numbers and was never called with anything else.
  void finish() const;

  /// A parser that knows which names are functions and sets, as they come to be defined.
  [[nodiscard]] Parser parser(std::vector<Token> tokens) const {
    return {std::move(tokens), [this](const std::string& name) { return role_of(name); }};
  }

 private:
  using Kind = Syntax::Kind;

  [[nodiscard]] Parser::Role role_of(const std::string& name) const;

  struct Definition {
    Span place;
    std::size_t order = 0;
    const Expr* value = nullptr;  // Null for a function.
    std::vector<std::string> arguments;
    Syntax body;
    const Expr* on_variables = nullptr;
    std::optional<TypeError> doubt;
  };
  /// What an expression can see: its own variables, and the definitions above the line that it is on.
  struct Scope {
    std::vector<std::pair<std::string, const Expr*>> locals;
    std::size_t definitions = 0;
  };

  /// Like `check`, but the result may still hold square roots.
  const Expr& typed(const Syntax& syntax);
  const Expr& typed(const Syntax& syntax, Type type) { return *require(type, operand(syntax)); }
  const Expr& finished(const Expr& line);
  Operand operand(const Syntax& syntax) { return {&typed(syntax), syntax.span}; }
  std::vector<Operand> operands(const Syntax& syntax);
  const Expr& chain(const Syntax& syntax);
  const Expr* tuple_relation(const Syntax& syntax);
  const Expr& either(const Syntax& syntax);
  const Expr& number(const Syntax& syntax);
  const Expr& word(const Syntax& syntax);
  const Expr& name(const Syntax& syntax);
  const Expr& call(const Syntax& syntax);
  const Expr& expand(Definition& function, const std::vector<const Expr*>& arguments);
  const Expr& builtin(const Builtin& builtin, const Syntax& use, const Span& span, const Expr* game);
  const Expr& member(const Syntax& syntax);
  const Expr& prefix(const Syntax& syntax);
  const Expr& condition(const Syntax& syntax);
  const Expr& listed(const Syntax& syntax);
  const Expr& builder(const Syntax& syntax);
  const Expr& binding(const Syntax& syntax);
  const Expr& game(const Syntax& syntax);
  const Expr& built_in_game(const Syntax& syntax);
  void reject_unknown_game(const Syntax& moves);
  const Expr& rules(const Syntax& syntax, const Span& span, solver::Convention convention);
  const Expr* option(const Syntax& written, std::size_t dimension);
  /// The binders and the test of `rule`, from its part `next` on, around what `innermost` gives.
  const Expr* loops(const Syntax& rule, std::size_t next, const std::function<const Expr*()>& innermost);
  /// What `inside` gives while a tuple of names stands for these coordinates.
  const Expr* at_point(const Syntax& names, const Derivation::Args& point, const std::function<const Expr*()>& inside);
  const Expr& tuple(const Syntax& syntax);
  const Expr* member_of_tuples(const Operand& given);
  const Expr& about_position(const Builtin& builtin, const Syntax& use, const Span& span, const Expr* game);
  const Expr& move_list(const Syntax& syntax);
  const Expr& domain(const Syntax& binder);
  const Expr& bind(Op op, Type type, const Span& span, const Syntax& binder, const Expr& domain, const Syntax& body);
  /// A parameter or a variable.
  const Expr& leaf(Op op, const Span& span, const std::string& name, std::uint32_t index) {
    return tree_.add({.op = op, .span = span, .text = name, .index = index});
  }
  const Expr& label(const std::string& name, const Span& span, const Expr& value,
                    const std::vector<const Expr*>& arguments = {}, const Expr* function = nullptr);
  Definition& declare(const Token& name);
  bool is_known(const std::string& name);
  Definition* find(const std::string& name);
  [[nodiscard]] const Expr* find_local(const std::string& name) const;
  /// Refuses a binder that may be meant as a condition on a local variable. `place` says where a condition belongs.
  void reject_hidden_local(const Syntax& binder, std::string_view place) const;
  [[noreturn]] void unknown_name(const Syntax& syntax);

  Tree& tree_;
  Roots roots_;
  Reading reading_;
  std::map<std::string, Definition> definitions_;
  const Expr* game_ = nullptr;
  Scope scope_;
  std::string defining_;  // The name of the `let` that is being checked.
  std::size_t depth_ = 0;
};

}  // namespace nimprove::lang
