#include "verify/discover/one_game.hpp"

#include "verify/discover/closed_form.hpp"
#include "verify/engines/automata/learn/prover.hpp"

namespace nimprove::discover {
namespace {

GameAutomaton with_closed_form(const automata::Proof& proof, solver::ValueKind kind, const Limits& limits) {
  const automata::Description& description = proof.descriptions.back();
  Budget budget(limits, Budget::unlimited);
  budget.limits().deadline = Clock::time_point::max();
  automata::Compiler compiler(proof.numeration, budget);
  const automata::Algebra& algebra = compiler.algebra;
  GameAutomaton found{proof.numeration, description.values, {}, {}};
  for (const induction::Term coordinate : description.game->position) found.names.push_back(coordinate->name);
  const auto value = static_cast<automata::Track>(found.names.size());
  automata::Automaton domain = algebra.everything(description.values.tracks);
  for (automata::Track axis = 0; axis < value; ++axis)
    compiler.meanings[description.game->position[axis]] = automata::Form::variable(axis);
  try {
    domain = algebra.both(domain, compiler.truth(description.game->is_position).possible());
  } catch (const automata::Declined&) {  // NOLINT(bugprone-empty-catch): a formula must then hold of all tuples.
  }
  if (kind == solver::ValueKind::outcome) {
    found.automaton = algebra.exists({value}, {found.automaton, compiler.atoms.constant(value, 0)});
    domain = algebra.exists(value, domain);
  } else {
    std::string name = "value";
    while (std::ranges::count(found.names, name) > 0) name += '_';
    found.names.push_back(name);
  }
  found.closed_form = closed_form(found, domain, kind, limits);
  if (const induction::Term test = description.game->is_position; found.closed_form && !test.is(true))
    *found.closed_form += ", where " + text_of(test);
  return found;
}

}  // namespace

GameDiscovery discover_game(const queries::WrittenGame& game, solver::ValueKind kind, const Limits& limits) {
  constexpr Ticks usual = 8 * second_of_ticks;
  const auto result = [&](auto found) { return GameDiscovery{game.text, kind, std::move(found)}; };
  Budget budget(limits, usual);
  automata::Prover prover({game.tree}, budget);
  for (;; budget.limits().max_steps *= 2) {
    try {
      prover.describe(*game.written, kind);
      return result(with_closed_form(prover.proof(), kind, limits));
    } catch (const automata::Declined& error) {
      return result(StopReason(error.what()));
    } catch (const arithmetic::OutsideFragment& error) {
      return result(StopReason(error.what()));
    } catch (const solver::LimitReached& limit) {
      const std::optional<automata::Prover::Progress> progress = prover.progress();
      const StopReason reason = limit.reason();
      const bool is_of_effort = reason.cause == Cause::effort;
      if (progress && progress->is_promising && is_of_effort && budget.limits().max_steps < Budget::unlimited / 2)
        continue;
      const std::string text = progress ? progress->text : "the automata of its rules grow too large";
      return result(StopReason(is_of_effort ? text : text + "; " + reason.text, reason.cause));
    }
  }
}

}  // namespace nimprove::discover
