// The checker for nested words against brute force. Wherever its conditions hold, what it has found must be so.
#include <random>

#include "tests/support/brute_force.hpp"
#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/words/guess/word_finder.hpp"
#include "verify/engines/words/periods.hpp"

namespace nimprove::test {
namespace {

using words::Item;
using words::Pattern;
using words::Polynomial;
using words::Variable;
using words::Word;
using Point = std::array<std::int64_t, words::first_index>;

int roll(std::mt19937& random, int low, int high) { return std::uniform_int_distribution(low, high)(random); }

std::int64_t number_at(const Polynomial& p, const Point& point) {
  Number total;
  for (auto [m, product] : p.terms()) {
    for (std::size_t v = 0; v < point.size(); ++v) {
      for (unsigned i = words::degree(m, static_cast<Variable>(v)); i > 0; --i) product *= point.at(v);
    }
    total += product;
  }
  return floor(total).small();
}

void write_out(const Word& word, Point point, std::vector<Heap>& letters) {
  for (const Item& item : word.items()) {
    const std::int64_t count = number_at(item.count(), point);
    if (count < 0) BOOST_FAIL("a count is negative where the conditions hold");
    for (std::int64_t i = 0; i < count; ++i) {
      for (const char32_t letter : item.letters())
        letters.push_back(static_cast<Heap>(letter + number_at(item.lift(), point)));
      if (item.is_run()) continue;
      point.at(static_cast<std::size_t>(item.variable())) = i;
      write_out(item.body(), point, letters);
    }
  }
}

/// A pattern at one point, with at least three copies of its tail.
struct Spelt {
  Spelt(const Pattern& pattern, const Point& point, std::size_t more) {
    write_out(pattern.head, point, letters);
    head = letters.size();
    write_out(pattern.tail.copy(0), point, letters);
    tail = letters.size() - head;
    BOOST_REQUIRE(tail > 0);
    while (letters.size() < head + 3 * tail + more) letters.push_back(letters[letters.size() - tail]);
  }

  [[nodiscard]] std::pair<std::int64_t, std::int64_t> least_periods() const {
    const auto start = letters.begin() + static_cast<std::ptrdiff_t>(head);
    std::ptrdiff_t period = 1;
    while (!std::equal(start, start + static_cast<std::ptrdiff_t>(tail), start + period)) ++period;
    auto from = start;
    while (from != letters.begin() && from[-1] == from[period - 1]) --from;
    return {from - letters.begin(), period};
  }

