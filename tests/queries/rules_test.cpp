// Random rules against their plain reading: every loop tries every small value, and a sum is searched as a game tree.
#include "verify/lang/rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <random>
#include <set>

#include "nimprove/game.hpp"
#include "tests/support/check.hpp"
#include "tests/support/random_rules.hpp"
#include "tests/support/statements.hpp"
#include "verify/queries/queries.hpp"

namespace nimprove::test {
namespace {

using Coordinates = std::vector<long>;
using Parts = std::multiset<Coordinates>;

class PlainRules {
 public:
  explicit PlainRules(const std::string& text)
      : rules_(*lang::as_rules(tree_, lang::read_game(tree_, {"GAME", text}, {}))), evaluator_(tree_, {}) {}

  [[nodiscard]] std::size_t dimension() const { return rules_.coordinates.size(); }
  [[nodiscard]] bool is_misere() const { return rules_.convention == solver::Convention::misere; }

  bool is_position(const Coordinates& tuple) {
    bool found = false;
    at(tuple, 0, [&] { found = evaluator_.formula(*rules_.is_position); });
    return found;
  }

  const std::set<Parts>& options(const Coordinates& position) {
    if (options_.contains(position)) return options_.at(position);
    std::set<Parts> found;
    at(position, 0, [&] { walk(*rules_.options, std::ranges::max(position) + 5, found); });
    std::erase_if(found, [&](const Parts& parts) {
      return std::ranges::any_of(
          parts, [&](const Coordinates& part) { return std::ranges::min(part) < 0 || !is_position(part); });
    });
    return options_[position] = found;
  }

  /// By the mex rule on whole sums. In normal play, only a sum of several is taken apart.
  unsigned value(const Parts& sum) {
    if (values_.contains(sum)) return values_.at(sum);
    unsigned value = 0;
    if (!is_misere() && sum.size() > 2) {
      for (const Coordinates& part : sum) value ^= this->value({part});
      return value;
    }
    std::set<unsigned> met;
    for (const Coordinates& part : sum) {
      for (const Parts& option : options(part)) met.insert(this->value(after(sum, part, option)));
    }
    for (value = met.empty() && is_misere() ? 1 : 0; met.contains(value);) ++value;
    return values_[sum] = value;
  }

  static Parts after(Parts sum, const Coordinates& part, const Parts& option) {
    sum.erase(sum.find(part));
    sum.insert(option.begin(), option.end());
    return sum;
  }

 private:
  void at(const Coordinates& tuple, std::size_t axis, const std::function<void()>& work) {
    if (axis == tuple.size()) return work();
    const exact::Evaluator::Binding binding(evaluator_, rules_.coordinates[axis]->index, tuple[axis]);
    at(tuple, axis + 1, work);
  }

  void walk(const lang::Expr& e, long end, std::set<Parts>& found) {
    if (e.op == lang::Op::only_if && evaluator_.formula(e.arg(0))) walk(e.arg(1), end, found);
    for (std::size_t i = 0; e.op == lang::Op::several && i < e.args.size(); ++i) walk(e.arg(i), end, found);
    for (long value = 0; e.op == lang::Op::for_each && value < end; ++value) {
      if (!evaluator_.set(e.arg(0))->contains(value)) continue;
      const exact::Evaluator::Binding binding(evaluator_, e.index, value);
      walk(e.arg(1), end, found);
    }
    if (e.op != lang::Op::option) return;
    Parts parts;
    for (const lang::Expr* part : e.args) {
      Coordinates tuple;
      for (const lang::Expr* term : part->args) tuple.push_back(evaluator_.number(*term).small());
      parts.insert(tuple);
    }
    found.insert(parts);
  }

