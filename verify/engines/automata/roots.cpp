// Compiles what is left of square roots. The checker of the language has turned ⌊n √5⌋ into `floor_sqrt(5 n n)`, and
// `x < n √5` into a comparison of squares. Completing the squares finds the linear forms again.
#include "verify/engines/automata/compiler.hpp"

namespace nimprove::automata {
namespace {

/// `factor * base^2`, where the base has integer coefficients.
struct Square {
  Number factor;
  Form base;
};

/// The form as a sum of at most two squares.
std::vector<Square> squares_in(Term term, Form form) {
  std::vector<Square> squares;
  while (!form.is_zero()) {
    Form base = 1;
    Number factor = form.coefficient({});
    if (!form.constant()) {
      const auto is_square = [](const auto& each) { return each.first.size() == 2 && each.first[0] == each.first[1]; };
      const auto found = std::ranges::find_if(form.terms(), is_square);
      if (form.degree() > 2 || found == form.terms().end()) break;
      factor = found->second;
      base = (form.cofactor(found->first[0]) + Form::term({found->first[0]}, factor)) * (1 / (2 * factor));
    }
    Number scale = 1;
    for (const auto& [monomial, coefficient] : base.terms()) scale = lcm(scale, coefficient.denominator());
    form = form - base * base * factor;
    squares.push_back({factor / (scale * scale), base * scale});
  }
  if (!form.is_zero() || squares.size() > 2) throw Declined(term, "is not linear");
  return squares;
}

}  // namespace

std::optional<Number> rational_root(const Number& square) {
  const Number root = floor_sqrt(abs(square.numerator())) / floor_sqrt(square.denominator());
  return root * root == square ? std::optional(root) : std::nullopt;
}

/// The value of each case is the size of the form.
Compiler::Cases Compiler::by_sign(Term term, const Case& in, const Form& form) {
  Cases all;
  const Automaton is_natural = compared(term, -form, Sign::at_most_zero);
  add_if(is_natural, {form, in.conditions, in.hidden}, all);
  add_if(algebra.negation(is_natural), {-form, in.conditions, in.hidden}, all);
  return all;
}

/// ⌊n √r⌋. If √r is p/q times √(a² + 4), which is 2θ - a, then that is ⌊(⌊2pn θ⌋ - apn) / q⌋.
Form Compiler::floor_of_multiple(Term term, Case& in, const Form& natural, const Number& radicand) {
  if (natural.constant()) return floor_sqrt(*natural.constant() * *natural.constant() * radicand);
  const Numeration& system = algebra.numeration();
  std::optional<Number> ratio = rational_root(radicand);
  Form top = natural * ratio.value_or(0).numerator();
  if (!ratio) {
    ratio = rational_root(radicand / (system.a * system.a + 4));
    if (!ratio || !system.is_ostrowski)
      throw Declined(term, "has a square root with no automaton in the numeration '" + system.name() + "'");
    const Track multiple = track_for(term, in, natural * (2 * ratio->numerator()));
    const Track product = hidden_track(in);
    in.conditions.push_back(atoms.beatty(multiple, product));
    top = Form::variable(product) - natural * (system.a * ratio->numerator());
  }
  return (top - remainder(term, in, top, ratio->denominator())) * (1 / ratio->denominator());
}

void Compiler::add_roots(Term term, const Case& in, const Form& radicand, Cases& all) {
  const std::vector<Square> squares = squares_in(term, radicand);
  if (squares.size() == 2 || (squares.size() == 1 && squares[0].factor < 0)) throw Declined(term, "is not linear");
  const Square square = squares.empty() ? Square{0, 0} : squares[0];
  for (Case& one : by_sign(term, in, square.base)) {
    one.value = floor_of_multiple(term, one, Form(one.value), square.factor);
    all.push_back(std::move(one));
  }
}

Automaton Compiler::compared_quadratic(Term term, const Form& form, Sign sign) {
  std::vector<Square> squares = squares_in(term, form);
  std::ranges::sort(squares, std::greater(), &Square::factor);
  const Square& first = squares.front();
  const Square& last = squares.back();
  if (first.factor < 0 && sign == Sign::at_most_zero) return algebra.everything();
  const Automaton first_is_zero = atoms.linear(first.base, Sign::zero);
  const Number radicand = -first.factor / last.factor;
  const std::optional<Number> slope = radicand > 0 ? rational_root(radicand) : std::nullopt;
  if (radicand < 0 || (sign == Sign::zero && !slope))
    return algebra.both(first_is_zero, atoms.linear(last.base, Sign::zero));
  // What is left compares |first| √radicand with |last|. If that is irrational, it is less exactly if its floor is.
  Automaton some = slope ? algebra.nothing() : first_is_zero;
  for (const Case& left : by_sign(term, {}, first.base)) {
    for (Case& both : by_sign(term, left, last.base)) {
      const Form scaled = slope ? left.value * *slope : floor_of_multiple(term, both, left.value, radicand) + 1;
      both.conditions.push_back(atoms.linear(scaled - both.value, sign));
      some = algebra.either(some, algebra.exists(both.hidden, std::move(both.conditions)));
    }
  }
  return some;
}

}  // namespace nimprove::automata
