// Turns a guess at the nim-values into a theorem, as if the user had written it before the statement that needs it.
#pragma once

#include "verify/engines/brackets/guesser.hpp"

namespace nimprove::decide {

struct GuessedLemma {
  std::string text;     ///< Its definitions and the theorem, as lines that could stand in the file.
  lang::Theory theory;  ///< A sequel of the file, whose one statement is the lemma.
};

/// What a statement asks about: its games, and the left sides of its `implies` up to the first that is about a game.
struct Subject {
  std::vector<const lang::Expr*> games;
  std::vector<const lang::Expr*> premises;
  Span written;  ///< The statement.
};

Subject subject_of(const lang::Statement& statement);

/// "PREMISES implies if GUARD then VALUES else VALUES". The guess is complete. Throws InputError if the file has taken
/// a built-in name that the lemma needs.
GuessedLemma lemma_for(const lang::Theory& file, const Subject& subject, const brackets::Guess& guess,
                       solver::ValueKind kind);

/// A sequel of the lemma. It has the lemma, and then the statement in the lemma's cases: `P implies S` becomes
/// `P implies if GUARD then S else S`, which means the same wherever the guard is defined.
lang::Theory in_cases_of(const GuessedLemma& lemma, const lang::Statement& statement);

}  // namespace nimprove::decide
