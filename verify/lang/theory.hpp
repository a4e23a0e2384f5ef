// Reads a theorem file into its parameters, assumptions and statements, with every expression type-checked.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

class Reading;

inline constexpr std::size_t max_parameters = 256;

struct Parameter {
  std::string name;             ///< In ASCII, as JSON gives it.
  Span declared;                ///< Its text is the name as the user wrote it.
  const Expr* range = nullptr;  ///< The formula `name in RANGE`, if it has a range.
  const Expr* set = nullptr;    ///< For a set parameter, its value. An instance holds it as a binary number.
  Span universe = {};           ///< What that is a subset of.
  /// That is infinite, so the parameter may be an infinite set too. Its binary numbers then reach only the finite ones.
  bool may_be_infinite = false;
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

/// An expression that a command asks about, in the terms of the file.
struct Column {
  std::string title;  ///< As it was written.
  const Expr* value = nullptr;
};

struct Theory {
  Tree tree;
  std::string file;
  std::string_view text;            ///< Of the file.
  std::vector<std::string> ranges;  ///< Those that replace the file's, as they were given.
  std::vector<Parameter> parameters;
  std::vector<const Expr*> assumptions;  ///< Split at each top-level `and`.
  std::vector<const Expr*> definitions;  ///< Each `let` that is not a function.
  const Expr* game = nullptr;            ///< That of the `game` line, if there is one.
  std::vector<Statement> statements;
  std::vector<Column> columns;
  std::shared_ptr<const Reading> reading;

  /// A theorem file that has only this statement, as it was understood: see reading.hpp.
  [[nodiscard]] std::string read_as(const Statement& statement) const;
  /// The same parameters, assumptions and game, with no statement. Its tree is a sequel of this one's.
  [[nodiscard]] Theory sequel() const;
  /// The ranges of those parameters that have one.
  [[nodiscard]] std::vector<const Expr*> range_formulas() const;
  /// The same as they are written, and for each set parameter what it is a subset of.
  [[nodiscard]] std::vector<std::string> range_texts() const;
  /// The position of the statement that a user names. Throws InputError if there is none.
  [[nodiscard]] std::size_t find_statement(std::string_view name) const;
  /// The same in the file's order, for lists of names between commas. Without any, all statements are chosen.
  [[nodiscard]] std::vector<std::size_t> choose_statements(std::span<const std::string> lists) const;
};

/// Each of `ranges` is like "a=2..1000", and replaces the file's range for that parameter. Each of `columns` is a list
/// of expressions; with those, the file needs no statement. Throws InputError, with all the errors of the file.
Theory read_theory(Source source, std::span<const std::string> ranges = {}, std::span<const std::string> columns = {});

/// As much of a file as can be read, for an editor. If it has an error, no statement of it may be decided.
struct Draft {
  Theory theory;
  std::vector<Diagnostic> errors;
};
Draft read_draft(Source source);

/// Reads a whole file into an existing tree, and gives its last statement. Throws InputError.
Statement read_statement(Tree& tree, Source source);

}  // namespace nimprove::lang
