// Each atom and each operation on automata against the sets that they stand for. NIMPROVE_TRIALS makes a long run.
#include <random>

#include "tests/support/check.hpp"
#include "tests/support/statements.hpp"
#include "verify/engines/automata/atoms.hpp"

namespace nimprove::test {
namespace {

using namespace automata;
using Triple = std::array<long, 3>;  // The numbers on the tracks 0, 1 and 2.

const std::vector<Numeration> systems{{2, false}, {3, false}, {1, true}, {2, true}, {3, true}};

/// An automaton, and the plain test of the same set.
struct Known {
  Automaton automaton;
  std::function<bool(const Triple&)> has;
};

class RandomSets {
 public:
  RandomSets(Numeration system, std::mt19937& random) : algebra(system, budget_), random_(random) {}

  long between(long low, long high) {
    return low + static_cast<long>(random_() % static_cast<unsigned long>(high - low + 1));
  }

  Known atom() {
    const Triple factors{between(-3, 3), between(-2, 2), between(-2, 2)};
    const long constant = between(0, 3) == 0 ? between(-150, 150) : between(-9, 9);
    const long divisor = between(1, 6);
    Form form = Number(constant);
    for (Track track = 0; track < 3; ++track) form += Form::term({track}, factors.at(track));
    form = form * (Number(1) / divisor);
    const auto top = [=](const Triple& t) {
      return factors[0] * t[0] + factors[1] * t[1] + factors[2] * t[2] + constant;
    };
    switch (between(0, 3)) {
      case 0: return {atoms.linear(form, Sign::zero), [=](const Triple& t) { return top(t) == 0; }};
      case 1: return {atoms.integral(form), [=](const Triple& t) { return top(t) % divisor == 0; }};
      default: return {atoms.linear(form, Sign::at_most_zero), [=](const Triple& t) { return top(t) <= 0; }};
    }
  }

  Known set(int depth) {
    if (depth == 0) return atom();
    const Known a = set(depth - 1);
    const Known b = atom();
    const auto track = static_cast<Track>(between(0, 2));
    switch (between(0, 5)) {
      case 0: return {algebra.both(a.automaton, b.automaton), [=](auto& t) { return a.has(t) && b.has(t); }};
      case 1: return {algebra.either(a.automaton, b.automaton), [=](auto& t) { return a.has(t) || b.has(t); }};
      case 2: return {algebra.without(a.automaton, b.automaton), [=](auto& t) { return a.has(t) && !b.has(t); }};
      case 3: return {algebra.negation(a.automaton), [=](auto& t) { return !a.has(t); }};
      case 4: {
        const Tracks names{track, static_cast<Track>(between(0, 2)), 0};
        return {algebra.renamed(algebra.both(a.automaton, algebra.everything({0, 1, 2})), names), [=](const Triple& t) {
                  return a.has({t.at(names[0]), t.at(names[1]), t.at(names[2])});
                }};
      }
      default: {
        // The witness may have more digits than the other numbers.
        const long most = between(0, 60);
        const auto some_has = [=](Triple t) {
          for (t.at(track) = 0; t.at(track) <= most && !a.has(t);) ++t.at(track);
          return t.at(track) <= most;
        };
        return {algebra.exists({track},
                               {a.automaton, atoms.linear(Form::variable(track) - Number(most), Sign::at_most_zero)}),
                some_has};
      }
    }
  }

  [[nodiscard]] bool contains(const Automaton& automaton, const Triple& tuple) const {
    std::vector<Number> numbers;
    for (const Track track : automaton.tracks) numbers.emplace_back(tuple.at(track));
    return algebra.contains(automaton, numbers);
  }

 private:
  Budget budget_{{}, Budget::unlimited};

 public:
  Algebra algebra;
  Atoms atoms{algebra};

