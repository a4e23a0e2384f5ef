// Every kind of game through the public library, against its rules as they are written in the books: by the mex rule,
// and by a search of the game tree that knows nothing of nim-values.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <random>
#include <set>

#include "nimprove/game.hpp"
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"

namespace nimprove::test {
namespace {

using Heaps = std::vector<long>;

struct Rules {
  std::string text;
  GameSettings settings;
  /// What one move leaves. A heap of a seed has a heap of Nim of its value as its only options.
  std::function<std::vector<Heaps>(long)> options;
};

void add_splits(long total, bool unequal, std::vector<Heaps>& options) {
  for (long part = 1; 2 * part + (unequal ? 1 : 0) <= total; ++part) options.push_back({part, total - part});
}

Rules random_splitting_game(std::mt19937& random) {
  const auto kind = random() % 6;
  if (kind < 2) {
    return {kind == 0 ? "grundy" : "lasker", {}, [kind](long heap) {
              std::vector<Heaps> options;
              for (long left = 0; kind == 1 && left < heap; ++left) options.push_back({left});
              add_splits(heap, kind == 0, options);
              return options;
            }};
  }
  std::vector<unsigned long> digits{random() % 4 == 0 ? 4U : 0U};
  for (auto count = 1 + random() % 3; count > 0; --count) digits.push_back(random() % 8);
  return {
      fmt::format("octal({}.{})", digits[0], fmt::join(digits.begin() + 1, digits.end(), "")), {}, [digits](long heap) {
        std::vector<Heaps> options;
        for (long rest = heap; const auto digit : digits) {
          if ((rest == 0 && (digit & 1) != 0) || (rest > 0 && (digit & 2) != 0)) options.push_back({rest});
          if ((digit & 4) != 0) add_splits(rest, false, options);
          --rest;
        }
        return options;
      }};
}

Rules random_subtraction_game(std::mt19937& random, Play play) {
  std::set<long> few;
  for (auto count = 1 + random() % 4; count > 0; --count) few.insert(static_cast<long>(1 + random() % 9));
  const long k = static_cast<long>(2 + random() % 3);
  const std::string set = fmt::format("{{{}}}", fmt::join(few, ", "));
  const std::vector<std::pair<std::string, std::function<bool(long, long)>>> kinds{
      {set, [=](long, long move) { return few.contains(move); }},
      {"nim \\ " + set, [=](long, long move) { return !few.contains(move); }},
      {"1..70 \\ " + set, [=](long, long move) { return move <= 70 && !few.contains(move); }},
      {"squares", [](long, long move) { return std::lround(std::sqrt(move)) * std::lround(std::sqrt(move)) == move; }},
      {fmt::format("1..x // {} at x", k), [=](long heap, long move) { return move <= heap / k; }},
      {fmt::format("{{x + 1, {0}..x - {0}}} \\ {1} at x", k, set),
       [=](long heap, long move) {
         return (move == heap + 1 || (k <= move && move <= heap - k)) && !few.contains(move);
       }},
      {"{d in 1..n - 1 : d | n} at n", [](long heap, long move) { return move < heap && heap % move == 0; }}};
  const auto kind = random() % kinds.size();
  std::string seed;
  for (auto count = kind < 4 && play == Play::normal ? random() % 6 : 0; count > 0; --count)
    seed += static_cast<char>('0' + random() % 4);
  return {kinds[kind].first, {play, seed}, [=, allows = kinds[kind].second](long heap) {
            std::set<Heaps> options;
            const long depth = std::ssize(seed);
            for (long move = 1; (heap > 0 || depth > 0) && move <= 2 * heap + 80; ++move) {
              if (allows(heap, move) && (move <= heap + depth || play == Play::sink))
                options.insert({std::max(heap - move, -depth)});
            }
            return std::vector(options.begin(), options.end());
          }};
}

Rules random_rules(std::mt19937& random, Play play) {
  return play == Play::normal && random() % 3 == 0 ? random_splitting_game(random)
                                                   : random_subtraction_game(random, play);
}

long seed_value(const Rules& rules, long heap) { return *(rules.settings.seed.end() + heap) - '0'; }

std::vector<std::uint32_t> by_mex(const Rules& rules, long count) {
  std::vector<std::uint32_t> values;
  for (long heap = 0; heap < count; ++heap) {
    std::set<long> seen;
    for (const Heaps& option : rules.options(heap)) {
      long sum = 0;
      for (const long part : option) sum ^= part < 0 ? seed_value(rules, part) : values[static_cast<std::size_t>(part)];
      seen.insert(sum);
    }
    values.push_back(seen.empty() && rules.settings.play == Play::misere ? 1 : 0);
    while (seen.contains(values.back())) ++values.back();
  }
  return values;
}

class Tree {
 public:
  static constexpr std::size_t nim = SIZE_MAX;
  using Sum = std::multiset<std::pair<std::size_t, long>>;  ///< Games and their heaps.

  Tree(const std::vector<Rules>& games, Play play) : games_(games), play_(play) {}

