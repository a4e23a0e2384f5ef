// Finds the words that are tried for a statement: those that the file gives, and then a guess.
#pragma once

#include <mutex>

#include "verify/engines/words/evaluation/case_evaluator.hpp"
#include "verify/engines/words/mex_rule.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::guess {

/// A word that a statement gives for a game.
struct TypedWord {
  std::vector<const lang::Expr*> premises;
  words::WordEquation equation;
};

/// Those of a statement and of `reach` statements before it, the latest first.
std::vector<TypedWord> typed_words(const lang::Theory& theory, std::size_t statement, std::size_t reach = SIZE_MAX);

/// Several threads may use it at once.
class WordFinder {
 public:
  WordFinder(const lang::Theory& theory, std::size_t statement) : theory_(theory), statement_(statement) {}

  /// The arguments must outlive it.
  words::WordSource source(const words::Case& instances, Budget& budget);

 private:
  words::Pattern guessed(const words::Rules& rules, Budget& budget);

  const lang::Theory& theory_;
  std::size_t statement_;
  std::once_flag has_typed_;
  std::vector<TypedWord> typed_;
  std::mutex mutex_;
  std::map<words::Rules, std::pair<words::Pattern, std::uint64_t>> remembered_;  // Long guesses, with their steps.
};

/// Guesses the whole sequence of a game.
/// Throws words::NeedsDivision, words::GivesUp and solver::LimitReached.
words::Pattern play(const words::Rules& rules, Budget& budget);

}  // namespace nimprove::guess
