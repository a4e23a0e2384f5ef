// Short ways to write the terms of premises, and the Lean text that a term unfolds to.
#pragma once

#include <map>

#include "verify/export/lean/term.hpp"

namespace nimprove::lean {

/// The two integers that a premise is about.
inline Term the_x() { return make(Kind::x); }
inline Term the_y() { return make(Kind::y); }
inline Term whole(const Number& n) {
  return n < 0 ? make(Kind::neg, {numeral(-n, Sort::integer)}) : numeral(n, Sort::integer);
}
/// A natural number as an integer, in one piece.
inline Term cast(const Term& natural) { return make(Kind::cast, {natural}); }

inline Term operator+(const Term& a, const Term& b) { return make(Kind::add, {a, b}); }
inline Term operator-(const Term& a, const Term& b) { return make(Kind::sub, {a, b}); }
inline Term operator*(const Term& a, const Term& b) { return make(Kind::mul, {a, b}); }
inline Term operator/(const Term& a, const Term& b) { return make(Kind::div, {a, b}); }
inline Term operator%(const Term& a, const Term& b) { return make(Kind::mod, {a, b}); }
inline Term operator-(const Term& a) { return make(Kind::neg, {a}); }

inline Term at_most(const Term& a, const Term& b) { return make(Kind::le, {a, b}); }
inline Term below(const Term& a, const Term& b) { return make(Kind::lt, {a, b}); }
inline Term equal(const Term& a, const Term& b) { return make(Kind::eq, {a, b}); }

inline Term operator&(const Term& a, const Term& b) { return make(Kind::conjunction, {a, b}); }
inline Term operator|(const Term& a, const Term& b) { return make(Kind::disjunction, {a, b}); }
inline Term deny(const Term& a) { return make(Kind::negation, {a}); }
inline Term implies(const Term& a, const Term& b) { return make(Kind::implication, {a, b}); }
inline Term equivalent(const Term& a, const Term& b) { return make(Kind::equivalence, {a, b}); }
/// If the integer is natural, then as the variable `id` it meets the formula.
inline Term whenever(Id id, const Term& integer, const Term& formula) {
  return bind(Kind::whenever, id, {integer, formula});
}
/// As `Chooses` unfolds.
inline Term chooses(const Term& value, const Term& test, const Term& yes, const Term& no) {
  return implies(test, equal(value, yes)) & implies(deny(test), equal(value, no));
}

struct Notation {
  std::string_view constructor;  ///< Of the checker's type `N`, `Z` or `F`.
  std::string_view sign = {};    ///< In Lean, if it stands between two operands.
};

/// Of the operations that the checker for arithmetic has.
inline const std::map<Kind, Notation> notations{
    {Kind::add, {"add", "+"}},
    {Kind::sub, {"sub", "-"}},
    {Kind::mul, {"mul", "*"}},
    {Kind::div, {"div", "/"}},
    {Kind::mod, {"mod", "%"}},
    {Kind::le, {"le", "≤"}},
    {Kind::lt, {"lt", "<"}},
    {Kind::eq, {"eq", "="}},
    {Kind::conjunction, {"and", "∧"}},
    {Kind::disjunction, {"or", "∨"}},
    {Kind::implication, {"imp", "→"}},
    {Kind::equivalence, {"iff", "↔"}},
    {Kind::x, {"x"}},
    {Kind::y, {"y"}},
    {Kind::number, {"num"}},
    {Kind::neg, {"neg"}},
    {Kind::cast, {"cast"}},
    {Kind::apply, {"app"}},
    {Kind::truth, {"true"}},
    {Kind::falsity, {"false"}},
    {Kind::negation, {"not"}},
    {Kind::given, {"given"}},
    {Kind::whenever, {"whenever"}},
};

/// In brackets or a single word. `names` replace those of free variables. A bound variable is named by its depth, so
/// equal terms have equal texts. Throws Unexportable.
std::string text_of(const Term& term, const std::map<Id, std::string>& names = {});
/// "[a, b]".
std::string text_of(const std::vector<Term>& terms);

}  // namespace nimprove::lean
