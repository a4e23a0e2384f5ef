#include "verify/run/verifier.hpp"

#include "verify/logic/obligations.hpp"

namespace nimprove::run {

const Space& Verifier::space(Scope scope) {
  return spaces_.try_emplace(scope, theory_, scope, options_.budget).first->second;
}

bool Verifier::is_established(std::size_t statement, Scope scope) {
  // What is true for all parameters is true on the range, but not the other way round.
  const auto proved = decisions_.find({statement, Scope::all});
  if (proved != decisions_.end() && proved->second.result.is_true()) return true;
  try {
    const Result& result = decide(statement, scope).result;
    return result.is_true() && !result.shard;
  } catch (const lang::InputError&) {
    return false;  // It is reported if and when that statement is asked for.
  }
}

std::vector<std::size_t> Verifier::foundations(std::size_t statement, Scope scope) {
  if (options_.engine == Engine::exact || !logic::wants_descriptions(*theory_.statements[statement].formula)) return {};
  if (!describing_) {
    describing_.emplace();
    for (std::size_t i = 0; i < theory_.statements.size(); ++i) {
      const lang::Statement& each = theory_.statements[i];
      if (each.kind != lang::StatementKind::refuted && !logic::descriptions_in(*each.formula).empty())
        describing_->push_back(i);
    }
  }
  constexpr std::size_t most = 64;
  std::vector<std::size_t> found;
  for (const std::size_t earlier : *describing_) {
    if (earlier >= statement || found.size() == most) break;
    if (is_established(earlier, scope)) found.push_back(earlier);
  }
  return found;
}

const Decision& Verifier::decide(std::size_t statement, Scope scope) {
  if (const auto known = decisions_.find({statement, scope}); known != decisions_.end()) return known->second;
  Question question{space(scope), theory_.statements.at(statement), {}, options_};
  for (const std::size_t earlier : foundations(statement, scope))
    question.established.push_back(theory_.statements[earlier].formula);
  return decisions_.emplace(std::pair(statement, scope), run::decide(question, scope)).first->second;
}

}  // namespace nimprove::run
