// A linear form needs no adder. After the digits w, the machine has the form's value at w and at w0, without its
// constant. If the next digits give the form the value e, then (s, t) becomes (t + e, a t + b s + U(1) e).
#include "verify/engines/automata/atoms.hpp"

#include <numeric>

#include "solver/invariant.hpp"

namespace nimprove::automata {
namespace {

using Memory = Algebra::Memory;
using Digits = std::span<const unsigned>;
using Next = std::optional<Memory>;

/// Tracks that no caller has.
constexpr Track spare = UINT32_MAX - 2;

std::int64_t small(const Number& coefficient) {
  constexpr int largest = 1 << 20;
  if (abs(coefficient) > largest) throw solver::LimitReached("a factor or a divisor is too large for an automaton");
  return coefficient.small();
}

Number common_denominator(const Form& form) {
  NIMPROVE_ASSERT(form.degree() <= 1, "the form is linear");
  Number multiple = 1;
  for (const auto& [monomial, coefficient] : form.terms()) multiple = lcm(multiple, coefficient.denominator());
  return multiple;
}

/// The variable part of a form with integer coefficients.
struct Sum {
  explicit Sum(const Form& form) {
    for (const auto& [monomial, coefficient] : form.terms()) {
      if (monomial.empty()) continue;
      tracks.push_back(monomial[0]);
      factors.push_back(small(coefficient));
    }
  }
  [[nodiscard]] Memory after(const Numeration& system, const Memory& now, Digits digits) const {
    const std::int64_t e = std::inner_product(factors.begin(), factors.end(), digits.begin(), std::int64_t{0});
    return {now[1] + e, system.a * now[1] + (system.is_ostrowski ? now[0] : 0) + system.second_weight() * e};
  }

