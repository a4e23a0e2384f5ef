#include "verify/export/lean/term.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "verify/export/lean/notation.hpp"

namespace nimprove::lean {
namespace {

using Names = std::map<Id, std::string>;

std::string application(const Node& term, const Names& names) {
  const Symbol& symbol = *term.symbol;
  const std::string first = text_of(term.args[0], names);
  const std::string second = text_of(term.args[1], names);
  if (symbol.sort == Sort::integer) return fmt::format("(({} : Int → Int → Int) {} {})", symbol.text, first, second);
  if (term.sort != Sort::integer) return fmt::format("(({}) {} {})", symbol.text, first, second);
  if (symbol.sort == Sort::formula) throw Unexportable("a formula in it is used as a number");
  return fmt::format("(Nat.cast (({}) (Int.toNat {}) (Int.toNat {})) : Int)", symbol.text, first, second);
}

std::string binding(const Node& term, const Names& names) {
  Names inner = names;
  std::string& name = inner[term.id];
  name = fmt::format("b{}", names.size());
  // A variable that is bound again does not add to the depth.
  if (inner.size() == names.size()) name = names.at(term.id) + "'";
  const std::string body = text_of(term.args.back(), inner);
  if (term.kind == Kind::forall || term.kind == Kind::exists)
    return fmt::format("({} {} : Nat, {})", term.kind == Kind::forall ? "∀" : "∃", name, body);
  return fmt::format("(0 ≤ {0} {1} (fun {2} : Nat => {3}) (Int.toNat {0}))", text_of(term.args[0], names),
                     term.kind == Kind::given ? "∧" : "→", name, body);
}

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
  Sort sort = kind == Kind::x || kind == Kind::y || kind == Kind::sub || kind == Kind::neg || kind == Kind::cast
                  ? Sort::integer
                  : Sort::natural;
  for (const Term& arg : args) sort = arg->sort <= Sort::rational ? std::max(sort, arg->sort) : sort;
  for (Term& arg : args) arg = kind == Kind::cast && sort == Sort::integer ? arg : as_sort(arg, sort);
  return make({kind, kind >= Kind::truth ? Sort::formula : sort, std::move(args)});
}

Term apply(const Symbol& symbol, Sort sort, const Term& first, const Term& second) {
  return make(
      {.kind = Kind::apply, .sort = sort, .args = {as_sort(first, sort), as_sort(second, sort)}, .symbol = &symbol});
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
  return make(std::move(changed));
}

Term with_meaning(const Term& term, Term meaning) {
  Node changed = *term;
  changed.meaning = std::move(meaning);
  return make(std::move(changed));
}

Term as_rational(const Term& term) {
  if (term->sort == Sort::rational) return term;
  if (term->sort == Sort::natural && (term->kind == Kind::add || term->kind == Kind::mul))
    return make(term->kind, {as_rational(term->args[0]), as_rational(term->args[1])});
  return operation(Kind::cast, Sort::rational, {term->sort == Sort::natural ? make(Kind::cast, {term}) : term});
}

Term as_integer(const Term& term) {
  if (term->sort != Sort::natural) return term;
  const Kind kind = term->kind;
  if (kind == Kind::number) return numeral(term->value, Sort::integer);
  const bool at_leaves = kind == Kind::add || kind == Kind::mul || kind == Kind::div || kind == Kind::mod;
  return at_leaves ? make(kind, {as_integer(term->args[0]), as_integer(term->args[1])}) : cast(term);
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
  return changed.args == term->args && changed.meaning == term->meaning ? term : make(std::move(changed));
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

std::string text_of(const Term& term, const Names& names) {
  const std::string_view sign = notations.contains(term->kind) ? notations.at(term->kind).sign : "";
  const auto part = [&](std::size_t i) { return text_of(term->args[i], names); };
  if (!sign.empty()) return fmt::format("({} {} {})", part(0), sign, part(1));
  switch (term->kind) {
    case Kind::variable: return names.contains(term->id) ? names.at(term->id) : fmt::format("v{}", term->id);
    case Kind::number: return fmt::format("({} : {})", term->value.str(), term->sort == Sort::natural ? "Nat" : "Int");
    case Kind::neg: return "(-" + part(0) + ")";
    case Kind::cast: return "(Nat.cast " + part(0) + " : Int)";
    case Kind::group: return part(0);
    case Kind::apply: return application(*term, names);
    case Kind::truth: return "True";
    case Kind::falsity: return "False";
    case Kind::negation: return "(¬ " + part(0) + ")";
    case Kind::given:
    case Kind::whenever:
    case Kind::forall:
    case Kind::exists: return binding(*term, names);
    case Kind::foreign:
      if (term->meaning && term->meaning->kind == Kind::exists) return text_of(term->meaning, names);
      throw Unexportable(term->text);
    default: throw Unexportable("it has a statement about a whole sequence inside another statement");
  }
}

std::string text_of(const std::vector<Term>& terms) {
  std::string text;
  for (const Term& term : terms) text += (text.empty() ? "" : ", ") + text_of(term);
  return "[" + text + "]";
}

}  // namespace nimprove::lean
