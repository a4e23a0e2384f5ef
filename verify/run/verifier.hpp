// Decides the statements of one file, each resting on what this run has established before it.
#pragma once

#include <map>

#include "verify/run/decision.hpp"

namespace nimprove::run {

class Verifier {
 public:
  /// The theory must outlive the verifier and its results.
  Verifier(const lang::Theory& theory, Options options)
      : theory_(theory), options_(std::move(options)), words_(theory) {}

  /// Decides the statement at this position, and first, silently, the earlier ones that it may rest on.
  /// Throws InputError and solver::Interrupted.
  const Decision& decide(std::size_t statement, Scope scope);

  /// The positions of the earlier statements that were available to it.
  std::vector<std::size_t> foundations(std::size_t statement, Scope scope);

  /// When the time for a statement that is begun now ends.
  [[nodiscard]] solver::Clock::time_point deadline(Scope scope) const;

 private:
  const Space& space(Scope scope, const exact::Budget& budget);

  Decision decide_by(std::size_t statement, Scope scope, solver::Clock::time_point deadline);
  std::vector<std::size_t> foundations_by(std::size_t statement, Scope scope, solver::Clock::time_point deadline);
  bool is_established(std::size_t statement, Scope scope, solver::Clock::time_point deadline);

  const lang::Theory& theory_;
  Options options_;
  words::Rule words_;
  std::map<Scope, Space> spaces_;
  std::map<std::pair<std::size_t, Scope>, Decision> decisions_;
  std::optional<std::vector<std::size_t>> describing_;  // The statements that describe a game.
};

}  // namespace nimprove::run
