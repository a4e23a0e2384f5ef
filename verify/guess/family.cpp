#include "verify/guess/family.hpp"

#include "verify/lang/argument.hpp"
#include "verify/words/ray_evaluator.hpp"

namespace nimprove::guess {

solver::Game Family::at(Integer value) const {
  std::vector<solver::Heap> moves;
  for (const words::Linear& move : rules.moves) moves.push_back(*move.at(value).natural());
  return solver::Game(std::move(moves), rules.convention);
}

Family read_family(const lang::Source& source, solver::Convention convention) {
  constexpr int largest = 1'000'000;
  lang::Tree tree;
  const lang::GameFamily read = lang::read_family(tree, source, convention);
  const lang::Span& span = read.game->span;
  if (read.parameter == "g") throw lang::InputError(span, "'g' is the nim-value", "give the parameter another name");
  Family family{read.parameter, read.written, {}, 0};
  words::Horizon horizon;
  constexpr std::string_view advice = "list up to 64 moves such as 7, c or 11c + 7, none of which shrinks as c grows";
  try {
    family.rules = words::RayEvaluator({1, 0}, horizon).rules(*read.game);
  } catch (const words::RuleFails& reason) {
    throw lang::InputError(span, reason.what(), advice);
  } catch (const words::NeedsFinerRays&) {
    throw lang::InputError(span, "the moves are not whole numbers that are linear in the parameter", advice);
  } catch (const lang::NumberTooLarge& reason) {
    throw lang::InputError(span, reason.what());
  }
  std::vector<words::Linear>& moves = family.rules.moves;
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  if (!moves.back().grows()) throw lang::InputError(span, "no move grows with the parameter", advice);
  for (const words::Linear& move : moves) {
    if (std::max(move.slope, abs(move.base)) > largest)
      throw lang::InputError(span, "a number in a family's moves is above the limit of 10^6");
    if (move.grows()) family.least = std::max(family.least, ceil((1 - move.base) / move.slope).small());
  }
  if (horizon.from() > family.least) throw lang::InputError(span, "the moves are not linear in the parameter", advice);
  return family;
}

}  // namespace nimprove::guess