 private:
  std::mt19937& random_;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(automata_algebra)

BOOST_AUTO_TEST_CASE(digits_are_greedy) {
  BOOST_CHECK((Numeration::zeckendorf().digits_of(12) == std::vector<unsigned>{1, 0, 1, 0, 1}));
  BOOST_CHECK((Numeration{2, true}.digits_of(28) == std::vector<unsigned>{2, 0, 2, 0}));
  for (const Numeration system : systems) {
    // The words that an automaton may accept are as many as the numbers that they stand for.
    Budget budget({});
    const Automaton all = Algebra(system, budget).everything({0});
    std::map<State, Number> words{{all.start(), 1}};
    for (std::size_t length = 1; length <= 30; ++length) {
      std::map<State, Number> longer;
      Number accepted = 0;
      for (const auto& [state, count] : words) {
        for (std::size_t digit = 0; digit < all.letters; ++digit) longer[all.step(state, digit)] += count;
      }
      for (const auto& [state, count] : words = longer) accepted += all.accepts[state] ? count : 0;
      BOOST_CHECK(accepted == system.weight(length));
    }
    BOOST_CHECK(system.value_of(system.digits_of(power(10, 40))) == power(10, 40));
  }
}

BOOST_AUTO_TEST_CASE(operations_give_the_sets_that_they_say) {
  std::mt19937 random(setting("NIMPROVE_SEED", 1));
  for (unsigned trial = 0; trial < setting("NIMPROVE_TRIALS", 150); ++trial) {
    RandomSets sets(systems[trial % 4], random);
    const Known known = sets.set(static_cast<int>(sets.between(0, 2)));
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    const Automaton& found = known.automaton;
    BOOST_REQUIRE(found.step(found.start(), 0) == found.start());
    BOOST_REQUIRE(sets.algebra.negation(sets.algebra.negation(found)) == found);
    for (int point = 0; point < 60; ++point) {
      const long most = std::array{3L, 20L, 200L, 1'000'000'000L}.at(point % 4U);
      const Triple tuple{sets.between(0, most), sets.between(0, most), sets.between(0, most)};
      BOOST_REQUIRE_EQUAL(sets.contains(found, tuple), known.has(tuple));
    }
    const Automaton on_axis = sets.algebra.renamed(found, Tracks(found.tracks.size(), 0));
    const auto least = sets.algebra.shortest_member(sets.algebra.both(on_axis, sets.algebra.everything({0})));
    long first = 0;
    while (first < 300 && !known.has({first, first, first})) ++first;
    BOOST_REQUIRE(std::min(least ? least->front() : 300, Number(300)) == first);
  }
}

BOOST_AUTO_TEST_CASE(the_atoms_about_digits) {
  std::mt19937 random(1);
  for (unsigned a = 1; a <= 9; ++a) {
    RandomSets sets({a, true}, random);
    const Automaton beatty = sets.atoms.beatty(0, 1);
    for (Number n = 0; n < power(10, 30); n = n < 300 ? n + 1 : 3 * n + 1) {
      const Number floor = floor_div(a * n + floor_sqrt((a * a + 4) * n * n), 2);
      for (const int offset : {0, 1, -1})
        BOOST_REQUIRE_EQUAL(sets.algebra.contains(beatty, std::array{n, abs(floor + offset)}), offset == 0);
    }
  }
  RandomSets binary({2, false}, random);
  const std::array sets{binary.atoms.nim_sum(0, 1, 2), binary.atoms.has_digit(0, 1), binary.atoms.shifted(0, 1),
                        binary.atoms.weight(0, 3, 1), binary.atoms.moser_de_bruijn(0)};
  for (long x = 0; x < 140; ++x) {
    for (long y = 0; y < 70; ++y) {
      const std::array truths{(x ^ y) == 5, (y & (y - 1)) == 0 && (x & y) != 0, y == 2 * x,
                              x == 2 || x == 16 || x == 128, x > 0 && (x & 0xaa) == 0};
      for (std::size_t i = 0; i < sets.size(); ++i)
        BOOST_REQUIRE_EQUAL(binary.contains(sets.at(i), {x, y, 5}), truths.at(i));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
