// What has been found about a family, as the rows of a table. Nothing here is trusted.
#pragma once

#include <variant>

#include "verify/discover/family.hpp"
#include "verify/engines/brackets/guesser.hpp"

namespace nimprove::discover {

using Integer = std::int64_t;  ///< Of the parameter, or of the index k of a class.

/// With one parameter: the values `modulus * k + residue`. A row's polynomials are in k.
struct Class {
  Integer modulus = 1;
  Integer residue = 0;
  Integer word_from = 0;  ///< The least k from which the word is right.
  Integer from = 0;       ///< The same for the whole row.

  [[nodiscard]] Integer at(Integer k) const { return modulus * k + residue; }
  [[nodiscard]] bool has(Integer value) const { return value % modulus == residue; }
  /// The least natural k whose value is at least `value`.
  [[nodiscard]] Integer index_from(Integer value) const {
    return std::max<Integer>(0, (value - residue + modulus - 1) / modulus);
  }
};

/// With one parameter: a value below the `from` of its class.
struct SingleValue {
  Integer value;
};

using brackets::Division;  ///< With several parameters, rows may speak of one.
using brackets::Period;
using brackets::Point;

/// That a polynomial with whole coefficients is not negative, is 0, or is a multiple of `modulus`.
struct Clause {
  enum class Kind { at_least_zero, zero, multiple };
  Kind kind;
  Polynomial p;
  Number modulus = 0;
  friend bool operator==(const Clause&, const Clause&) = default;
};

/// With several parameters: the instances that meet all clauses. Regions may overlap.
struct Region {
  std::vector<Clause> clauses;
  std::string unnamed = {};  ///< In their place, for a case that has no description in the user's terms.
};

struct Solution {
  Polynomial preperiod;
  Period period;
  std::optional<words::Pattern> word;                        ///< A single instance has none if it would be very long.
  std::optional<brackets::Description> sets = std::nullopt;  ///< In the place of a word.
};

struct Row {
  std::variant<Class, SingleValue, Region> instances;
  std::optional<Solution> solution = std::nullopt;
  std::string obstacle = {};  ///< Why there is none.
};

/// A value, and the regions in each of which it is right.
struct Branch {
  Period value;
  std::vector<Region> where;
};

/// One formula for the instances of all rows.
struct Formula {
  std::vector<Branch> branches;         ///< The first is for the instances that no other has.
  std::vector<Branch> exceptions = {};  ///< They go before the branches.
  Region domain = {};
};

/// A formula is missing if none is short.
struct Summary {
  std::optional<Formula> preperiod;
  std::optional<Formula> period;
};

struct Findings {
  std::vector<Row> rows;
  std::optional<Division> division = std::nullopt;
  std::vector<Interval<Number>> ranges = {};  ///< For each parameter. They meet every row.
  Summary summary = {};
};

}  // namespace nimprove::discover
