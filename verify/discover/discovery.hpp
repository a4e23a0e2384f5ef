// From a family to a theorem file. The guesses are untrusted: the file's text is read and decided like any other.
#pragma once

#include <set>

#include "verify/decide/options.hpp"
#include "verify/discover/notation.hpp"

namespace nimprove::discover {

enum class ProofStatus {
  proved,
  checked,  ///< True on the file's range, and not proved.
  unknown,
};

struct Discovery {
  FamilyGuess guessed;  ///< Without the guesses that were not upheld.
  std::string file;
  std::set<std::string> unproved;  ///< The names of its claims.

  [[nodiscard]] ProofStatus standing(const Family& family, const Guess& guess) const;
  /// Whether the sequence and the periods are proved for every value of the parameter.
  [[nodiscard]] bool is_complete() const;
  [[nodiscard]] bool has_statements() const;
};

/// `options.timeout` is for the whole. Throws solver::Interrupted and solver::LimitReached.
Discovery discover(const Family& family, const decide::Options& options);

}  // namespace nimprove::discover
