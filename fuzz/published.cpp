// Reads a b-file or a list of terms, and compares it with a game.
#include "fuzz/input.hpp"
#include "verify/exact/games/subtraction_game.hpp"
#include "verify/lang/argument.hpp"
#include "verify/queries/comparison.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace nimprove;
  return fuzz::try_input(bytes, size, [](const lang::Source& source, const exact::Budget& budget) {
    exact::StepCounter counter(budget);
    exact::SubtractionGame game({2, 5, 7}, solver::Convention::normal, {}, counter);
    for (const auto quantity : {lang::Quantity::nim, lang::Quantity::cold, lang::Quantity::hot})
      queries::compare(game, lang::read_published(source, quantity), quantity, {});
    lang::Tree tree;
    lang::read_game_file(tree, source, {});
  });
}
