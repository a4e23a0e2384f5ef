// Decides statements given as text, and puts the result in one line that a test can compare.
#pragma once

#include <string>

#include "verify/decide/options.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::test {

/// The text of a file under proofs/.
std::string proof_file(const std::string& name);
/// Throws unless `from` occurs.
std::string replaced(std::string text, const std::string& from, const std::string& to);

lang::Theory theory_of(const std::string& text);
decide::Options with_engine(decide::Engine engine);

/// "holds", "refuted a=2 delta=3 x=7" (and " or less" if it may not be the least), "unknown: REASON" or "error:
/// MESSAGE". Without a name it is about the last statement.
std::string outcome(const std::string& text, sweep::Scope scope, const decide::Options& options,
                    const std::string& name = "");

/// The same for one statement, with a verifier that may have decided others.
std::string outcome(decide::Verifier& verifier, const lang::Theory& theory, std::size_t statement, sweep::Scope scope);

inline std::string exactly(const std::string& text, const std::string& name = "") {
  return outcome(text, sweep::Scope::range, with_engine(decide::Engine::exact), name);
}
inline std::string by_z3(const std::string& text, const std::string& name = "") {
  return outcome(text, sweep::Scope::range, with_engine(decide::Engine::z3), name);
}
inline std::string for_all(const std::string& text, const std::string& name = "") {
  return outcome(text, sweep::Scope::all, {}, name);
}

/// Options under which no other method is tried.
decide::Options only_method(std::string_view name);

/// A number from the environment, for running a seeded test longer or with another seed.
unsigned setting(const char* variable, unsigned fallback);

}  // namespace nimprove::test
