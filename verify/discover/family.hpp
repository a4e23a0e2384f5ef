// Games whose moves are linear in one parameter, and what is found out about them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verify/lang/source.hpp"
#include "verify/words/pattern.hpp"

namespace nimprove::discover {

using lang::Number;
using Value = std::int64_t;  ///< Of the parameter, or of the index k of a class.

struct Family {
  std::string parameter;  ///< In ASCII.
  std::string written;    ///< The same, as the user wrote it.
  words::Rules rules;     ///< Linear in the parameter.
  Value least = 0;        ///< The least value at which all moves are legal.

  [[nodiscard]] solver::Game at(Value value) const;
};

/// Throws InputError.
Family read_family(const lang::Source& source, solver::Convention convention);

/// The values `modulus * k + residue`.
struct Class {
  Value modulus = 1;
  Value residue = 0;

  [[nodiscard]] Value at(Value k) const { return modulus * k + residue; }
  [[nodiscard]] bool has(Value value) const { return value % modulus == residue; }
  /// The least natural k whose value is at least `value`.
  [[nodiscard]] Value index_from(Value value) const {
    return std::max<Value>(0, (value - residue + modulus - 1) / modulus);
  }
  friend auto operator<=>(const Class&, const Class&) = default;
};

/// Coefficients, from the constant up. The last is not 0.
using Polynomial = std::vector<Number>;

/// A guess about a class. Its formulas are in k. With no `period`, nothing fits.
struct Guess {
  Class values;
  std::optional<words::Pattern> word = std::nullopt;
  Value word_from = 0;  ///< The least k at which the word is right.
  std::optional<Polynomial> preperiod = std::nullopt;
  std::optional<Polynomial> period = std::nullopt;
  Value from = 0;                ///< The least k from which all of it was seen to be right.
  Value seen_to = 0;             ///< The greatest k that was looked at.
  std::string obstacle = {};     ///< Why nothing fits.
  bool is_out_of_reach = false;  ///< Whether that is because a period is too long to find.
};

/// One game, solved.
struct Single {
  Value value = 0;
  solver::Periodicity periods;
  std::optional<words::Pattern> word;  ///< Unless it is very long, or has a value above 9.
};

struct Survey {
  std::vector<Guess> classes;   ///< They partition the parameter's values.
  std::vector<Single> singles;  ///< The values below the `from` of a class that has a guess.
};

}  // namespace nimprove::discover
