// Plays a position that the solver cannot reach, from a checked automaton of its game.
#include "verify/queries/queries.hpp"

#include "verify/engines/automata/learn/prover.hpp"

namespace nimprove::queries {

struct FarPosition::Solution {
  Solution(automata::Proof found, const Limits& limits)
      : proof(std::move(found)), budget(limits, Budget::unlimited), compiler(proof.numeration, budget) {}

  automata::Proof proof;
  const automata::Description& description = proof.descriptions.back();
  Budget budget;
  automata::Compiler compiler;
  automata::Moves moves{*description.game, compiler};
};

std::optional<FarPosition> FarPosition::of(const WrittenGame& game, std::span<const Number> coordinates,
                                           ValueKind kind) {
  if (!game.solved->seed().empty()) return std::nullopt;  // Its rules do not say where in the seed a move lands.
  // Most games whose values have an automaton have a small one, and there the outcomes may do instead.
  Budget budget(game.solved->limits(), (kind == ValueKind::nim ? 1 : 16) * second_of_ticks);
  try {
    automata::Prover prover({game.tree}, budget);
    prover.describe(*game.written, kind);
    return FarPosition(std::make_shared<Solution>(prover.proof(), game.solved->limits()), coordinates);
  } catch (const automata::Declined&) {
    return std::nullopt;
  } catch (const arithmetic::OutsideFragment&) {
    return std::nullopt;
  } catch (const solver::LimitReached&) {
    return std::nullopt;
  }
}

FarPosition::FarPosition(std::shared_ptr<Solution> solution, std::span<const Number> coordinates)
    : at(coordinates.begin(), coordinates.end()), solution_(std::move(solution)) {
  const automata::Algebra& algebra = solution_->compiler.algebra;
  automata::Automaton here = solution_->moves.inside(solution_->description.region);
  for (automata::Track axis = 0; axis < at.size(); ++axis)
    here = algebra.both(here, solution_->compiler.atoms.constant(axis, at[axis]));
  if (here.is_empty()) throw InputError("HEAP", "this is no position of the game");
  if (const auto member = algebra.shortest_member(algebra.both(here, solution_->description.values)))
    value = member->back();
}

void FarPosition::add_moves_to(const Number& wanted, std::size_t position, SumAnalysis& analysis) const {
  constexpr std::size_t most_listed = 10;
  std::vector<automata::Moves::Option> options =
      solution_->moves.options_with(solution_->description.values, at, wanted, most_listed + 1);
  for (automata::Moves::Option& parts : options) std::ranges::sort(parts);
  std::ranges::sort(options, std::greater());
  // A rule that was cut short has given more than are listed, though a split may come twice.
  analysis.omits_moves = analysis.omits_moves || options.size() > most_listed;
  options.erase(std::unique(options.begin(), options.end()), options.end());
  options.resize(std::min(options.size(), most_listed));
  for (automata::Moves::Option& parts : options) analysis.winning_moves.push_back({position, std::move(parts)});
}

}  // namespace nimprove::queries
