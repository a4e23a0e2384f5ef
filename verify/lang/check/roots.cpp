// Square roots, exactly. The engines know only rational numbers, so a root may stand only where the result is rational
// again: under floor or ceil, in a comparison, or as a bound. There the term is brought to the form p + q * sqrt(r),
// with p, q and r rational terms, and the root is squared away or becomes floor(sqrt(q^2 r)). So with φ = (1 + sqrt(5))
// / 2, floor(n φ) is floor(n/2 + floor(sqrt(5 n^2)) / 2).
#include <fmt/format.h>

#include <algorithm>

#include "verify/lang/check/forms.hpp"

namespace nimprove::lang {
namespace {

using Surd = Roots::Surd;

/// Until it is eliminated a root is the power 1/2, which no engine gives a value, with this as its text.
constexpr const char* root_mark = "sqrt";

InputError misplaced_root(const Span& span) {
  return {span, fmt::format("'{}' has a square root, and need not be rational", span.brief()),
          "put it in floor( ) or ceil( ), or compare it; inside those, use + - * / and fixed powers, and roots of one "
          "number"};
}

/// A number whose product with `e` is always an integer, if its form shows one. `budget` bounds the search.
std::optional<Number> common_denominator(const Expr& written, int& budget) {
  const Expr& e = meaning(written);
  if (--budget < 0) return std::nullopt;
  if (e.op == Op::literal) return e.value.denominator();
  if (e.is_any({Op::variable, Op::parameter, Op::floor, Op::ceil})) return 1;
  if (!e.is_any({Op::add, Op::multiply, Op::negate})) return std::nullopt;
  Number total = 1;
  for (const Expr* arg : e.args) {
    const auto part = common_denominator(*arg, budget);
    if (!part) return std::nullopt;
    total = e.op == Op::multiply ? total * *part : lcm(total, *part);
  }
  return total;
}

/// Arithmetic on p + q * sqrt(r). It folds literals, but drops no other term, since that may be undefined.
class SurdAlgebra {
 public:
  SurdAlgebra(Tree& tree, const Span& span) : make_(tree, span), span_(span) {}

  [[nodiscard]] Surd root_of(const Expr* radicand) const {
    if (!is_evidently_nonnegative(*radicand)) {
      radicand = make_.choice(make_.formula(Op::greater_equal, {radicand, make_.constant(0)}), radicand,
                              make_.number(Op::floor_sqrt, {radicand}));
    }
    return {nullptr, make_.constant(1), radicand};
  }
  [[nodiscard]] Surd negated(const Surd& a) const { return {minus(a.p), minus(a.q), a.r}; }
  [[nodiscard]] Surd sum(const Surd& a, const Surd& b) const {
    return {plus(a.p, b.p), plus(a.q, b.q), radicand(a, b)};
  }
  [[nodiscard]] Surd product(const Surd& a, const Surd& b) const {
    const Expr* r = radicand(a, b);
    return {plus(times(a.p, b.p), times(times(a.q, b.q), r)), plus(times(a.p, b.q), times(a.q, b.p)), r};
  }
  [[nodiscard]] Surd inverse(const Surd& a) const {
    if (a.q == nullptr) {
      const bool folds = is_literal(a.p) && a.p->value != 0;
      return {folds ? make_.constant(1 / a.p->value) : make_.number(Op::divide, {make_.constant(1), a.p})};
    }
    // The product with the conjugate must be 0 only where the number is.
    const bool is_irrational =
        is_literal(a.r) && a.r->value.is_integer() && power(floor_sqrt(a.r->value), 2) != a.r->value;
    if (a.p != nullptr && !is_irrational) throw misplaced_root(span_);
    const Expr* norm = plus(times(a.p, a.p), minus(times(times(a.q, a.q), a.r)));
    return product({a.p, minus(a.q), a.r}, inverse({norm}));
  }

  /// `a` in this relation to 0. As x * |x| increases, q * sqrt(r) and -p compare as q * |q| * r and -p * |p| do.
  [[nodiscard]] const Expr* compared(Op relation, const Surd& a) const {
    return make_.formula(
        relation, {times(signed_square(a.q), a.r), a.p == nullptr ? make_.constant(0) : signed_square(minus(a.p))});
  }

  [[nodiscard]] const Expr* floor(const Surd& a) const {
    if (a.p == nullptr) return floor_of_root(a.q, a.r);
    int budget = 1000;
    if (const auto d = common_denominator(*a.p, budget)) {  // This form is seen to rise with p and q.
      const Expr* rounded = floor_of_root(multiple(*d, a.q), a.r);
      return make_.number(Op::floor,
                          {make_.number(Op::divide, {plus(multiple(*d, a.p), rounded), make_.constant(*d)})});
    }
    const Expr* low = plus(make_.number(Op::floor, {a.p}), floor_of_root(a.q, a.r));
    const Expr* high = plus(low, make_.constant(1));
    return make_.choice(compared(Op::greater_equal, sum(a, {minus(high)})), high, low);
  }
  [[nodiscard]] const Expr* ceil(const Surd& a) const { return minus(floor(negated(a))); }

 private:
  static bool is_literal(const Expr* e) { return e->op == Op::literal; }

