// Reads a file as moves, or as terms that it compares with a game.
#include "verify/terms/published.hpp"
#include "fuzz/input.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"
#include "verify/queries/comparison.hpp"
#include "verify/terms/moves.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace nimprove;
  using enum terms::Quantity;
  for (const terms::Quantity quantity : {nim, outcome, cold, hot}) {
    fuzz::try_input(bytes, size, [&](const Source& source, const Limits& limits) {
      Budget budget(limits);
      exact::SubtractionGame game({2, 5, 7}, solver::Convention::normal, {}, budget);
      queries::compare(game, terms::read_published(source, quantity), {});
    });
  }
  return fuzz::try_input(bytes, size, [](const Source& source, const Limits&) {
    lang::Tree tree;
    terms::read_game_file(tree, source, {});
  });
}