  Sum after(Sum sum, std::size_t game, long heap, const Heaps& option) const {
    sum.erase(sum.find({game, heap}));
    for (const long part : option)
      part < 0 ? sum.emplace(nim, seed_value(games_[game], part)) : sum.emplace(game, part);
    return sum;
  }

  bool wins(const Sum& sum) {
    if (const auto known = wins_.find(sum); known != wins_.end()) return known->second;
    bool can_move = false;
    for (const auto& [game, heap] : sum) {
      std::vector<Heaps> options = game == nim ? std::vector<Heaps>() : games_[game].options(heap);
      for (long left = 0; game == nim && left < heap; ++left) options.push_back({left});
      for (const Heaps& option : options) {
        can_move = true;
        if (!wins(after(sum, game, heap, option))) return wins_[sum] = true;
      }
    }
    return wins_[sum] = play_ == Play::misere && !can_move;
  }

 private:
  const std::vector<Rules>& games_;
  Play play_;
  std::map<Sum, bool> wins_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(queries_kinds)

BOOST_AUTO_TEST_CASE(values_and_periods_follow_the_mex_rule) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 120);
  unsigned with_saltus = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    Rules rules = random_rules(random, trial % 2 == 0 ? Play::normal : static_cast<Play>(trial % 3));
    rules.settings.max_heap = 100;
    BOOST_TEST_INFO_SCOPE(rules.text << " after " << rules.settings.seed << ", trial " << trial);
    const std::vector<std::uint32_t> values = by_mex(rules, 260);
    BOOST_REQUIRE(Game(rules.text, rules.settings).nim_values(values.size()) == values);
    for (const Values of : {Values::nim, Values::outcome}) {
      const auto at = [&](std::uint64_t heap) {
        return of == Values::nim ? long{values[heap]} : long{values[heap] != 0};
      };
      const auto repeats_from = [&](std::uint64_t shift) {
        const std::uint64_t last = values.size() - 1;
        const long saltus = at(last) - at(last - shift);
        std::uint64_t start = last - shift;
        while (start > 0 && at(start - 1 + shift) == at(start - 1) + saltus) --start;
        return std::pair(start, saltus);
      };
      try {
        const Cycle cycle = Game(rules.text, rules.settings).periods(of);
        BOOST_REQUIRE(repeats_from(cycle.period) == std::pair(cycle.preperiod, static_cast<long>(cycle.saltus)));
        for (std::uint64_t shift = 1; shift < cycle.period; ++shift) BOOST_REQUIRE_GT(repeats_from(shift).first, 100U);
        with_saltus += cycle.saltus > 0 ? 1 : 0;
      } catch (const LimitReached&) {  // NOLINT(bugprone-empty-catch): it has no period that is soon certain.
      }
    }
  }
  BOOST_CHECK_GT(with_saltus, trials / 20);
}

BOOST_AUTO_TEST_CASE(sums_agree_with_the_game_tree) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 200); ++trial) {
    const Play convention = trial % 2 == 0 ? Play::normal : static_cast<Play>(trial % 3);
    std::vector<Rules> games;
    std::vector<Position> positions;
    Tree::Sum sum;
    for (auto count = 1 + random() % 2; count > 0; --count) {
      const Rules& rules = games.emplace_back(random_rules(random, convention));
      positions.push_back({Game(rules.text, rules.settings), std::to_string(random() % 10)});
      sum.emplace(games.size() - 1, std::stol(positions.back().heap));
    }
    BOOST_TEST_INFO_SCOPE(games.front().text << " and " << games.back().text << ", trial " << trial);
    Tree tree(games, convention);
    std::multiset<std::string> expected;
    for (const auto& [game, heap] : sum) {
      for (const Heaps& option : games[game].options(heap)) {
        if (!tree.wins(tree.after(sum, game, heap, option)))
          expected.insert(fmt::format("{}: {}", game, fmt::join(option, " ")));
      }
    }
    const Analysis analysis = play(positions);
    std::multiset<std::string> found;
    for (const auto& [position, to] : analysis.winning_moves)
      found.insert(fmt::format("{}: {}", position, fmt::join(to, " ")));
    BOOST_REQUIRE_EQUAL(analysis.nim_value != "0", tree.wins(sum));
    BOOST_REQUIRE_EQUAL(fmt::format("{}", found), fmt::format("{}", expected));
  }
}

BOOST_AUTO_TEST_CASE(a_game_can_be_stopped_and_then_used) {
  const Game officers("0.6");
  const std::stop_source source;
  const Control control{source.get_token(), [stop = source](const std::string&) mutable { stop.request_stop(); }};
  BOOST_CHECK_THROW(static_cast<void>(officers.periods(Values::nim, control)), Interrupted);
  BOOST_CHECK(officers.nim_values(20'000) == Game(".6").nim_values(20'000));
  BOOST_CHECK_THROW(Game("octal(0.G)"), BadInput);
  BOOST_CHECK_THROW(static_cast<void>(Game("{x - 3} at x").nim_value("5")), BadInput);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
