// A family of games whose moves are linear in one parameter, and the guesses that are made about it. Nothing in this
// layer is trusted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verify/lang/source.hpp"
#include "verify/words/pattern.hpp"

namespace nimprove::guess {

using lang::Number;
using Integer = std::int64_t;  ///< Of the parameter, or of the index k of a class.

struct Family {
  std::string parameter;    ///< In ASCII.
  std::string written;      ///< The same, as the user wrote it.
  words::LinearGame rules;  ///< Linear in the parameter.
  Integer least = 0;        ///< The least value at which all moves are legal.

  [[nodiscard]] solver::Game at(Integer value) const;
};

/// Throws InputError.
Family read_family(const lang::Source& source, solver::Convention convention);

/// The values `modulus * k + residue`.
struct Class {
  Integer modulus = 1;
  Integer residue = 0;

  [[nodiscard]] Integer at(Integer k) const { return modulus * k + residue; }
  [[nodiscard]] bool has(Integer value) const { return value % modulus == residue; }
  /// The least natural k whose value is at least `value`.
  [[nodiscard]] Integer index_from(Integer value) const {
    return std::max<Integer>(0, (value - residue + modulus - 1) / modulus);
  }
  friend auto operator<=>(const Class&, const Class&) = default;
};

/// Coefficients, from the constant up. The last is not 0.
using Polynomial = std::vector<Number>;

/// A guess about a class. Its formulas are in k. With no `period`, nothing fits.
struct Guess {
  Class values;
  std::optional<words::Pattern> word = std::nullopt;
  Integer word_from = 0;  ///< The least k at which the word is right.
  std::optional<Polynomial> preperiod = std::nullopt;
  std::optional<Polynomial> period = std::nullopt;
  Integer from = 0;              ///< The least k from which all of it was seen to be right.
  Integer seen_to = 0;           ///< The greatest k that was looked at.
  std::string obstacle = {};     ///< Why nothing fits.
  bool is_out_of_reach = false;  ///< Whether that is because a period is too long to find.
};

/// One game, solved.
struct SmallCase {
  Integer value = 0;
  solver::Periodicity periods;
  std::optional<words::Pattern> word;  ///< Unless it is very long, or has a value above 9.
};

struct FamilyGuess {
  std::vector<Guess> classes;          ///< They partition the parameter's values.
  std::vector<SmallCase> small_cases;  ///< The values below the `from` of a class that has a guess.
};

}  // namespace nimprove::guess
