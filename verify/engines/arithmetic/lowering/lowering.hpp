// Turns expressions into the polynomials and formulas of a context's problem, and records where they are defined.
// What is not plain arithmetic is passed on to a rule in ../rules/, which in turn lowers the parts that it needs.
#pragma once

#include "verify/engines/arithmetic/context.hpp"

namespace nimprove::arithmetic {

// terms.cpp
Fraction term(Context& c, const Expr& e);
Poly integer(Context& c, const Fraction& value);
inline Poly integer(Context& c, const Expr& e) { return integer(c, term(c, e)); }
inline Poly floor(Context& c, const Fraction& value) { return c.problem.divide(value.top, value.bottom).quotient; }
inline Poly ceil(Context& c, const Fraction& value) { return -floor(c, {-value.top, value.bottom}); }
Formula in_order(Context& c, const Fraction& low, const Fraction& high);

/// The term of a set's rule or of a sum at this index. It is evaluated only where `guard` holds.
inline Poly term_at(Context& c, const Expr& binder, const Poly& index, const Formula& guard) {
  return c.guarded(guard, [&] { return c.with(binder, index, [&] { return integer(c, binder.arg(1)); }); });
}

// formulas.cpp
Formula formula(Context& c, const Expr& e);
/// What a quantifier or a formula about every heap says of one natural number; for `exists`, that it is no witness.
Formula instance(Context& c, const Expr& e, const Poly& at);
/// One past the last value stands for "no other value occurs".
Formula in_class(Context& c, const Expr& classes, std::size_t value, const Poly& heap);

Formula member(Context& c, const Expr& set, const Poly& x);
/// That `index` is in the domain of {w(n) for n ...}, and w(index) = x.
Formula is_value_at(Context& c, const Expr& image, const Poly& index, const Poly& x);
/// A list that holds every member of a finite set; with `exact`, nothing else but negative numbers.
std::optional<std::vector<Poly>> candidates(Context& c, const Expr& set, bool exact = false);

// words.cpp
/// Exclusive cases, each with the nim-value that a word has in it.
using Letter = std::map<Poly, Formula>;
/// Empty for an infinite word. This also records the conditions under which the word is defined.
std::optional<Poly> length(Context& c, const Expr& word);
/// For a position within the word.
Letter letter(Context& c, const Expr& word, const Poly& position);

/// The result of `work`, which lowers `e` at these values. It is done only the first time, but its conditions are
/// required each time.
template <class Work>
auto lower_once(Context& c, const Expr& e, std::vector<Poly> values, const Work& work) {
  using Key = std::pair<const Expr*, std::vector<Poly>>;
  auto& results = c.state<std::map<Key, Partial<decltype(work())>>>();
  const Key key(&e, std::move(values));
  auto known = results.find(key);
  if (known == results.end()) known = results.emplace(key, c.collect(work)).first;
  c.require(known->second.defined);
  return known->second.value;
}

}  // namespace nimprove::arithmetic