  lang::Tree tree_;
  lang::Rules rules_;
  exact::Evaluator evaluator_;
  std::map<Coordinates, std::set<Parts>> options_;
  std::map<Parts, unsigned> values_;
};

std::string text_of(const Coordinates& tuple) { return fmt::to_string(fmt::join(tuple, ", ")); }

/// All tuples below these ends, in order.
std::vector<Coordinates> tuples_below(std::span<const std::uint64_t> ends) {
  if (ends.empty()) return {{}};
  std::vector<Coordinates> all;
  for (const Coordinates& start : tuples_below(ends.first(ends.size() - 1))) {
    for (long last = 0; last < static_cast<long>(ends.back()); ++last) all.emplace_back(start).push_back(last);
  }
  return all;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(queries_rules)

BOOST_AUTO_TEST_CASE(values_and_winning_moves_follow_the_plain_reading) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 300); ++trial) {
    const std::string text = random_game(random);
    BOOST_TEST_INFO_SCOPE(text);
    PlainRules plain(text);
    const bool splits = has(text, "[") || has(text, "octal") || has(text, "grundy") || has(text, "lasker");
    const std::uint64_t side = plain.dimension() == 1 ? (splits ? 11 : 30) : plain.dimension() == 2 && !splits ? 8 : 4;
    const std::vector ends(plain.dimension(), side);
    std::vector<std::uint32_t> values;
    std::vector<std::uint64_t> cold;
    std::vector<Coordinates> positions;
    for (const Coordinates& tuple : tuples_below(ends)) {
      if (plain.is_position(tuple)) positions.push_back(tuple);
      values.push_back(plain.is_position(tuple) ? plain.value({tuple}) : no_position);
      if (values.back() == 0) cold.insert(cold.end(), tuple.begin(), tuple.end());
    }
    BOOST_REQUIRE(Game(text).box_values(ends) == values);
    BOOST_REQUIRE(Game(text).cold_positions(ends) == cold);

    // In any order, so that the tables grow.
    const Game game(text);
    std::ranges::shuffle(positions, random);
    for (const Coordinates& position : positions)
      BOOST_REQUIRE_EQUAL(game.nim_value(text_of(position)), std::to_string(plain.value({position})));

    if (positions.empty() || has(text, "sink")) continue;
    const Coordinates& other =
        *std::ranges::min_element(positions.begin(), positions.begin() + std::min<long>(6, std::ssize(positions)));
    const Parts sum{positions.back(), other};
    const Analysis analysis = play({{game, text_of(positions.back())}, {game, text_of(other)}});
    BOOST_REQUIRE_EQUAL(analysis.nim_value, std::to_string(plain.value(sum)));
    // An octal game's own solver leaves out a part that is empty, or writes 0 for no part.
    const auto move_text = [&](std::size_t position, std::vector<std::string> left) {
      if (plain.dimension() == 1) std::erase(left, "0");
      return fmt::format("{}: {}", position, left);
    };
    std::set<std::string> expected;
    std::set<std::string> found;
    for (const std::size_t i : {0U, 1U}) {
      const Coordinates& part = i == 0 ? positions.back() : other;
      for (const Parts& option : plain.options(part)) {
        std::vector<std::string> left;
        for (const Coordinates& each : option)
          std::ranges::transform(each, std::back_inserter(left), [](long n) { return std::to_string(n); });
        if (plain.value(PlainRules::after(sum, part, option)) == 0) expected.insert(move_text(i, left));
      }
    }
    for (const WinningMove& move : analysis.winning_moves) found.insert(move_text(move.position, move.to));
    BOOST_REQUIRE_EQUAL(fmt::format("{}", found), fmt::format("{}", expected));
  }
}

