#include "verify/export/lean/term.hpp"

#include <fmt/ranges.h>

#include <fmt/format.h>
#include <algorithm>
#include <array>

namespace nimprove::lean {
namespace {

Term node(Node made) { return std::make_shared<const Node>(std::move(made)); }

}  // namespace

Term Bracket::at(const Term& index) const { return substitute(term, make(Kind::y), as_integer(index)); }

std::string convention_text(solver::Convention convention, std::string_view seed) {
  if (seed.empty()) return fmt::format(".{}", name_of(convention).keyword);
  return fmt::format("(.after (word [{}]))", fmt::join(seed.begin(), seed.end(), ","));
}

const Symbol& gcd_symbol() {
  static const Symbol symbol{
      .sort = Sort::integer,
      .text = "Gcd.of",
      .rule = Premise{make(Kind::le, {numeral(0), apply(symbol, Sort::integer, make(Kind::x), make(Kind::y))}),
                      "Gcd.nonnegative"}};
  return symbol;
}

bool is_binder(const Node& term) {
  constexpr std::array binders{Kind::given, Kind::whenever, Kind::forall,  Kind::exists,
                               Kind::count, Kind::sum,      Kind::density, Kind::copies};
  return std::ranges::count(binders, term.kind) > 0;
}

Term make(Kind kind, std::vector<Term> args) {
  if (std::ranges::count(args, Sort::rational, &Node::sort) > 0) {
    std::ranges::transform(args, args.begin(), as_rational);
    return node({kind, kind >= Kind::truth ? Sort::formula : Sort::rational, std::move(args)});
  }
  const bool is_integer = kind == Kind::x || kind == Kind::y || kind == Kind::sub || kind == Kind::neg ||
                          kind == Kind::cast || std::ranges::count(args, Sort::integer, &Node::sort) > 0;
  if (is_integer && kind != Kind::cast) std::ranges::transform(args, args.begin(), as_integer);
  return node({kind,
               kind >= Kind::truth ? Sort::formula
               : is_integer        ? Sort::integer
                                   : Sort::natural,
               std::move(args)});
}

Term numeral(const Number& value, Sort sort) { return node({.kind = Kind::number, .sort = sort, .value = value}); }

Term variable(Id id) { return node({.kind = Kind::variable, .sort = Sort::natural, .id = id}); }

Term bind(Kind kind, Id id, std::vector<Term> args) { return node({kind, Sort::formula, std::move(args), id}); }

Term apply(const Symbol& symbol, Sort sort, Term first, Term second) {
  if (sort == Sort::integer) {
    first = as_integer(first);
    second = as_integer(second);
  }
  return node({.kind = Kind::apply, .sort = sort, .args = {std::move(first), std::move(second)}, .symbol = &symbol});
}

Term at_variables(const Symbol& symbol, const std::vector<Id>& ids) {
  const auto argument = [&](std::size_t i) { return i < ids.size() ? variable(ids[i]) : numeral(0); };
  return apply(symbol, symbol.sort, argument(0), argument(1));
}

Term from(const lang::Expr& source, const Term& formula) {
  Node changed = *formula;
  if (changed.source == nullptr) changed.source = &source;
  if (changed.meaning) changed.meaning = from(source, changed.meaning);
  for (std::size_t i = 0; changed.kind == Kind::conjunction && i < 2; ++i)
    changed.args[i] = from(source, changed.args[i]);
  return node(std::move(changed));
}

Term foreign(Sort sort, std::string reason) {
  return node({.kind = Kind::foreign, .sort = sort, .text = std::move(reason)});
}

Term operation(Kind kind, Sort sort, std::vector<Term> args, Id id) { return node({kind, sort, std::move(args), id}); }

Term with_meaning(const Term& term, Term meaning) {
  Node changed = *term;
  changed.meaning = std::move(meaning);
  return node(std::move(changed));
}

Term only_for_words(Term meaning, std::string reason) {
  const Sort sort = meaning->sort;
  return with_meaning(foreign(sort, std::move(reason)), std::move(meaning));
}

Term as_rational(const Term& term) {
  if (term->sort == Sort::rational) return term;
  if (term->sort == Sort::natural && (term->kind == Kind::add || term->kind == Kind::mul))
    return make(term->kind, {as_rational(term->args[0]), as_rational(term->args[1])});
  return operation(Kind::cast, Sort::rational, {term->sort == Sort::natural ? make(Kind::cast, {term}) : term});
}

Term as_integer(const Term& term) {
  if (term->sort != Sort::natural) return term;
  switch (term->kind) {
    case Kind::number: return numeral(term->value, Sort::integer);
    case Kind::add:
    case Kind::mul:
    case Kind::div:
    case Kind::mod: return make(term->kind, {as_integer(term->args[0]), as_integer(term->args[1])});
    default: return make(Kind::cast, {term});
  }
}

Term unfolded(Kind connective, const std::vector<Term>& parts) {
  Term whole = make(connective == Kind::conjunction ? Kind::truth : Kind::falsity);
  for (auto part = parts.rbegin(); part != parts.rend(); ++part) whole = make(connective, {*part, whole});
  return whole;
}

Term substitute(const Term& term, const Term& old, const Term& value) {
  if (term->kind == old->kind && term->id == old->id) return value;
  Node changed = *term;
  const bool hides = is_binder(changed) && old->kind == Kind::variable && changed.id == old->id;
  for (std::size_t i = 0; i + (hides ? 1 : 0) < changed.args.size(); ++i)
    changed.args[i] = substitute(changed.args[i], old, value);
  if (changed.meaning) changed.meaning = substitute(changed.meaning, old, value);
  return changed.args == term->args && changed.meaning == term->meaning ? term : node(std::move(changed));
}

std::set<Id> free_variables(const Term& term) {
  if (term->kind == Kind::variable) return {term->id};
  if (term->kind == Kind::foreign && term->meaning) return free_variables(term->meaning);
  std::set<Id> found;
  for (auto arg = term->args.rbegin(); arg != term->args.rend(); ++arg) {
    found.merge(free_variables(*arg));
    if (arg == term->args.rbegin() && is_binder(*term)) found.erase(term->id);
  }
  return found;
}

bool has_index(const Term& term) {
  const Node& own = meaning_of(term);
  return own.kind == Kind::y || std::ranges::any_of(own.args, has_index);
}

Premise at_arguments(const Symbol& symbol, Premise fact, const Term& second, const std::string& second_text) {
  constexpr Id unused = ~Id{0};
  std::string names;
  for (std::size_t i = 2; i-- > 0;) {
    const Id id = i < symbol.arguments.size() ? symbol.arguments[i] : unused;
    fact.formula = bind(Kind::whenever, id, {i == 0 ? make(Kind::x) : second, fact.formula});
    names.insert(0, id == unused ? "_ " : fmt::format("v{} ", id));
  }
  return {fact.formula,
          fmt::format("fun x y _ _ => (fun ({}: Nat) => {}) x.toNat (Int.toNat {})", names, fact.proof, second_text)};
}

}  // namespace nimprove::lean
