// Decides statements given as text, and puts the result in one line that a test can compare.
#pragma once

#include <string>

#include "verify/run/options.hpp"
#include "verify/run/verifier.hpp"

namespace nimprove::test {

/// The text of a file under proofs/.
std::string proof_file(const std::string& name);
/// Throws unless `from` occurs.
std::string replaced(std::string text, const std::string& from, const std::string& to);

lang::Theory theory_of(const std::string& text);
run::Options with_engine(run::Engine engine);

/// "holds", "refuted a=2 delta=3 x=7" (and " or less" if it may not be the least), "unknown: REASON" or "error:
/// MESSAGE". Without a name it is about the last statement.
std::string outcome(const std::string& text, run::Scope scope, const run::Options& options,
                    const std::string& name = "");

/// The same for one statement, with a verifier that may have decided others.
std::string outcome(run::Verifier& verifier, const lang::Theory& theory, std::size_t statement, run::Scope scope);

inline std::string exactly(const std::string& text, const std::string& name = "") {
  return outcome(text, run::Scope::range, with_engine(run::Engine::exact), name);
}
inline std::string by_z3(const std::string& text, const std::string& name = "") {
  return outcome(text, run::Scope::range, with_engine(run::Engine::z3), name);
}
inline std::string for_all(const std::string& text, const std::string& name = "") {
  return outcome(text, run::Scope::all, {}, name);
}

/// A number from the environment, for running a seeded test longer or with another seed.
unsigned setting(const char* variable, unsigned fallback);

}  // namespace nimprove::test
