// Sums, against a search of the game tree that knows nothing of nim-values.
#include "verify/queries/queries.hpp"

#include <map>

#include "tests/support/brute_force.hpp"
#include "tests/support/check.hpp"
#include "verify/engines/exact/games/subtraction_game.hpp"
#include "verify/engines/exact/library_sets.hpp"

namespace nimprove::test {
namespace {

using queries::OptionSet;

/// Positions as the nodes of one graph.
class GameTree {
 public:
  explicit GameTree(bool misere) : misere_(misere) {}

  /// Returns the node of heap 0; the other heaps follow it.
  std::size_t add_heaps(const std::vector<Heap>& moves, Convention convention, Heap largest) {
    const std::size_t base = options_.size();
    for (Heap heap = 0; heap <= largest; ++heap) {
      options_.emplace_back();
      for (const Heap option : options_of(moves, convention, heap)) options_.back().push_back(base + option);
    }
    return base;
  }

  std::size_t add_set(const OptionSet& set) {
    if (set.nim_heap) return add_heaps({1, 2, 3}, Convention::normal, 3) + *set.nim_heap->natural();
    std::vector<std::size_t> options;
    for (const OptionSet& option : set.options) options.push_back(add_set(option));
    options_.push_back(options);
    return options_.size() - 1;
  }

  [[nodiscard]] const std::vector<std::size_t>& options(std::size_t node) const { return options_[node]; }

  bool wins(const std::vector<std::size_t>& sum) {
    if (const auto known = wins_.find(sum); known != wins_.end()) return known->second;
    bool can_move = false;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (std::vector<std::size_t> after = sum; const std::size_t option : options_[sum[i]]) {
        can_move = true;
        after[i] = option;
        if (!wins(after)) return wins_[sum] = true;
      }
    }
    return wins_[sum] = misere_ && !can_move;
  }

 private:
  bool misere_;
  std::vector<std::vector<std::size_t>> options_;
  std::map<std::vector<std::size_t>, bool> wins_;
};

OptionSet random_set(std::mt19937& random, int depth) {
  if (depth == 0 || (depth < 3 && random() % 3 == 0)) return {"", random() % 4, {}};
  OptionSet set;
  for (auto count = random() % 4; count > 0; --count) set.options.push_back(random_set(random, depth - 1));
  return set;
}

void check_random_sum(std::mt19937& random, Convention convention) {
  Budget budget({});
  GameTree tree(convention == Convention::misere);
  std::vector<exact::GamePtr> games;
  std::vector<queries::Position> sum;
  std::vector<std::size_t> nodes;
  for (auto count = 1 + random() % 3; count > 0; --count) {
    const Heap size = random() % 13;
    std::vector<Heap> moves = random_moves(random, 3, 8);
    const auto kind = random() % 5;
    if (kind == 0) {
      nodes.push_back(tree.add_set(std::get<OptionSet>(sum.emplace_back(random_set(random, 3)))));
      continue;
    }
    if (kind <= 2) {
      moves = kind == 1 ? std::vector<Heap>{1, 4, 9, 16} : std::vector<Heap>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13};
      games.push_back(endless_game(exact::library_set(kind == 1 ? "squares" : "nim", budget), convention, {}, budget));
    } else {
      const std::set<Number> sorted(moves.begin(), moves.end());
      games.push_back(std::make_shared<exact::SubtractionGame>(std::vector(sorted.begin(), sorted.end()), convention,
                                                               solver::Seed(), budget));
    }
    sum.emplace_back(queries::HeapPosition{games.back().get(), size});
    nodes.push_back(tree.add_heaps(moves, convention, size) + size);
  }

  std::set<std::pair<std::size_t, Number>> expected;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (std::size_t place = 0; place < tree.options(nodes[i]).size(); ++place) {
      std::vector<std::size_t> after = nodes;
      after[i] = tree.options(nodes[i])[place];
      const auto* heap = std::get_if<queries::HeapPosition>(&sum[i]);
      if (!tree.wins(after)) expected.emplace(i, heap != nullptr ? heap->size - (nodes[i] - after[i]) : place);
    }
  }
  const queries::SumAnalysis analysis = analyse_sum(sum, convention, {});
  std::set<std::pair<std::size_t, Number>> found;
  for (const queries::WinningMove& move : analysis.winning_moves) found.emplace(move.position, move.parts[0][0]);
  BOOST_REQUIRE_EQUAL(analysis.nim_value != 0, tree.wins(nodes));
  BOOST_REQUIRE(found == expected && found.size() == analysis.winning_moves.size());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(queries_play)

BOOST_AUTO_TEST_CASE(sums_agree_with_the_game_tree) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    BOOST_TEST_CONTEXT("trial " << trial) { check_random_sum(random, static_cast<Convention>(trial % 3)); }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
