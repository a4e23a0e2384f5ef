// Reads a b-file or a list of terms, and compares it with a game.
#include "fuzz/input.hpp"
#include "verify/exact/comparison.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  using namespace nimprove;
  return fuzz::try_input(bytes, size, [](const lang::Source& source, const exact::Budget& budget) {
    const lang::PublishedTerms terms(source);
    exact::Meter meter(budget);
    exact::SolvedGame game({2, 5, 7}, solver::Convention::normal, meter);
    compare_values(game, solver::Reading::nim, terms, {});
    compare_cold(game, terms, {});
  });
}
