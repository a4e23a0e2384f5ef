// Reads a GAME argument, and computes its first values. One that ends with an empty comment is read as a family.
#include "fuzz/input.hpp"
#include "verify/discover/family.hpp"
#include "verify/engines/exact/rules/position_game.hpp"
#include "verify/lang/argument.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace nimprove;
  return fuzz::try_input(bytes, size, [](const Source& source, const Limits& limits) {
    if (source.text().ends_with('#')) {
      const discover::Family family = discover::read_family(source, {}, solver::ValueKind::nim, {});
      if (family.has_one_parameter()) static_cast<void>(family.at(std::span(&family.least, 1)));
      return;
    }
    lang::Tree tree;
    const lang::Expr& game = lang::read_game(tree, source, {static_cast<solver::Convention>(source.text().size() % 3)});
    exact::Evaluator evaluator(tree, limits);
    evaluator.trust_growth();
    const exact::GamePtr solved = evaluator.game(game);
    if (game.arity == 1) solved->value(solver::ValueKind::nim, 20);
    if (game.arity == 1) return;
    const exact::Box box{game.arity, {6, 70}};
    solved->positions()->count_with_outcome(true, box);
    solved->positions()->for_each_row(exact::Measure::nim, box, [](const exact::Tuple&, auto) {});
  });
}
