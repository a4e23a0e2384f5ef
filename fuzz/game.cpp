// Reads a GAME argument, and computes its first values.
#include "fuzz/input.hpp"
#include "verify/exact/evaluator.hpp"
#include "verify/lang/argument.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace nimprove;
  return fuzz::try_input(bytes, size, [](const lang::Source& source, const exact::Budget& budget) {
    lang::Tree tree;
    const lang::Expr& game = lang::read_game(tree, source, static_cast<solver::Convention>(source.text().size() % 3));
    exact::Evaluator evaluator(tree, budget);
    evaluator.trust_growth();
    evaluator.game(game)->value(solver::Reading::nim, 20);
  });
}
