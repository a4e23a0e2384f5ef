// The logic in which proofs by induction are written: integers, a few functions such as nim-values, and quantifiers.
//
// `forall x: x in P implies x + a not in P` becomes `forall x: g(x) = 0 implies not g(x + a) = 0`. Sets and fractions
// are gone. Every variable, constant and function value is a natural number. Equal terms are one node.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "verify/base/number.hpp"

namespace nimprove::induction {

enum class Kind {
  // Numbers.
  number,
  constant,  ///< A parameter, or a witness.
  variable,
  add,
  subtract,
  multiply,
  quotient,  ///< Rounded down. This and the remainder mean something only if the divisor is positive.
  remainder,
  gcd,
  choice,  ///< (test, then, else)
  least,   ///< (formula): the least value of the bound variable at which it holds, if there is one.
  apply,
  // Formulas.
  truth,
  falsity,
  equal,
  at_most,
  below,
  holds,  ///< The symbol is a set, and has this member.
  negation,
  both,
  either,
  implies,
  iff,
  forall,
  exists,
};

/// A function or a set of which a proof knows only what its steps say.
struct Symbol {
  enum class Kind {
    game,
    set_parameter,
    primes,
    moser_de_bruijn,
    power,
    fibonacci,
    factorial,
    bit_xor,
    // Only automata read these.
    floor_sqrt,
    bits,  ///< (member, number), and so for the next.
    zeckendorf,
    declared,  ///< A relation that an export has declared under this name.
  };
  Kind kind;
  std::string name;
  Number base = 0;  ///< Of a power.
};

struct Node;
class Pool;

/// Terms are ordered by age, so that no search depends on addresses.
class Term {
 public:
  Term() = default;
  explicit Term(const Node& node) : node_(&node) {}
  const Node* operator->() const { return node_; }
  [[nodiscard]] Term operator[](std::size_t i) const;
  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] bool is(bool truth) const;
  [[nodiscard]] bool is(const Number& number) const;
  [[nodiscard]] bool is(int number) const { return is(Number(number)); }
  friend bool operator==(Term a, Term b) = default;
  friend bool operator<(Term a, Term b);

 private:
  const Node* node_ = nullptr;
};
using Terms = std::vector<Term>;

struct Node {
  Kind kind = Kind::number;
  Terms args = {};
  Terms bound = {};  ///< The variables of a quantifier, or the one of `least`.
  const Symbol* symbol = nullptr;
  Number value = 0;  ///< Of a number. It also tells variables or constants of one name apart.
  std::string name = {};

  // Filled in by the pool.
  Pool* pool = nullptr;
  std::uint32_t id = 0;
  Terms free = {};       ///< In increasing order.
  bool is_plain = true;  ///< It has no symbol, no quantifier and no `least`.
  std::size_t size = 1;  ///< Written out.
  std::size_t height = 1;

  [[nodiscard]] bool is_formula() const { return kind >= Kind::truth; }
  [[nodiscard]] bool is_quantifier() const { return kind == Kind::forall || kind == Kind::exists; }
  [[nodiscard]] bool is_ground() const { return free.empty(); }
};

inline Term Term::operator[](std::size_t i) const { return node_->args[i]; }
inline bool Term::is(bool truth) const { return node_->kind == (truth ? Kind::truth : Kind::falsity); }
inline bool Term::is(const Number& number) const { return node_->kind == Kind::number && node_->value == number; }
inline bool operator<(Term a, Term b) { return a->id < b->id; }

/// Owns the nodes. Its members throw arithmetic::TooComplex if a term grows too large.
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Simplifies nothing.
  Term make(const Node& node);
  Term number(const Number& value) { return make({.value = value}); }
  Term truth(bool value) { return make({value ? Kind::truth : Kind::falsity}); }
  /// Variables that are in scope together must differ in their names or their levels.
  Term variable(const std::string& name, std::size_t level) {
    return make({Kind::variable, {}, {}, nullptr, level, name});
  }
  /// A new one, which gets primes if its name is taken.
  Term constant(std::string name);
  Term apply(const Symbol& symbol, Terms args);

 private:
  using Key = std::tuple<Kind, Terms, Terms, const Symbol*, Number, std::string>;
  std::deque<Node> nodes_;
  std::map<Key, Term> known_;
  std::map<std::string, unsigned> constants_;
};

/// As they stand. A proof step uses these, so that Lean sees the same formula in it.
inline Term exactly(Kind kind, Terms args) { return args[0]->pool->make({kind, args}); }
inline Term exactly(Kind kind, Terms variables, Term body) {
  return variables.empty() ? body : body->pool->make({kind, {body}, std::move(variables)});
}
/// The values have no variables. Nothing is simplified.
Term substituted(Term term, std::span<const Term> variables, std::span<const Term> values);
/// Calls `visitor` once on each node at or below `term`, parents first, and goes below those for which it returns true.
void visit(Term term, const std::function<bool(Term)>& visitor);

// These fold what is evident.
Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator/(Term a, Term b);
Term operator%(Term a, Term b);
inline Term operator+(Term a, const Number& b) { return a + a->pool->number(b); }
inline Term operator-(Term a, const Number& b) { return a - a->pool->number(b); }
inline Term operator*(const Number& a, Term b) { return b->pool->number(a) * b; }
inline Term operator/(Term a, const Number& b) { return a / a->pool->number(b); }
inline Term operator%(Term a, const Number& b) { return a % a->pool->number(b); }
inline Term operator-(Term a) { return a->pool->number(0) - a; }
Term choice(Term test, Term yes, Term no);

Term equal(Term a, Term b);
Term at_most(Term a, Term b);
Term below(Term a, Term b);
inline Term equal(Term a, const Number& b) { return equal(a, a->pool->number(b)); }
inline Term at_least(Term a, const Number& b) { return at_most(a->pool->number(b), a); }
Term operator~(Term formula);
Term operator&(Term a, Term b);
Term operator|(Term a, Term b);
Term implies(Term a, Term b);
Term iff(Term a, Term b);
/// `forall` or `exists`. Idle variables are dropped, and one of the same kind just inside is joined to it.
Term quantified(Kind kind, Terms variables, Term body);

/// As a theorem file would have it.
std::string text_of(Term term);

}  // namespace nimprove::induction
