// Games from their typed rules, against loops that are written for each game by hand.
#include <bit>
#include <vector>

#include "bench/ratio.hpp"
#include "verify/queries/queries.hpp"

namespace nimprove::bench {
namespace {

constexpr std::size_t queen_side = 4096;
constexpr std::size_t vector_side = 20'000;

/// The sum of all values. Each row, column and diagonal has a bit for each value that it holds.
std::uint64_t wythoff_by_hand() {
  constexpr std::size_t words = 3 * queen_side / 64 + 1;
  std::vector<std::uint64_t> sets(4 * queen_side * words);
  std::uint64_t sum = 0;
  for (std::size_t x = 0; x < queen_side; ++x) {
    for (std::size_t y = 0; y < queen_side; ++y) {
      const std::array lines{&sets[x * words], &sets[(queen_side + y) * words],
                             &sets[(3 * queen_side + x - y) * words]};
      std::size_t word = 0;
      while ((lines[0][word] | lines[1][word] | lines[2][word]) == UINT64_MAX) ++word;
      const auto bit = static_cast<unsigned>(std::countr_one(lines[0][word] | lines[1][word] | lines[2][word]));
      for (std::uint64_t* line : lines) line[word] |= std::uint64_t{1} << bit;
      sum += 64 * word + bit;
    }
  }
  return sum;
}

Job values_from(const std::string& rules) {
  return [rules] {
    const queries::WrittenGame game(rules, {}, {});
    std::uint64_t sum = 0;
    game.in_boxes()->for_each_row(exact::Measure::nim, {2, {queen_side - 1, queen_side - 1}},
                                  [&](const exact::Tuple&, auto row) {
                                    for (const solver::NimValue value : row) sum += value;
                                  });
    return sum;
  };
}

/// The number of cold positions, with a byte for each position.
Job vectors_by_hand(const std::vector<std::pair<std::size_t, std::size_t>>& moves) {
  return [moves] {
    std::vector<std::uint8_t> cold(vector_side * vector_side);
    std::uint64_t count = 0;
    for (std::size_t x = 0; x < vector_side; ++x) {
      for (std::size_t y = 0; y < vector_side; ++y) {
        bool is_hot = false;
        for (const auto& [down, over] : moves)
          is_hot |= x >= down && y >= over && cold[(x - down) * vector_side + y - over] != 0;
        count += cold[x * vector_side + y] = is_hot ? 0 : 1;
      }
    }
    return count;
  };
}

Job cold_from(const std::string& rules) {
  return [rules] {
    return queries::WrittenGame(rules, {}, {})
        .in_boxes()
        ->count_with_outcome(true, {2, {vector_side - 1, vector_side - 1}});
  };
}

[[maybe_unused]] const bool registered =
    compare("rules/wythoff", wythoff_by_hand, values_from("wythoff")) &&
    compare(
        "rules/wythoff_in_one_rule", wythoff_by_hand,
        values_from("(x, y) to (u, v) for u <= x, v <= y where u + v < x + y and (u = x or v = y or x - u = y - v)")) &&
    compare("rules/vectors", vectors_by_hand({{1, 2}, {2, 1}, {3, 3}}), cold_from("{(1, 2), (2, 1), (3, 3)}")) &&
    compare("rules/vectors_within_a_row", vectors_by_hand({{0, 2}, {0, 3}, {1, 1}}),
            cold_from("(x, y) to (x, y - s) for s in 2..3 to (x - 1, y - 1)"));

}  // namespace
}  // namespace nimprove::bench
