// A sum of 30 heaps of one infinite game, against its largest heap alone. A ratio of 1 means that the others are free.
#include "bench/ratio.hpp"
#include "nimprove/game.hpp"

namespace nimprove::bench {
namespace {

/// The digest is the value of the largest heap.
Job sum_of_squares(int heaps) {
  return [=] {
    constexpr int largest = 1'000'000;
    const Game game("squares", {.jobs = 1});
    std::vector<Position> sum;
    sum.reserve(static_cast<std::size_t>(heaps));
    for (int i = heaps; i-- > 0;) sum.push_back({game, std::to_string(largest - 1001 * i)});
    benchmark::DoNotOptimize(play(sum));
    return std::stoull(game.nim_value(sum.back().heap));
  };
}

[[maybe_unused]] const bool registered = compare("play/squares/30_heaps_vs_one", sum_of_squares(1), sum_of_squares(30));

}  // namespace
}  // namespace nimprove::bench
