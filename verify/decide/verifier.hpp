// Decides the statements of one file. Each may rest on earlier ones that this verifier has established.
#pragma once

#include <map>

#include "verify/decide/result.hpp"

namespace nimprove::decide {

class Verifier {
 public:
  /// The theory must outlive the verifier and its results.
  Verifier(const lang::Theory& theory, Options options) : theory_(theory), options_(std::move(options)) {}

  /// Decides the statement at this position, and silently the earlier ones that a method wants to rest on.
  /// Throws InputError and Interrupted.
  const Result& decide(std::size_t statement, Scope scope);

  /// Decides a statement for all parameters again, as `--engine` would, for a caller who cannot use the first result.
  /// It rests on the same earlier statements. The result is not kept.
  Result decide_by(Engine engine, std::size_t statement, Clock::time_point deadline) {
    return decide_afresh(statement, Scope::all, engine, deadline, {});
  }

  /// An instance that a true statement is about, unless none can be found again within the limits.
  std::optional<Instance> witness(std::size_t statement, Scope scope);

  /// The positions of the earlier statements that describe a game and are true, as far as they are decided by the
  /// deadline.
  std::vector<std::size_t> foundations(std::size_t statement, Scope scope, Clock::time_point deadline);

  /// When the time for a statement that is begun now ends.
  [[nodiscard]] Clock::time_point deadline(Scope scope) const;

 private:
  Result decide_afresh(std::size_t statement, Scope scope, Engine engine, Clock::time_point deadline,
                       Clock::duration grace);
  std::vector<std::size_t> lemmas(std::size_t statement, Scope scope, Clock::time_point deadline, bool may_decide);
  bool is_established(std::size_t statement, Scope scope, Clock::time_point deadline);

  const lang::Theory& theory_;
  Options options_;
  std::map<Scope, sweep::Space> spaces_;
  std::map<std::pair<std::size_t, Scope>, Result> results_;
  KnownGuesses guesses_;
  std::vector<automata::Finding> findings_;
  std::optional<std::vector<std::size_t>> describing_;  // The statements that describe a game.
};

}  // namespace nimprove::decide