  [[nodiscard]] const Expr* plus(const Expr* a, const Expr* b) const {
    if (a == nullptr || b == nullptr) return a == nullptr ? b : a;
    return is_literal(a) && is_literal(b) ? make_.constant(a->value + b->value) : make_.number(Op::add, {a, b});
  }
  [[nodiscard]] const Expr* times(const Expr* a, const Expr* b) const {
    if (a == nullptr || b == nullptr) return nullptr;
    if (is_literal(a) && is_literal(b)) return make_.constant(a->value * b->value);
    if (a->is_literal(1)) return b;
    return b->is_literal(1) ? a : make_.number(Op::multiply, {a, b});
  }
  /// The factor goes into the literals where it can, so that no fraction has to be computed.
  [[nodiscard]] const Expr* multiple(const Number& factor, const Expr* a) const {
    if (a->op == Op::negate) return minus(multiple(factor, a->args[0]));
    if (a->op == Op::add && a->args.size() == 2)
      return plus(multiple(factor, a->args[0]), multiple(factor, a->args[1]));
    for (std::size_t i = 0; a->op == Op::multiply && a->args.size() == 2 && i < 2; ++i) {
      if (is_literal(a->args[i])) return times(make_.constant(factor * a->arg(i).value), a->args[1 - i]);
    }
    return times(make_.constant(factor), a);
  }
  [[nodiscard]] const Expr* minus(const Expr* a) const {
    if (a == nullptr) return nullptr;
    if (a->op == Op::negate) return a->args[0];
    return is_literal(a) ? make_.constant(-a->value) : make_.number(Op::negate, {a});
  }
  [[nodiscard]] const Expr* signed_square(const Expr* a) const {
    return times(a, is_literal(a)                  ? make_.constant(abs(a->value))
                    : is_evidently_nonnegative(*a) ? a
                                                   : make_.number(Op::abs, {a}));
  }

  [[nodiscard]] const Expr* radicand(const Surd& a, const Surd& b) const {
    if (a.q == nullptr || b.q == nullptr) return a.q == nullptr ? b.r : a.r;
    if (a.r != b.r && canonical_form({a.r, b.r}) != canonical_form({a.r, a.r})) throw misplaced_root(span_);
    return a.r;
  }

  /// floor(q * sqrt(r))
  [[nodiscard]] const Expr* floor_of_root(const Expr* q, const Expr* r) const {
    const Expr* square = times(times(q, q), r);
    const Expr* down = make_.number(Op::floor_sqrt, {square});
    if (is_evidently_nonnegative(*q)) return down;
    const Expr* up =
        make_.choice(make_.formula(Op::equal, {times(down, down), square}), down, plus(down, make_.constant(1)));
    return is_literal(q) ? minus(up) : make_.choice(make_.formula(Op::less, {q, make_.constant(0)}), minus(up), down);
  }

  Derivation make_;
  Span span_;
};

}  // namespace

const Expr& Roots::root(const Expr& radicand, const Span& span) {
  has_roots_ = true;
  const Expr* half = &tree_.literal(Number(1) / 2, span);
  return tree_.add({.op = Op::power, .span = span, .args = {&radicand, half}, .text = root_mark});
}

bool Roots::is_irrational(const Expr& e) { return has_roots_ && split(e).q != nullptr; }

const Expr& Roots::eliminated(const Expr& e) {
  if (is_irrational(e)) throw misplaced_root(e.span);
  return has_roots_ ? *split(e).p : e;
}

Surd Roots::split(const Expr& e) {
  if (const auto known = splits_.find(&e); known != splits_.end()) return known->second;
  try {
    return splits_.emplace(&e, compute_split(e)).first->second;
  } catch (const NumberTooLarge& error) {
    throw InputError(e.span, error.what());
  }
}

Surd Roots::compute_split(const Expr& e) {
  const SurdAlgebra algebra(tree_, e.span);
  if (e.op == Op::power && e.text == root_mark) return algebra.root_of(&eliminated(e.arg(0)));
  const bool has_root = std::ranges::any_of(e.args, [&](const Expr* arg) { return is_irrational(*arg); });
  if (has_root && is_comparison(e.op))
    return {algebra.compared(e.op, algebra.sum(split(e.arg(0)), algebra.negated(split(e.arg(1)))))};
  if (has_root && e.op != Op::interval && e.op != Op::from) return arithmetic(e);
  std::vector<const Expr*> args;
  for (const Expr* arg : e.args) {
    const Surd end = split(*arg);
    args.push_back(end.q == nullptr ? end.p : args.empty() ? algebra.ceil(end) : algebra.floor(end));
  }
  if (args != e.args && !e.arguments.empty()) return {args[0]};  // The call cannot be shown as it was written.
  return {&tree_.with_args(e, std::move(args))};
}

/// An operation on numbers of which one has a root.
Surd Roots::arithmetic(const Expr& e) {
  constexpr int highest_power = 16;
  const SurdAlgebra algebra(tree_, e.span);
  Surd total = split(e.arg(0));
  switch (e.op) {
    case Op::named: return total;
    case Op::negate: return algebra.negated(total);
    case Op::floor: return {algebra.floor(total)};
    case Op::ceil: return {algebra.ceil(total)};
    case Op::divide: return algebra.product(total, algebra.inverse(split(e.arg(1))));
    case Op::add:
    case Op::multiply:
      for (std::size_t i = 1; i < e.args.size(); ++i)
        total = e.op == Op::add ? algebra.sum(total, split(e.arg(i))) : algebra.product(total, split(e.arg(i)));
      return total;
    case Op::power: {
      const Expr& exponent = meaning(e.arg(1));
      if (exponent.op != Op::literal || !exponent.value.is_integer() || exponent.value < 1 ||
          exponent.value > highest_power)
        break;
      for (int i = 1; i < exponent.value; ++i) total = algebra.product(total, split(e.arg(0)));
      return total;
    }
    default: break;
  }
  throw misplaced_root((*std::ranges::find_if(e.args, [&](const Expr* arg) { return is_irrational(*arg); }))->span);
}

}  // namespace nimprove::lang
