#include "verify/decide/guessed_lemma.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/invariant.hpp"
#include "verify/engines/arithmetic/parts.hpp"

namespace nimprove::decide {
namespace {

using lang::Expr;
using lang::Op;
using lang::Type;

/// Writes the lines of a lemma, with names that the file does not use.
class LemmaWriter {
 public:
  LemmaWriter(const lang::Theory& file, const brackets::Guess& guess) : guess_(guess) {
    for (const lang::Parameter& parameter : file.parameters) {
      variables_.emplace_back(parameter.declared.text());
      taken_.insert(parameter.name);
    }
    parameters_ = fmt::format("params {}\n", fmt::join(variables_, ", "));
    for (const Expr* definition : file.definitions) taken_.insert(definition->text);
    if (!guess.division) return;
    const auto [quotient, remainder] = writer().division(variables_[guess.division->dividend], guess.division->divisor);
    variables_.push_back(define("k", quotient));
    variables_.push_back(define("r", remainder));
  }

  /// Each game is written as "" or such as "Sink.".
  std::string formula(std::span<const std::string> games, solver::ValueKind kind) {
    const std::string index = fresh("n");
    const std::string heap = fresh("x");
    std::map<std::string, std::string> sets;
    std::string text;
    for (const auto& [guard, descriptions] : guess_.pieces) {
      std::vector<std::string> values;
      for (const brackets::Description& each : descriptions) {
        const std::string set = writer().set(each, index);
        if (!sets.contains(set)) sets[set] = define(std::string(1, "WVUT"[sets.size() % 4]), set);
        values.push_back(writer().formula(each, kind, games[values.size()], sets[set], heap));
      }
      const bool is_bare = values.size() == 1 && guess_.pieces.size() == 1;
      const std::string all = is_bare ? values[0] : fmt::format("({})", fmt::join(values, ")\n    and ("));
      text += guard.is_zero() ? all : fmt::format("if {} then {}\n    else ", condition(guard), all);
    }
    return text;
  }

  std::string fresh(std::string name) {
    while (!taken_.insert(name).second) name += '\'';
    return name;
  }
  [[nodiscard]] const std::string& parameters() const { return parameters_; }
  [[nodiscard]] const std::string& definitions() const { return definitions_; }

 private:
  [[nodiscard]] brackets::Writer writer() const { return {variables_}; }

  std::string define(const std::string& wanted, const std::string& value) {
    std::string name = fresh(wanted);
    definitions_ += fmt::format("let {} = {}\n", name, value);
    return name;
  }

  /// That the guard is not negative, with no minus sign.
  [[nodiscard]] std::string condition(const brackets::Polynomial& guard) const {
    brackets::Polynomial low;
    for (const auto& [m, coefficient] : guard.terms()) low += {std::max(-coefficient, Number(0)), m};
    return writer().text(low) + " <= " + writer().text(guard + low);
  }

  const brackets::Guess& guess_;
  std::vector<std::string> variables_;
  std::set<std::string> taken_;
  std::string parameters_;
  std::string definitions_;
};

/// With the file's games in the place of the names that stand for them.
const Expr& with_games(lang::Tree& tree, const Expr& e, const std::map<std::string, const Expr*>& games) {
  if (e.type == Type::game) return *games.at(e.text);
  std::vector<const Expr*> args = e.args;
  for (const Expr*& arg : args) arg = arg->uses_game ? &with_games(tree, *arg, games) : arg;
  return tree.with_args(e, std::move(args));
}

const Expr& under(lang::Tree& tree, std::span<const Expr* const> premises, const Expr& formula) {
  if (premises.empty()) return formula;
  return tree.add(Op::implies, Type::formula, formula.span, {premises[0], &under(tree, premises.subspan(1), formula)});
}

/// The statement in each branch of the lemma.
const Expr& in_branches(lang::Tree& tree, const Expr& lemma, const Expr& statement) {
  if (lemma.op == Op::implies) {
    const Expr& own = lang::meaning(statement);
    return tree.with_args(own, {own.args[0], &in_branches(tree, lemma.arg(1), own.arg(1))});
  }
  if (lemma.op != Op::condition) return statement;
  return tree.add(Op::condition, Type::formula, statement.span,
                  {lemma.args[0], &statement, &in_branches(tree, lemma.arg(2), statement)});
}

}  // namespace

Subject subject_of(const lang::Statement& statement) {
  Subject subject{arithmetic::Part{{}, statement.formula}.games(), lang::premises(*statement.formula),
                  statement.written};
  subject.premises.erase(std::ranges::find_if(subject.premises, &Expr::uses_game), subject.premises.end());
  return subject;
}

GuessedLemma lemma_for(const lang::Theory& file, const Subject& subject, const brackets::Guess& guess,
                       solver::ValueKind kind) {
  LemmaWriter writer(file, guess);
  // The text is read on its own, so any game stands in for each of the file's.
  std::string stand_ins;
  std::string remarks;  // For what has no name or text that could stand at the top of the file.
  std::vector<std::string> prefixes;
  std::map<std::string, const Expr*> games;
  for (const Expr* game : subject.games) {
    const bool is_main = game == file.game;
    const bool has_name = game->op == Op::named && game->arguments.empty() && !games.contains(game->text);
    const std::string name = is_main || has_name ? game->text : writer.fresh("G");
    games[name] = game;
    if (!is_main && !has_name) remarks += fmt::format("# {} is the game at {}.\n", name, game->span.place());
    prefixes.push_back(is_main ? "" : name + ".");
    stand_ins += is_main ? "game {1}\n" : fmt::format("let {} = game {{1}}\n", name);
  }
  const std::string formula = writer.formula(prefixes, kind);
  const std::string opening = writer.definitions() + "theorem guessed_values: ";
  std::string premises;
  for (const Expr* premise : subject.premises) {
    const Span& own = premise->span;
    const bool stands_there = own.source == subject.written.source && own.begin >= subject.written.begin;
    if (stands_there) premises += fmt::format("({}) implies ", own.text());
    if (!stands_there) remarks += fmt::format("# It assumes the condition at {}.\n", own.place());
  }
  GuessedLemma lemma{remarks + opening + premises + formula, file.sequel()};

  lang::Tree& tree = lemma.theory.tree;
  lang::Statement read = lang::read_statement(tree, {"the guess", writer.parameters() + stand_ins + opening + formula});
  read.formula = &under(tree, subject.premises, with_games(tree, *read.formula, games));
  NIMPROVE_ASSERT(tree.variable_count() <= file.tree.variable_count() + lang::Tree::variables_of_sequels,
                  "a lemma has only a few variables");
  lemma.theory.statements = {std::move(read)};
  return lemma;
}

lang::Theory in_cases_of(const GuessedLemma& lemma, const lang::Statement& statement) {
  lang::Theory theory = lemma.theory.sequel();
  theory.statements = {lemma.theory.statements[0], statement};
  theory.statements[1].formula = &in_branches(theory.tree, *theory.statements[0].formula, *statement.formula);
  return theory;
}

}  // namespace nimprove::decide
