// Formulas of a theorem file as LaTeX, for math mode, with no package.
//
// `forall x: g(x) <= floor(x / δ)` becomes `\forall x\colon g(x) \le \lfloor x / \delta \rfloor`. The brackets are the
// user's own, so it reads as the file does.
#pragma once

#include "verify/lang/syntax/reading.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::print {

class Typesetter {
 public:
  /// The theory, which must outlive this, tells which names are functions and which are sets.
  explicit Typesetter(const lang::Theory& theory);

  [[nodiscard]] std::string formula(const lang::Syntax& syntax) const;
  /// For running text, with its dollar signs. What cannot be parsed is shown as it is typed.
  [[nodiscard]] std::string inline_formula(std::string_view text) const;
  /// Only if that is evident.
  [[nodiscard]] bool is_set(const lang::Syntax& syntax) const;
  /// The names in the file that are no parameter or definition of it.
  [[nodiscard]] std::vector<std::string> foreign_names() const;

 private:
  using Syntax = lang::Syntax;

  [[nodiscard]] std::string name(const std::string& text, bool is_function) const;
  [[nodiscard]] std::string factor(const Syntax& syntax, bool is_base) const;
  [[nodiscard]] std::string bare(const Syntax& syntax) const;
  [[nodiscard]] std::string list(std::span<const Syntax> items) const;
  [[nodiscard]] std::string call(const Syntax& syntax) const;
  [[nodiscard]] std::string chain(const Syntax& syntax) const;
  [[nodiscard]] std::string binder(const Syntax& syntax) const;
  [[nodiscard]] std::string binding(const Syntax& syntax) const;
  [[nodiscard]] std::string clauses(const Syntax& syntax) const;
  [[nodiscard]] std::string game(const Syntax& syntax) const;

  const lang::Reading& reading_;
  lang::Names functions_;
  lang::Names values_;
  lang::Names sets_;
  std::map<std::string, lang::Names> by_look_;  // The names of the file.
};

}  // namespace nimprove::print