  std::vector<Heap> letters;
  std::size_t head = 0;
  std::size_t tail = 0;
};

/// Its counts are linear in the variables of the case and of the loops around it.
Word random_word(std::mt19937& random, std::vector<Variable> variables, int depth) {
  const auto count = [&] {
    Polynomial p = roll(random, -1, 2);
    for (const Variable v : variables)
      p += Polynomial::of(v) * std::max(roll(random, -2, 2), v < words::first_bound ? 0 : -1);
    return p.is_constant() || p < 0 ? p + Polynomial::of(0) * roll(random, 0, 1) + 1 : p;
  };
  Word word;
  for (int items = roll(random, 1, 3); items > 0; --items) {
    words::Letters letters(static_cast<std::size_t>(roll(random, 1, 2)), 0);
    for (char32_t& letter : letters) letter = static_cast<char32_t>(roll(random, 0, 2));
    if (depth == 0 || random() % 2 == 0) {
      word.append(
          Item(letters, random() % 3 == 0 ? 1 : count(), random() % 12 == 0 ? Polynomial::of(variables.back()) : 0));
      continue;
    }
    const Polynomial copies = count();
    const Variable v = words::first_bound + depth - 1;
    variables.push_back(v);
    word.append(Item(random_word(random, variables, depth - 1), v, copies));
    variables.pop_back();
  }
  return word;
}

/// With one count off by one, or one letter changed.
Word changed(std::mt19937& random, const Word& word) {
  const std::size_t chosen = random() % std::max<std::size_t>(word.items().size(), 1);
  Word result;
  for (const Item& item : word.items()) {
    if (result.items().size() != chosen) {
      result.append(item);
    } else if (!item.is_run() && random() % 4 > 0) {
      result.append(Item(changed(random, item.body()), item.variable(), item.count()));
    } else if (item.is_run() && random() % 4 == 0) {
      words::Letters letters = item.letters();
      letters[random() % letters.size()] ^= 1;
      result.append(Item(letters, item.count(), item.lift()));
    } else {
      result.append(item.with_count(item.count() + (random() % 2 == 0 ? 1 : -1)));
    }
  }
  return result;
}

/// Runs the checker, and then `compare` at each small point where the conditions hold. Returns how many there were.
template <class Check, class Compare>
unsigned checked(std::size_t variables, const Check& check, const Compare& compare) {
  const std::vector<Range> bounds(variables, {0});
  const words::Case all(bounds);
  const Limits limits;
  Budget budget(limits, 10'000);
  words::Conditions conditions(&all, budget);
  words::Reader reader(conditions);
  try {
    check(reader);
  } catch (const words::NeedsDivision&) {
    return 0;
  } catch (const std::runtime_error&) {
    return 0;
  }
  unsigned points = 0;
  const int least_values = 3;  // Faults lie at the bounds.
  for (Point point{}; point[0] < 4; ++point[0]) {
    int found = 0;
    for (int large = 0; large < 14 && found < least_values; ++large) {
      point.at(variables - 1) = large;
      const auto holds = [&](const Polynomial& condition) { return number_at(condition, point) >= 0; };
      if (!std::ranges::all_of(conditions.collected(), holds)) continue;
      compare(point);
      ++found;
      ++points;
    }
    if (variables == 1) break;
  }
  return points;
}

/// Moves in one variable, in a class for which a word is found.
std::pair<words::Rules, Pattern> random_solved_game(std::mt19937& random) {
  for (const Limits limits;;) {
    words::Rules rules{
        {}, random_convention(random), random() % 3 == 0 ? solver::ValueKind::outcome : solver::ValueKind::nim};
    Polynomial parameter = Polynomial::of(0);
    std::vector<std::array<int, 3>> moves(static_cast<std::size_t>(roll(random, 1, 4)));
    for (auto& move : moves) move = {roll(random, 0, 3), roll(random, 1, 5), random() % 12 == 0 ? 1 : 0};
    for (int divisions = 0; divisions < 3; ++divisions) {
      rules.moves.clear();
      for (const auto& [slope, base, width] : moves)
        rules.moves.push_back({parameter * slope + base, parameter * (slope + width) + base});
      try {
        Budget budget(limits, 30'000);
        return {rules, guess::play(rules, budget)};
      } catch (const words::NeedsDivision& division) {
        parameter = parameter.with(
            0, Polynomial::of(0) * division.divisor + mod(roll(random, 0, 99), division.divisor.constant()));
      } catch (const std::runtime_error&) {
        break;
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE(words_checker)

BOOST_AUTO_TEST_CASE(the_least_periods_of_random_nested_words) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 150);
  unsigned decided = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const std::vector<Variable> variables = random() % 4 == 0 ? std::vector{0, 1} : std::vector{0};
    const Word block = random_word(random, variables, roll(random, 0, 2));
    Word head = random_word(random, variables, roll(random, 0, 1));
    Word tail = block;
    if (random() % 2 == 0) head.append(random() % 2 == 0 ? block : changed(random, block));
    if (random() % 2 == 0) tail.append(random() % 2 == 0 ? block : changed(random, block));
    const Pattern pattern{head, Item(tail, tail.free_variable(), 1)};
    Polynomial period;
    Polynomial preperiod;
    const auto check = [&](words::Reader& reader) {
      reader.records = trial % 2 == 0;
      require_well_formed(pattern, reader.conditions);
      period = least_period(reader, pattern).value;
      preperiod = least_preperiod(reader, pattern, period).value;
    };
    const auto compare = [&](const Point& point) {
      BOOST_REQUIRE_MESSAGE(
          Spelt(pattern, point, 0).least_periods() == std::pair(number_at(preperiod, point), number_at(period, point)),
          "trial " << trial);
    };
    decided += checked(variables.size(), check, compare) > 0 ? 1U : 0U;
  }
  BOOST_TEST_MESSAGE("decided " << decided << " of " << trials);
  BOOST_CHECK_GT(decided, trials / 5);
}

// Where the parameter is large, some counts of this word are negative, and its inner walks never get shorter.
BOOST_AUTO_TEST_CASE(walks_do_not_nest_without_end) {
  const auto word = [](const std::vector<Item>& items) {
    Word whole;
    for (const Item& item : items) whole.append(item);
    return whole;
  };
  const Variable inner = words::first_bound;
  const Variable outer = inner + 1;
  const Polynomial n = Polynomial::of(0);
  const Polynomial i = Polynomial::of(inner);
  const Polynomial j = Polynomial::of(outer);
  const Item zeros(words::Letters{0, 0}, i - j + 1);
  const Item first(word({Item(word({Item(U"\2", i + 1), zeros, zeros}), inner, j + 2),
                         Item(word({Item(U"\2\2", j * 2 + 1, i)}), inner, n * 2 + 1), Item(U"\1", n + 2)}),
                   outer, n - 1);
  const Word mixed = word({Item(words::Letters{0}, j * 2 - i), Item(words::Letters{0, 2}), Item(U"\1\2", j * 2 + i)});
  const Item second(word({Item(mixed, inner, n), Item(U"\1\1")}), outer, 3);
  const Item zero(words::Letters{0});
  const Word tail = word({first, second, zero, first, second, zero});
  const Pattern pattern{word({Item(words::Letters{0, 1}), first, second, zero.with_count(2)}),
                        Item(tail, tail.free_variable(), 1)};

  const Range bounds{0};
  const words::Case all({&bounds, 1});
  const Limits limits;
  Budget budget(limits, 1'000'000);
  words::Conditions conditions(&all, budget);
  words::Reader reader(conditions);
  BOOST_CHECK_THROW(least_preperiod(reader, pattern, least_period(reader, pattern).value), words::GivesUp);
}

BOOST_AUTO_TEST_CASE(the_first_difference_of_random_nested_words) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 150);
  unsigned decided = 0;
  for (unsigned trial = 0; trial < trials; ++trial) {
    const Pattern left{random_word(random, {0}, roll(random, 0, 2)), Item(U"\3")};
    const Pattern right{changed(random, left.head), left.tail};
    const Polynomial from = Polynomial::of(0) * roll(random, 0, 2) + roll(random, 0, 3);
    std::optional<Polynomial> difference;
    const auto check = [&](words::Reader& reader) {
      for (const Pattern* each : {&left, &right}) require_well_formed(*each, reader.conditions);
      difference = first_difference(reader, left, from, right, from, std::nullopt);
    };
    const auto compare = [&](const Point& point) {
      const std::int64_t start = number_at(from, point);
      const std::size_t more =
          Spelt(left, point, 0).head + Spelt(right, point, 0).head + static_cast<std::size_t>(start);
      const std::vector<Heap> a = Spelt(left, point, more).letters;
      const std::vector<Heap> b = Spelt(right, point, more).letters;
      const auto [in_a, in_b] = std::mismatch(a.begin() + start, a.end(), b.begin() + start, b.end());
      const std::int64_t expected = in_a == a.end() || in_b == b.end() ? -1 : in_a - a.begin() - start;
      BOOST_REQUIRE_MESSAGE(number_at(difference.value_or(-1), point) == expected, "trial " << trial);
    };
    decided += checked(1, check, compare) > 0 ? 1U : 0U;
  }
  BOOST_TEST_MESSAGE("decided " << decided << " of " << trials);
  BOOST_CHECK_GT(decided, trials / 5);
}

BOOST_AUTO_TEST_CASE(right_words_and_changed_copies_of_them_against_the_mex_rule) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  const unsigned trials = setting("NIMPROVE_TRIALS", 150);
  std::array<unsigned, 2> verdicts{};
  for (unsigned trial = 0; trial < trials; ++trial) {
    const auto game = random_solved_game(random);
    const words::Rules& rules = game.first;
    Word head = game.second.head;
    Word tail = game.second.tail.copy(0);
    const auto change = random() % 5;
    if (change == 0) tail.append(game.second.tail.copy(0));
    if (change == 1) head = changed(random, head);
    if (change == 2 || change == 3) tail = changed(random, tail);
    const Pattern pattern{head, Item(tail, words::first_index - 1, 1)};
    std::optional<Polynomial> wrong;
    Polynomial period;
    const auto check = [&](words::Reader& reader) {
      reader.records = trial % 2 == 0;
      require_well_formed(pattern, reader.conditions);
      wrong = first_wrong_letter(reader, pattern, rules, 0, std::nullopt);
      if (change == 0) period = least_period(reader, pattern).value;
    };
    const auto compare = [&](const Point& point) {
      std::vector<Heap> moves;
      for (const auto& [first, last] : rules.moves) {
        for (std::int64_t move = number_at(first, point); move <= number_at(last, point); ++move)
          moves.push_back(static_cast<Heap>(move));
      }
      const Spelt spelt(pattern, point, std::ranges::max(moves));
      std::vector<Heap> values = brute_values(moves, rules.convention, spelt.letters.size());
      if (rules.kind == solver::ValueKind::outcome) values = outcomes_of(values);
      const auto first = std::mismatch(values.begin(), values.end(), spelt.letters.begin()).first;
      BOOST_REQUIRE_MESSAGE(
          number_at(wrong.value_or(-1), point) == (first == values.end() ? -1 : first - values.begin()),
          "trial " << trial);
      if (change == 0)
        BOOST_REQUIRE_MESSAGE(number_at(period, point) == spelt.least_periods().second, "trial " << trial);
    };
    if (checked(1, check, compare) > 0) ++verdicts.at(wrong ? 0 : 1);
  }
  BOOST_TEST_MESSAGE("rejected " << verdicts[0] << " and accepted " << verdicts[1] << " of " << trials);
  BOOST_CHECK_GT(verdicts[0], trials / 5);
  BOOST_CHECK_GT(verdicts[1], trials / 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace nimprove::test
