#include "verify/export/lean/cases/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace nimprove::lean {
namespace {

std::string_view type_of(Sort sort) {
  return sort == Sort::natural ? "Natural" : sort == Sort::integer ? "Integer" : "Ratio";
}

/// The convention, whether only the outcomes count, and the moves.
std::string game_text(const Node& game, const std::vector<Id>& variables, const TableNames& table) {
  return fmt::format("{} {} {}", convention_text(game.convention, game.text), game.kind == Kind::outcomes,
                     checker_text(game.args[0], variables, table));
}

std::string sequence_text(const Term& term, const std::vector<Id>& variables, const TableNames& table) {
  const std::string text = checker_text(term, variables, table);
  return term->kind == Kind::forever || term->kind == Kind::prepend ? "(Sequence.spelt " + text + ")" : text;
}

/// Of the terms that are a name and their operands. `{0}` is the term's type, and `{1}` that of its first operand.
std::string_view name_of(Kind kind) {
  static const std::map<Kind, std::string_view> names{{Kind::add, "{0}.add"},
                                                      {Kind::sub, "{0}.sub"},
                                                      {Kind::mul, "{0}.mul"},
                                                      {Kind::div, "{0}.div"},
                                                      {Kind::mod, "{0}.mod"},
                                                      {Kind::neg, "{0}.neg"},
                                                      {Kind::cast, "{0}.cast"},
                                                      {Kind::min, "{0}.min"},
                                                      {Kind::max, "{0}.max"},
                                                      {Kind::power, "{0}.pow"},
                                                      {Kind::gcd, "Natural.gcd"},
                                                      {Kind::choice, "Term.ite"},
                                                      {Kind::to_natural, "Natural.toNat"},
                                                      {Kind::magnitude, "Natural.natAbs"},
                                                      {Kind::floor, "Ratio.floor"},
                                                      {Kind::density, "Ratio.density"},
                                                      {Kind::count, "Natural.count"},
                                                      {Kind::letter, "Natural.letter"},
                                                      {Kind::truth, "Formula.truth"},
                                                      {Kind::falsity, "Formula.falsity"},
                                                      {Kind::le, "{1}.le"},
                                                      {Kind::lt, "{1}.lt"},
                                                      {Kind::eq, "{1}.eq"},
                                                      {Kind::negation, "Formula.not"},
                                                      {Kind::conjunction, "Formula.and"},
                                                      {Kind::disjunction, "Formula.or"},
                                                      {Kind::implication, "Formula.implies"},
                                                      {Kind::equivalence, "Formula.iff"},
                                                      {Kind::given, "Formula.given"},
                                                      {Kind::forall, "Formula.all"},
                                                      {Kind::exists, "Formula.any"},
                                                      {Kind::no_moves, "Moves.nil"},
                                                      {Kind::one_more_move, "Moves.cons"},
                                                      {Kind::between, "Moves.between"},
                                                      {Kind::all_moves, "Moves.append"},
                                                      {Kind::one_letter, "Spelling.letter"},
                                                      {Kind::append, "Spelling.append"},
                                                      {Kind::repeated, "Spelling.power"},
                                                      {Kind::copies, "Spelling.copies"},
                                                      {Kind::forever, "Endless.forever"},
                                                      {Kind::prepend, "Endless.prepend"},
                                                      {Kind::starts_with, "Formula.startsWith"}};
  return names.at(kind);
}

}  // namespace

std::string checker_text(const Term& term, std::vector<Id> variables, const TableNames& table) {
  const Node& own = meaning_of(term);
  if (own.table != nullptr) return table(own) + ".sequence";
  if (own.kind == Kind::cold && own.args[0]->table != nullptr)
    return fmt::format("({}.cold {})", table(*own.args[0]), checker_text(own.args[1], variables, table));
  if ((own.kind == Kind::period || own.kind == Kind::preperiod) && own.args[0]->table != nullptr) {
    const solver::Periodicity& least = tabulated(*own.args[0]).least;
    return fmt::format("({}.{} {} {} (by decide +kernel))", table(*own.args[0]),
                       own.kind == Kind::period ? "period" : "preperiod", least.preperiod, least.period);
  }
  switch (own.kind) {
    case Kind::foreign: throw Unexportable(own.text);
    case Kind::sum: throw Unexportable("the checker for words has no sums");
    case Kind::group: return checker_text(own.args[0], std::move(variables), table);
    case Kind::number: return fmt::format("({}.num {})", type_of(own.sort), own.value.str());
    case Kind::variable:
      return fmt::format("(Natural.bound {})",
                         std::find(variables.rbegin(), variables.rend(), own.id) - variables.rbegin());
    case Kind::digits: return fmt::format("(Spelling.digits [{}])", fmt::join(own.text.begin(), own.text.end(), ","));
    case Kind::nim_values:
    case Kind::outcomes: return fmt::format("(Sequence.game {})", game_text(own, variables, table));
    case Kind::period: return fmt::format("(Natural.period {})", game_text(*own.args[0], variables, table));
    case Kind::preperiod: return fmt::format("(Natural.preperiod {})", game_text(*own.args[0], variables, table));
    case Kind::cold:
      return fmt::format("(Formula.cold {} {} {})", convention_text(own.args[0]->convention, own.args[0]->text),
                         checker_text(own.args[0]->args[0], variables, table),
                         checker_text(own.args[1], variables, table));
    case Kind::same:
      return fmt::format("(Formula.same {} {})", sequence_text(own.args[0], variables, table),
                         sequence_text(own.args[1], variables, table));
    default: break;
  }
  std::string text = fmt::format(fmt::runtime(name_of(own.kind)), type_of(own.sort),
                                 type_of(own.args.empty() ? own.sort : own.args[0]->sort));
  for (const Term& arg : own.args) {
    if (is_binder(own) && &arg == &own.args.back()) variables.push_back(own.id);
    text += " " + checker_text(arg, variables, table);
  }
  return "(" + text + ")";
}

}  // namespace nimprove::lean
