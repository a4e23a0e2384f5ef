// The forms that have no operation of their own, such as mex(S), |A| and A + B. Each is built from others, so that
// every engine has it at once.
#pragma once

#include <optional>
#include <utility>

#include "verify/lang/tree.hpp"

namespace nimprove::lang {

/// The `text` of a test of membership that the user has not written, and that so says nothing about what is meant.
inline constexpr const char* unwritten = "unwritten";

/// Adds the nodes that one written form stands for. All of them point at that text.
class Derivation {
 public:
  using Args = std::vector<const Expr*>;
  using Body = std::function<const Expr*(const Expr* variable)>;

  Derivation(Tree& tree, const Span& span) : tree_(tree), span_(span) {}

  [[nodiscard]] const Expr* constant(const Number& value) const { return &tree_.literal(value, span_); }
  [[nodiscard]] const Expr* number(Op op, Args args) const {
    return &tree_.add(op, Type::number, span_, std::move(args));
  }
  [[nodiscard]] const Expr* formula(Op op, Args args) const {
    return &tree_.add(op, Type::formula, span_, std::move(args));
  }
  [[nodiscard]] const Expr* set(Op op, Args args) const { return &tree_.add(op, Type::set, span_, std::move(args)); }
  [[nodiscard]] const Expr* choice(const Expr* test, const Expr* yes, const Expr* no) const {
    return &tree_.add(Op::condition, yes->type, span_, {test, yes, no});
  }

  [[nodiscard]] const Expr* naturals() const { return set(Op::from, {constant(0)}); }
  [[nodiscard]] const Expr* has_parity(const Expr* n, int parity) const;
  [[nodiscard]] const Expr* congruent(const Expr* x, const Expr* y, const Expr* modulus) const;
  [[nodiscard]] const Expr* mex(const Expr* values) const;
  /// Undefined for an infinite set.
  [[nodiscard]] const Expr* size(const Expr* members) const;
  /// The binary numbers of the non-empty subsets of a set with so many members.
  [[nodiscard]] const Expr* binary_numbers(const Expr* members) const;
  [[nodiscard]] const Expr* scaled(const Expr* factor, const Expr* members) const;
  [[nodiscard]] const Expr* sumset(const Expr* left, const Expr* right) const;

  [[nodiscard]] const Expr* bind(Op op, Type type, const std::string& name, const Expr* domain, const Body& body) const;

 protected:
  Tree& tree_;
  Span span_;
};

/// Whether a number has a quotient, a decimal or an exponent that may be negative in it, which nothing rounds.
bool may_be_fraction(const Expr& e);

/// Whether a term is defined wherever its variables are, so that it may be asked for before any test.
bool is_polynomial(const Expr& e);

/// Whether the form of a number shows that it is not negative, given that its variables are not.
bool is_evidently_nonnegative(const Expr& e);

/// Whether the form of a set shows that it is infinite, unless it is empty: `ℕ \ {0}`, `primes`, `{s : odd(s)}`.
bool is_evidently_infinite(const Expr& set);
/// Whether a set is built with a `where`. Without one, a set that is evidently infinite is not empty.
bool has_test(const Expr& set);

/// A and B, if `set` is {y where exists s in B: y in A + s}, which is what A + B stands for.
std::optional<std::pair<const Expr*, const Expr*>> summands(const Expr& set);

}  // namespace nimprove::lang
