// A theorem file, read and checked.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

struct Parameter {
  std::string name;             ///< In ASCII, as JSON gives it.
  Span declared;                ///< Its text is the name as the user wrote it.
  const Expr* range = nullptr;  ///< The formula `name in RANGE`, if it has a range.
};

enum class StatementKind { theorem, claim, refuted };
std::string_view keyword(StatementKind kind);

struct Statement {
  StatementKind kind = StatementKind::claim;
  std::string name;
  Span written;  ///< From the keyword to the end of the formula.
  const Expr* formula = nullptr;
};

/// A value for each parameter, in their declared order.
using Instance = std::vector<Number>;

struct Theory {
  Tree tree;
  std::string file;
  std::vector<Parameter> parameters;
  std::vector<const Expr*> assumptions;  ///< Split at each top-level `and`.
  std::vector<const Expr*> definitions;  ///< Each `let` that is not a function.
  const Expr* game = nullptr;            ///< That of the `game` line, if there is one.
  std::vector<Statement> statements;

  /// "a = 2, δ = 3".
  [[nodiscard]] std::string describe(const Instance& instance) const;
  /// The position of the statement that a user names. Throws InputError if there is none.
  [[nodiscard]] std::size_t find_statement(std::string_view name) const;
};

/// Each of `ranges` is like "a=2..1000", and replaces the file's range for that parameter. Throws InputError.
Theory read_theory(Source source, std::span<const std::string> ranges = {});

}  // namespace nimprove::lang
