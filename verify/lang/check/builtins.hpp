// The names that every file starts with. A user's definition hides one of the same name.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "verify/lang/check/derived.hpp"
#include "verify/lang/tree.hpp"

namespace nimprove::lang {

struct Builtin {
  enum class Arity {
    fixed,
    repeats_last,
    numbers_or_set,  ///< One or more numbers, or one set.
  };

  std::string_view name;
  Op op;
  Type result;
  std::vector<Type> arguments;  ///< Empty for a name that is not a function.
  Arity arity = Arity::fixed;
  bool about_game = false;  ///< It gets a game before its arguments: the file's, or `H` in `H.name`.
  /// Builds its value from other operations, in the place of `op`.
  const Expr* (*derive)(const Derivation& make, const Derivation::Args& args) = nullptr;
};

std::span<const Builtin> builtins();
/// A name may have several meanings: `fibonacci` is a set, and `fibonacci(n)` a number. This gives the one that takes
/// so many arguments, or else the last.
const Builtin* find_builtin(std::string_view name, std::size_t arguments = 0);

}  // namespace nimprove::lang
