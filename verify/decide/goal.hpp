// One statement that is to be decided, with all that a method may draw on.
#pragma once

#include "verify/decide/evidence.hpp"
#include "verify/decide/options.hpp"
#include "verify/engines/arithmetic/smt/session.hpp"
#include "verify/engines/automata/learn/finding.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::decide {

using lang::Expr;
using lang::Instance;
using sweep::Box;
using sweep::Counterexample;
using sweep::Scope;
using sweep::SearchResult;

/// What has been guessed about some games under some conditions. Each statement about those can use it.
struct KnownGuess {
  bool has_guessed = false;
  std::shared_ptr<const GuessedLemma> lemma;     ///< Null if nothing fits.
  std::shared_ptr<const ArithmeticProof> proof;  ///< Null until it is proved.
};
using KnownGuesses = std::map<std::string, KnownGuess>;

struct Goal {
  const sweep::Space& space;
  std::size_t position;  ///< Of the statement in its file.
  Scope scope;
  const Options& options;
  /// The positions of earlier statements that describe a game and are true on the whole space. The first call decides
  /// them, and must not come from a worker thread.
  std::function<const std::vector<std::size_t>&()> established;
  Clock::time_point deadline = Clock::time_point::max();  ///< For all methods together.
  /// The positions of the latest earlier theorems that are true on the whole space. Only with `may_decide` are any
  /// decided for this.
  std::function<std::vector<std::size_t>(bool may_decide)> lemmas = {};
  KnownGuesses* guesses = nullptr;
  std::vector<automata::Finding>* findings = nullptr;

  [[nodiscard]] const lang::Theory& theory() const { return space.theory(); }
  [[nodiscard]] const lang::Statement& statement() const { return theory().statements[position]; }
  [[nodiscard]] const Expr& formula() const { return *statement().formula; }
};

}  // namespace nimprove::decide
