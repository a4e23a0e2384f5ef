#include "verify/engines/induction/laws.hpp"

#include <algorithm>
#include <array>

namespace nimprove::induction {
namespace {

bool is_prime(const Number& n) {
  for (Number divisor = 2; divisor * divisor <= n; divisor += 1) {
    if (mod(n, divisor) == 0) return false;
  }
  return n >= 2;
}

bool has_small_digits_in_base_4(Number n) {
  while (mod(n, 4) <= 1 && n > 0) n = floor_div(n, 4);
  return n == 0;
}

Term bounds_of(Term subject) {
  const Term n = subject[0];
  switch (subject->symbol->kind) {
    case Symbol::Kind::primes: return implies(subject, at_least(n, 2));
    case Symbol::Kind::moser_de_bruijn: return implies(subject, at_least(n, 1));
    case Symbol::Kind::power: return implies(at_least(n, 0), below(n, subject));
    case Symbol::Kind::factorial: return implies(at_least(n, 0), at_least(subject, 1) & at_most(n, subject));
    case Symbol::Kind::fibonacci: return implies(at_least(n, 1), at_least(subject, 1) & at_most(n - 1, subject));
    case Symbol::Kind::bit_xor: {
      const Term m = subject[1];
      return implies(at_least(n, 0) & at_least(m, 0),
                     at_most(subject, n + m) & at_most(n - m, subject) & at_most(m - n, subject) &
                         iff(equal(subject, 0), equal(n, m)) & equal(subject % 2, (n + m) % 2));
    }
    default: break;
  }
  return subject->pool->truth(true);
}

/// The remainder of a term of the sequence, with one more number, gives that of the next. So they repeat.
Term residues_of_sequence(Term subject, const Number& modulus) {
  constexpr std::size_t longest_table = 200;
  const Symbol& symbol = *subject->symbol;
  using State = std::array<Number, 2>;
  const auto next = [&](const State& now) -> State {
    if (symbol.kind == Symbol::Kind::power) return {mod(now[0] * symbol.base, modulus), now[1]};
    if (symbol.kind == Symbol::Kind::fibonacci) return {now[1], mod(now[0] + now[1], modulus)};
    return now[0] == 0 ? now : State{mod(now[0] * now[1], modulus), now[1] + 1};
  };
  std::vector<State> states;
  State state{symbol.kind == Symbol::Kind::fibonacci ? 0 : 1, 1};
  for (; std::ranges::count(states, state) == 0; state = next(state)) {
    if (states.size() == longest_table) return subject->pool->truth(true);
    states.push_back(state);
  }
  const Number start = std::ranges::find(states, state) - states.begin();
  const Number period = states.size() - start;
  const Term n = subject[0];
  Term all = subject->pool->truth(true);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Term is_here = i < start ? equal(n, i) : at_least(n, start) & equal(n % period, mod(i, period));
    all = all & implies(is_here, equal(subject % modulus, states[i][0]));
  }
  return all;
}

Term residues_of(Term subject, const Number& modulus) {
  const Term n = subject[0];
  switch (subject->symbol->kind) {
    case Symbol::Kind::primes: return implies(subject & equal(n % modulus, 0), equal(n, modulus));
    case Symbol::Kind::moser_de_bruijn: {
      Term all = subject->pool->truth(true);
      for (Number place = 1; place < modulus; place *= 4) all = all & below(n / place % 4, subject->pool->number(2));
      return implies(subject, all);
    }
    case Symbol::Kind::power:
    case Symbol::Kind::fibonacci:
    case Symbol::Kind::factorial: return residues_of_sequence(subject, modulus);
    default: break;
  }
  return subject->pool->truth(true);
}

}  // namespace

std::optional<Number> known_value(const Symbol& symbol, std::span<const Number> arguments) {
  constexpr int largest_index = 1000;
  constexpr int largest_member = 1'000'000'000;
  if (std::ranges::any_of(arguments, [](const Number& each) { return each < 0 || each > largest_member; }))
    return std::nullopt;
  const Number& n = arguments[0];
  switch (symbol.kind) {
    case Symbol::Kind::primes: return is_prime(n) ? 1 : 0;
    case Symbol::Kind::moser_de_bruijn: return n > 0 && has_small_digits_in_base_4(n) ? 1 : 0;
    case Symbol::Kind::bit_xor: return bit_xor(n, arguments[1]);
    case Symbol::Kind::power: return n <= largest_index ? std::optional(power(symbol.base, n)) : std::nullopt;
    case Symbol::Kind::fibonacci: return n <= largest_index ? std::optional(fibonacci(n)) : std::nullopt;
    case Symbol::Kind::factorial: return n <= largest_index ? std::optional(factorial(n)) : std::nullopt;
    default: break;
  }
  return std::nullopt;
}

Term formula_of(const Law& law) {
  const auto& [kind, subject, modulus] = law;
  Pool& pool = *subject->pool;
  const bool has_modulus = modulus.is_integer() && modulus >= 2;
  if (kind == Law::Kind::division && has_modulus) return exactly(Kind::at_most, {pool.number(0), subject % modulus});
  if (subject->symbol == nullptr) return pool.truth(true);
  if (kind == Law::Kind::bounds) return bounds_of(subject);
  if (kind == Law::Kind::residues && has_modulus) return residues_of(subject, modulus);
  std::vector<Number> arguments;
  for (const Term argument : subject->args) arguments.push_back(argument->kind == Kind::number ? argument->value : -1);
  const std::optional<Number> value =
      kind == Law::Kind::value ? known_value(*subject->symbol, arguments) : std::nullopt;
  if (!value) return pool.truth(true);
  return !subject->is_formula() ? equal(subject, *value) : *value == 1 ? subject : ~subject;
}

}  // namespace nimprove::induction
