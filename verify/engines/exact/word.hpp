// Words of nim-values, held as the expressions that build them, so that a repeat count of 10^9 costs nothing.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "verify/engines/exact/set.hpp"

namespace nimprove::exact {

struct Word {
  std::optional<Number> length;                       ///< Empty for an infinite word.
  std::function<solver::NimValue(const Number&)> at;  ///< For positions from 0 up to the length.
  std::function<Periodicity()> periodicity;           ///< Of an infinite word.
};

using WordPtr = std::shared_ptr<const Word>;

WordPtr word_of_digits(const std::string& digits);
WordPtr word_of_letter(solver::NimValue value);
/// There is a word, and only the last may be infinite.
WordPtr concatenated(std::vector<WordPtr> words);
/// Repeats a finite word `count` times, or a non-empty one for ever if there is no count.
WordPtr repeated(const WordPtr& word, const std::optional<Number>& count);

}  // namespace nimprove::exact