BOOST_AUTO_TEST_CASE(a_fast_solver_is_chosen_however_the_rules_are_phrased) {
  // With so few steps, only the grid gets this far. The cold positions are (0, 0), and two for each n φ² < 100,000.
  Limits limits;
  limits.max_steps = 5000;
  for (const char* rules :
       {"wythoff", "(x, y) to (u, y) for u < x to (x, v) for v in 0..y - 1 to (x - k, y - k) for 1 <= k <= min(x, y)",
        "(p, q) to (p - i, q - j) for i >= 0, j >= 0 where (i, j) != (0, 0) and (i = 0 or j = 0 or i = j)",
        "(x, y) to (u, v) for u <= x, v <= y where u + v < x + y and (u = x or v = y or x - u = y - v)",
        "(x, y) to (x - k * a, y - k * b) for (a, b) in {(1, 0), (0, 1), (1, 1)}, k in nim",
        "(x, y) to (x - k - 1, y) for k to (x, y - k) for k > 0 where y >= k to (x - k, y - k) for k in 1..x",
        "{(i, j) : i + j > 0, i = 0 or j = 0 or i = j}",
        "{(k, 0) for k >= 1} | {(0, k) : k > 0} | {(k, k) : k >= 1}"}) {
    const queries::WrittenGame game(rules, {}, limits);
    BOOST_CHECK_MESSAGE(game.in_boxes()->count_with_outcome(true, {2, {99'999, 99'999}}) == 76'393, rules);
  }
  for (const char* kayles : {"kayles", "(x) to [i, x - k - i] for k in {1, 2}, i >= 0",
                             "(n) to [a, b] for a <= n, b <= a where 1 <= n - a - b <= 2"})
    BOOST_CHECK_EQUAL(Game(kayles).periods().preperiod, 71);
  BOOST_CHECK_EQUAL(Game("(x) to u for u < x to [i, x - i] for 0 < i < x").periods().saltus, 4);
  BOOST_CHECK_EQUAL(Game("(x) to u for u < x where x - u in {2, 5, 7}").periods().period, 22);
}

BOOST_AUTO_TEST_CASE(sets_of_tuples_follow_their_members) {
  using Test = std::function<bool(int, int)>;
  const std::vector<std::pair<std::string, Test>> atoms{
      {"{(1, 2), (0, 0), (5, 3)}", [](int x, int y) { return (x == 1 && y == 2) || x + y == 0 || (x == 5 && y == 3); }},
      {"{(k, 2k) : k >= 1}", [](int x, int y) { return x > 0 && y == 2 * x; }},
      {"{(n^2, n + 1) for n >= 0}", [](int x, int y) { return y > 0 && x == (y - 1) * (y - 1); }},
      {"{(2i, i + j) : i >= 0, j in 1..2}", [](int x, int y) { return x % 2 == 0 && y > x / 2 && y <= x / 2 + 2; }},
      {"{(a, b) : a + b < 5}", [](int x, int y) { return x + y < 5; }},
      {"{(b, a) : (a, b) in Steep, a != 2}", [](int x, int y) { return x > y && y != 2; }},
      {"{(a, b) in Steep : odd(b)}", [](int x, int y) { return y > x && y % 2 == 1; }},
      {"(if 1 < 2 then Steep else {})", [](int x, int y) { return y > x; }},
      {"P", [](int x, int y) { return x == y; }},
      {"N", [](int x, int y) { return x != y; }}};
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const std::function<std::pair<std::string, Test>(int)> random_set = [&](int depth) -> std::pair<std::string, Test> {
    if (depth == 0) return atoms[random() % atoms.size()];
    const auto left = random_set(depth - 1);
    const auto right = random_set(static_cast<int>(random() % 2) * (depth - 1));
    const char symbol = "|&\\"[random() % 3];
    return {fmt::format("({} {} {})", left.first, symbol, right.first),
            [symbol, a = left.second, b = right.second](int x, int y) {
              return symbol == '|' ? a(x, y) || b(x, y) : a(x, y) && b(x, y) == (symbol == '&');
            }};
  };
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 60); ++trial) {
    const auto [set, contains] = random_set(static_cast<int>(trial % 3));
    std::vector<std::string> members;
    std::string least = "holds";
    for (int i = 48; i >= 0; --i) {
      if (contains(i / 7, i % 7)) members.push_back(fmt::format("({}, {})", i / 7, i % 7));
      if (contains(i / 7, i % 7) && i / 7 + i % 7 > 2) least = fmt::format("refuted x={} y={}", i / 7, i % 7);
    }
    const std::string head = fmt::format(
        "game (x, y) to (u, y) for u < x to (x, v) for v < y\nlet Steep = {{(x, y) : y > x}}\nlet S = {}\n"
        "let Box = {{(x, y) : x < 7, y < 7}}\nlet L = {{{}}}\nclaim c: ",
        set, fmt::join(members, ", "));
    check_cases([&](const std::string& formula) { return exactly(head + formula); },
                {{"Box & S = L and L ⊆ S", "holds"},
                 {"forall (x, y) in Box & S: x + y <= 2", least},
                 {"forall (x, y) in L: x + y <= 2", least}});
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