  Tracks tracks;
  std::vector<std::int64_t> factors;
};

}  // namespace

/// If |e| <= E and M >= U(1) E, then s >= M and t >= M + E stay true once they are. So all those states are one, and so
/// are their mirror images. Finitely many are left, since the other root of the recurrence is below 1 in size.
Automaton Atoms::small_linear(const Form& form, Sign sign) const {
  const Numeration& system = algebra_.numeration();
  const Sum sum(form);
  const std::int64_t constant = small(form.coefficient({}));
  std::int64_t widest = 0;
  for (const std::int64_t factor : sum.factors) widest += std::abs(factor) * (system.digits() - 1);
  const std::int64_t far = std::max(std::abs(constant) + 1, system.second_weight() * widest);
  const auto machine = [&](const Memory& now, Digits digits) -> Next {
    const Memory next = sum.after(system, now, digits);
    if (next[0] >= far && next[1] >= far + widest) return std::nullopt;
    return next[0] <= -far && next[1] <= -far - widest ? Memory{-far, -far - widest} : next;
  };
  return algebra_.from_machine(sum.tracks, machine, [&](const Memory& now) {
    return sign == Sign::zero ? now[0] + constant == 0 : now[0] + constant <= 0;
  });
}

/// A large constant goes on a track of its own.
Automaton Atoms::linear(const Form& form, Sign sign) {
  constexpr int largest_constant = 64;
  if (const std::optional<Number> value = form.constant())
    return (sign == Sign::zero ? *value == 0 : *value <= 0) ? algebra_.everything() : algebra_.nothing();
  Form whole = form * common_denominator(form);
  const Number offset = whole.coefficient({});
  const Number divisor = (whole - offset).common_factor().terms().begin()->second;
  if (sign == Sign::zero && mod(offset, divisor) != 0) return algebra_.nothing();
  const Number constant = ceil(offset / divisor);
  const Sum sum((whole - offset) * (1 / divisor));
  whole = 0;
  for (Track i = 0; i < sum.tracks.size(); ++i) whole += Form::term({i}, sum.factors[i]);
  auto known = known_.find({whole + constant, sign});
  if (known == known_.end()) {
    Automaton made = abs(constant) <= largest_constant
                         ? small_linear(whole + constant, sign)
                         : algebra_.exists({spare}, {small_linear(whole + Form::term({spare}, constant.sign()), sign),
                                                     this->constant(spare, abs(constant))});
    known = known_.emplace(std::pair(whole + constant, sign), std::move(made)).first;
  }
  Automaton made = known->second;
  made.tracks = sum.tracks;
  return made;
}

Automaton Atoms::integral(const Form& form) const {
  const std::int64_t modulus = small(common_denominator(form));
  Form reduced;
  for (const auto& [monomial, coefficient] : form.terms())
    reduced += Form::term(monomial, mod(coefficient * modulus, modulus));
  const Sum sum(reduced);
  const std::int64_t constant = reduced.coefficient({}).small();
  const auto machine = [&](const Memory& now, Digits digits) -> Next {
    const Memory next = sum.after(algebra_.numeration(), now, digits);
    return Memory{next[0] % modulus, next[1] % modulus};
  };
  return algebra_.from_machine(sum.tracks, machine,
                               [&](const Memory& now) { return (now[0] + constant) % modulus == 0; });
}

Automaton Atoms::constant(Track track, const Number& value) const {
  NIMPROVE_ASSERT(value.is_integer() && value >= 0, "a track has a natural number");
  const std::vector<unsigned> word = algebra_.numeration().digits_of(value);
  const auto machine = [&](const Memory& now, Digits digits) -> Next {
    if (now[0] == 0 && digits[0] == 0) return now;
    const bool goes_on = now[0] < std::ssize(word) && word[static_cast<std::size_t>(now[0])] == digits[0];
    return goes_on ? Next({now[0] + 1, 0}) : std::nullopt;
  };
  return algebra_.from_machine({track}, machine, [&](const Memory& now) { return now[0] == std::ssize(word); });
}

Automaton Atoms::weight(Track track, std::int64_t modulus, std::int64_t residue) const {
  const auto machine = [&](const Memory& now, Digits digits) -> Next {
    if (now[0] == 0) return digits[0] <= 1 ? Next({digits[0], 0}) : std::nullopt;
    return digits[0] == 0 ? Next({1, (now[1] + 1) % modulus}) : std::nullopt;
  };
  return algebra_.from_machine({track}, machine, [&](const Memory& now) { return now == Memory{1, residue}; });
}

Automaton Atoms::has_digit(Track number, Track weight) const {
  const auto machine = [](const Memory& now, Digits digits) -> Next {
    if (digits[1] == 0) return now;
    return now[0] == 0 && digits[1] == 1 && digits[0] != 0 ? Next({1, 0}) : std::nullopt;
  };
  return algebra_.from_machine({number, weight}, machine, [](const Memory& now) { return now[0] == 1; });
}

Automaton Atoms::shifted(Track number, Track longer) const {
  const auto machine = [](const Memory& now, Digits digits) {
    return digits[0] == now[0] ? Next({digits[1], 0}) : std::nullopt;
  };
  return algebra_.from_machine({number, longer}, machine, [](const Memory& now) { return now[0] == 0; });
}

/// For n >= 1, ⌊n θ⌋ is n - 1 with its digits shifted, plus a. That is the one lemma that is taken on trust.
Automaton Atoms::beatty(Track number, Track product) {
  NIMPROVE_ASSERT(algebra_.numeration().is_ostrowski, "θ is irrational");
  const Form n = Form::variable(number);
  const Form floor = Form::variable(product);
  const Automaton positive = algebra_.exists(
      {spare, spare + 1}, {linear(n - 1 - Form::variable(spare), Sign::zero), shifted(spare, spare + 1),
                           linear(Form::variable(spare + 1) + Number(algebra_.numeration().a) - floor, Sign::zero)});
  return algebra_.either(positive, linear(n + floor, Sign::zero));
}

Automaton Atoms::nim_sum(Track left, Track right, Track sum) const {
  NIMPROVE_ASSERT(algebra_.numeration() == Numeration::base(2), "a nim-sum is about bits");
  const auto machine = [](const Memory& now, Digits digits) {
    return (digits[0] ^ digits[1]) == digits[2] ? Next(now) : std::nullopt;
  };
  return algebra_.from_machine({left, right, sum}, machine, [](const Memory&) { return true; });
}

Automaton Atoms::moser_de_bruijn(Track track) const {
  NIMPROVE_ASSERT(algebra_.numeration() == Numeration::base(2), "its members are sums of powers of 4");
  const Automaton has_odd_place = algebra_.exists({spare}, {has_digit(track, spare), weight(spare, 2, 1)});
  return algebra_.without(algebra_.negation(constant(track, 0)), has_odd_place);
}

}  // namespace nimprove::automata
