#include "verify/export/lean/translator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "verify/export/lean/names.hpp"

namespace nimprove::lean {

using lang::Type;

std::string_view type_name(Sort sort) {
  return sort == Sort::natural ? "Nat" : sort == Sort::integer ? "Int" : sort == Sort::rational ? "Rat" : "Prop";
}

std::string list_of(const std::vector<Phrase>& items) {
  std::string text;
  for (const Phrase& item : items) text += (text.empty() ? "" : ", ") + item.text;
  return "[" + text + "]";
}

Translator::Translator(const lang::Theory& theory, Mode mode)
    : theory_(theory), mode_(mode), next_id_(theory.tree.variable_count() + lang::Tree::variables_of_sequels) {
  for (const lang::Statement& statement : theory.statements) declared_.insert(statement.name);
  for (const lang::Parameter& own : theory.parameters) enter(fresh(), spelling(own.declared.text(), own.name));
}

Phrase Translator::enter(Id id, const std::string& wanted) {
  const std::string name = mode_ == Mode::named ? unused_name(wanted) : fmt::format("v{}", id);
  scope_.names.insert(name);
  return scope_.values[id] = {name, atom, variable(id)};
}

Restored<Translator::Scope> Translator::with_outer(Id id) {
  Scope inner = scope_;
  inner.values[id] = {fmt::format("v{}", id), atom, variable(id)};
  inner.outer.insert(id);
  return {scope_, std::move(inner)};
}

std::set<Id> Translator::inner_variables(const Term& term) const {
  std::set<Id> free = free_variables(term);
  for (const Id id : parameters()) free.erase(id);
  for (const Id id : scope_.outer) free.erase(id);
  return free;
}

Unexportable Translator::refusal(const Expr& e, std::string_view why) {
  return Unexportable{fmt::format("'{}' ({}) {}", e.span.brief(), e.span.place(), why)};
}

std::string Translator::unused_name(std::string wanted) const {
  while (is_reserved(wanted) || declared_.contains(wanted) || scope_.names.contains(wanted)) wanted += '\'';
  return wanted;
}

std::string Translator::name_of(Id id) const {
  return scope_.values.contains(id) && mode_ == Mode::named ? scope_.values.at(id).text : fmt::format("v{}", id);
}

std::vector<Id> Translator::parameters() const {
  std::vector<Id> ids;
  for (Id i = 0; i < theory_.parameters.size(); ++i)
    ids.push_back(theory_.tree.variable_count() + lang::Tree::variables_of_sequels + i);
  return ids;
}

std::string Translator::arguments(const std::vector<Id>& ids) const {
  std::string text;
  for (const Id id : ids) text += " " + name_of(id);
  return text;
}

std::string Translator::binders(const std::vector<Id>& ids) const {
  return ids.empty() ? "" : " (" + arguments(ids).substr(1) + " : Nat)";
}

const Symbol& Translator::symbol(Sort sort, const std::string& text, const std::function<void(Symbol&)>& describe) {
  const auto [entry, is_new] = symbols_.try_emplace({sort, text}, Symbol{sort, text});
  if (is_new && describe) describe(entry->second);
  return entry->second;
}

Phrase Translator::any(const Expr& e) {
  switch (e.type) {
    case Type::number: return number(e);
    case Type::formula: return formula(e);
    case Type::set: return set(e);
    case Type::game: return game(e);
    default: return word(e);
  }
}

std::vector<Phrase> Translator::each(std::span<const Expr* const> expressions) {
  std::vector<Phrase> phrases;
  for (const Expr* e : expressions) phrases.push_back(any(*e));
  return phrases;
}

Phrase Translator::with_values(const std::vector<const Expr*>& variables, const std::vector<Phrase>& values,
                               const Expr& body) {
  const Restored outer(scope_.values, scope_.values);
  for (std::size_t i = 0; i < variables.size(); ++i) scope_.values[variables[i]->index] = values[i];
  return any(body);
}

const Translator::Definition& Translator::define(const Expr& e) {
  if (definitions_.contains(e.id)) return definitions_.at(e.id);
  Definition made{unused_name(e.text == "game" ? "g" : e.text), {}, {}};
  declared_.insert(made.name);
  std::set<Id> used;
  lang::visit(e, [&](const Expr& part) {
    if (part.op == Op::parameter) used.insert(parameters().at(part.index));
    return part.uses_parameters;
  });
  made.parameters.assign(used.begin(), used.end());
  std::vector<Id> all = made.parameters;
  const Restored outer(scope_, scope_);
  for (const Expr* formal : e.arguments) all.push_back(enter(formal->index, formal->text).term->id);
  const Phrase body = any(e.arg(0));
  const std::string_view type = e.type == Type::number || e.type == Type::formula ? type_name(body.term->sort)
                                : e.type == Type::set                             ? "Set"
                                : e.type == Type::word                            ? "Word"
                                                                                  : "Nat → Nat";
  made.text = fmt::format("{} {}{} : {} := {}\n", e.type == Type::formula ? "abbrev" : "def", made.name, binders(all),
                          type, body.text);
  return definitions_[e.id] = std::move(made);
}

Phrase Translator::named(const Expr& e) {
  constexpr std::size_t most_work = 200'000;
  if (++work_ > most_work) throw refusal(e, "is too large once its names are written out");
  const bool is_call = !e.arguments.empty();
  const bool takes_numbers = e.function != nullptr && std::ranges::all_of(e.arguments, [](const Expr* argument) {
                               return argument->type == Type::number;
                             });
  std::vector<Phrase> given = takes_numbers ? each(e.arguments) : std::vector<Phrase>();
  // The function's own tree takes its arguments for natural numbers. Any other call is translated as it was expanded.
  const bool uses_function = takes_numbers && std::ranges::all_of(given, &Phrase::is_natural);
  for (Phrase& value : given) value = uses_function ? typed(value, Sort::natural) : value;
  const bool has_definition = !is_call || uses_function;
  const Definition* definition = has_definition && mode_ == Mode::named ? &define(is_call ? *e.function : e) : nullptr;
  Phrase body = uses_function ? with_values(e.function->arguments, given, e.function->arg(0)) : any(e.arg(0));
  if (e.type == Type::number && has_definition) body = typed(body, body.term->sort);
  if (definition == nullptr) return body;
  body.text = definition->name + arguments(definition->parameters);
  for (const Expr* argument : e.arguments) body.text += " " + number(*argument).at(atom);
  body.level = body.text == definition->name ? atom : call;
  return body;
}

Phrase Translator::opaque(Phrase shown, const Term& meaning, const std::function<Premise(const Term&)>& rule,
                          const Term& usual) {
  const Sort sort = meaning->sort;
  const std::set<Id> free = inner_variables(meaning);
  if (free.size() > 2 || has_index(meaning)) {
    shown.term = only_for_words(meaning,
                                "a term with cases, a power or a fraction depends on more than two variables, "
                                "or on the index of a set");
    return shown;
  }
  std::vector<Term> args{numeral(0), numeral(0)};
  std::vector<std::string> names{"_", "_"};
  for (std::size_t i = 0; const Id id : free) {
    args[i] = variable(id);
    names[i++] = name_of(id);
  }
  const std::string lambda = fmt::format("fun ({} : Nat) => ", fmt::join(names, " "));
  const std::string text = sort == Sort::integer
                               ? fmt::format("fun u v : Int => ({}{}) u.toNat v.toNat", lambda, shown.text)
                               : lambda + shown.text;
  const Symbol& made = symbol(sort, text, [&](Symbol& own) {
    own.arguments.assign(free.begin(), free.end());
    own.usual = usual;
    own.stands_for = meaning;
    if (rule) own.rule = at_arguments(own, rule(apply(own, sort, args[0], args[1])));
  });
  shown.term = with_meaning(apply(made, sort, args[0], args[1]), meaning);
  return shown;
}

std::string Translator::definitions() const {
  std::string text;
  for (const auto& [position, definition] : definitions_) text += definition.text;
  return text;
}

}  // namespace nimprove::lean
