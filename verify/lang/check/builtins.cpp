// The names that every file starts with. A user's definition hides one of the same name.
#include "verify/lang/check/forms.hpp"

namespace nimprove::lang {

std::span<const Builtin> builtins() {
  using enum Builtin::Arity;
  constexpr Type number = Type::number;
  constexpr Type formula = Type::formula;
  constexpr Type set = Type::set;
  constexpr auto mex = [](auto& make, auto& args) {
    return make.mex(args[0]->type == Type::set ? args[0] : make.set(Op::listed, args));
  };
  constexpr auto odd = [](auto& make, auto& args) { return make.has_parity(args[0], 1); };
  constexpr auto even = [](auto& make, auto& args) { return make.has_parity(args[0], 0); };
  constexpr auto naturals = [](auto& make, auto&) { return make.naturals(); };
  constexpr auto size_of_set = [](auto& make, auto& args) { return make.size(args[0]); };
  static const std::vector<Builtin> all{
      {"true", Op::truth, formula, {}},
      {"false", Op::falsity, formula, {}},
      {"floor", Op::floor, number, {number}},
      {"ceil", Op::ceil, number, {number}},
      {"abs", Op::abs, number, {number}},
      {"factorial", Op::factorial, number, {number}},
      {"sqrt", Op::power, number, {number}},
      {"xor", Op::bit_xor, number, {number, number}, repeats_last},
      {"min", Op::min, number, {number}, numbers_or_set},
      {"max", Op::max, number, {number}, numbers_or_set},
      {"gcd", Op::gcd, number, {number}, numbers_or_set},
      {"lcm", Op::lcm, number, {number}, numbers_or_set},
      {"mex", Op::min, number, {number}, numbers_or_set, false, mex},
      {"odd", Op::equal, formula, {number}, fixed, false, odd},
      {"even", Op::equal, formula, {number}, fixed, false, even},
      {"naturals", Op::from, set, {}, fixed, false, naturals},
      {"sum", Op::sum, number, {set}},
      {"divides", Op::divides, formula, {number, number}},
      {"subset", Op::subset, formula, {set, set}},
      {"disjoint", Op::disjoint, formula, {set, set}, repeats_last},
      {"partition", Op::partition, formula, {set}, repeats_last},
      {"count", Op::sum, number, {set}, fixed, false, size_of_set},
      {"count", Op::count, number, {set, number, number}},
      {"density", Op::density, number, {set}},
      {"concat", Op::concat_over, Type::word, {set}},
      {"letter", Op::letter, Type::word, {number}},
      {"squares", Op::library_set, set, {}},
      {"cubes", Op::library_set, set, {}},
      {"triangular", Op::library_set, set, {}},
      {"primes", Op::library_set, set, {}},
      {"fibonacci", Op::library_set, set, {}},
      {"fibonacci", Op::fibonacci, number, {number}},
      {"factorials", Op::library_set, set, {}},
      {"moser_de_bruijn", Op::library_set, set, {}},
      {"nim", Op::library_set, set, {}},
      {"bits", Op::bits, set, {number}},
      {"zeckendorf", Op::zeckendorf, set, {number}},
      {"g", Op::nim_value, number, {number}, fixed, true},
      {"remoteness", Op::remoteness, number, {number}, fixed, true},
      {"P", Op::cold, set, {}, fixed, true},
      {"N", Op::hot, set, {}, fixed, true},
      {"moves", Op::moves, set, {}, fixed, true},
      {"period", Op::period, number, {}, fixed, true},
      {"preperiod", Op::preperiod, number, {}, fixed, true},
      {"saltus", Op::saltus, number, {}, fixed, true},
      {"outcome_period", Op::outcome_period, number, {}, fixed, true},
      {"outcome_preperiod", Op::outcome_preperiod, number, {}, fixed, true},
      {"sequence", Op::sequence, Type::infinite_word, {}, fixed, true},
      {"outcomes", Op::outcomes, Type::infinite_word, {}, fixed, true},
      {"classes", Op::classes, formula, {set}, repeats_last, true},
      {"starts_with", Op::starts_with, formula, {Type::word}, fixed, true},
  };
  return all;
}

const Builtin* find_builtin(std::string_view name, std::size_t arguments) {
  const Builtin* found = nullptr;
  for (const Builtin& known : builtins()) {
    if (known.name != name) continue;
    found = &known;
    if (known.arguments.size() == arguments) break;
  }
  return found;
}

}  // namespace nimprove::lang
