#include "solver/methods.hpp"
#include "solver/solve.hpp"

#include <hwy/targets.h>

#include <array>
#include <numeric>
#include <set>
#include <thread>

#include "solver/sieve/block_sieve.hpp"
#include "solver/sieve/plane.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/check.hpp"

namespace nimprove::test {
namespace {

namespace sieve = solver::sieve;
using solver::Bitmap;
using solver::ColdMethod;
using solver::Game;
using solver::NimValue;

constexpr std::array conventions{Convention::normal, Convention::misere, Convention::sink};
constexpr std::array methods{ColdMethod::automatic, ColdMethod::sieve, ColdMethod::convolution};

std::vector<Heap> squares_below(Heap bound) {
  std::vector<Heap> moves;
  for (Heap root = 1; root * root < bound; ++root) moves.push_back(root * root);
  return moves;
}

std::vector<Heap> interval(Heap first, Heap last) {
  std::vector<Heap> moves(last - first + 1);
  std::iota(moves.begin(), moves.end(), first);
  return moves;
}

/// Moves of any size, and moves at and around the sizes of a byte, a word, a register, a tile and a window.
std::vector<Heap> awkward_moves(std::mt19937& random, Heap most_moves, Heap largest) {
  constexpr std::array<Heap, 8> sizes{8, 64, 128, 256, 512, 1024, sieve::tile_bits, 2048};
  std::vector<Heap> moves = random_moves(random, most_moves, largest);
  for (Heap& move : moves) {
    if (random() % 2 == 0) move = sizes.at(random() % sizes.size()) * (1 + random() % 3) + random() % 3 - 1;
  }
  return moves;
}

std::vector<NimValue> plain(const Game& game, Heap count) {
  std::vector<NimValue> values;
  solver::plain_values(game, solver::ValueKind::nim, count, {},
                       [&](auto run) { values.insert(values.end(), run.begin(), run.end()); });
  return values;
}

Bitmap zeros_of(const std::vector<NimValue>& values) {
  Bitmap zeros((values.size() + 63) / 64);
  for (Heap heap = 0; heap < values.size(); ++heap) zeros[heap / 64] |= Heap{values[heap] == 0} << (heap % 64);
  return zeros;
}

void check_against_plain(const Game& game, Heap count) {
  const std::vector<NimValue> values = plain(game, count);
  for (const unsigned jobs : {1U, 2U}) {
    BOOST_REQUIRE(solver::sieved_values(game, count, {}, jobs) == values);
    for (const ColdMethod method : methods) {
      BOOST_REQUIRE(solver::cold_heaps(game, count, {}, jobs, method) == zeros_of(values));
    }
  }
}

/// Runs `check` on each instruction set that this processor has.
template <class Check>
void on_every_target(const Check& check) {
  struct Restore {
    ~Restore() { choose(0); }
    static void choose(std::int64_t target) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().Update(hwy::SupportedTargets());
    }
  } const restore;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    Restore::choose(target);
    BOOST_TEST_CONTEXT(hwy::TargetName(target)) { check(); }
  }
}

/// Pulls the given block from random cold heaps below it, and compares that with marking them one at a time.
void check_pull(std::mt19937& random, const sieve::Plan& plan, Heap block, Heap rarity) {
  const Heap size = plan.modulus * plan.tiles * sieve::tile_bits;
  const Heap begin = block * size + 64 * (random() % 8);
  const Heap end = (block + 1) * size - 64 * (random() % 8);
  const Game game(awkward_moves(random, 200, end - 1));
  const sieve::Moves moves = sieve::moves_in(game.moves(), 0, end);
  solver::Team alone(1);
  sieve::BlockSieve block_sieve(moves, plan, end, alone);
  Bitmap hot(end / 64);
  for (int i = 0; i < 100; ++i) sieve::insert(hot, begin + random() % (end - begin));
  Bitmap expected = hot;
  for (Heap heap = 0; heap < begin; heap += 1 + random() % rarity) {
    if (block_sieve.keep(heap)) sieve::push(expected, heap, sieve::moves_in(moves, begin - heap, end), end);
  }
  block_sieve.pull(hot, begin, end, [] {});
  BOOST_REQUIRE(hot == expected);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(solver_sieve)

BOOST_AUTO_TEST_CASE(each_target_has_its_own_kernel) {
  std::set<sieve::Kernel> kernels;
  on_every_target([&] { BOOST_CHECK(kernels.insert(sieve::best_kernel()).second); });
}

BOOST_AUTO_TEST_CASE(agrees_with_plain_on_random_games) {
  std::mt19937 random(1);
  on_every_target([&] {
    for (std::size_t trial = 0; trial < 12; ++trial) {
      const Game game(awkward_moves(random, trial % 2 == 0 ? 8 : 300, 30'000), conventions.at(trial % 3));
      check_against_plain(game, 1 + random() % 25'000);
    }
  });
}

BOOST_AUTO_TEST_CASE(counts_around_a_word_and_moves_beyond_the_count) {
  for (const Convention convention : conventions) {
    for (const Heap count : {0U, 1U, 2U, 63U, 64U, 65U, 1024U, 1025U}) {
      check_against_plain(Game({1, 4, 64}, convention), count);
      check_against_plain(Game({3, solver::heap_ceiling - 1}, convention), count);
      check_against_plain(Game({count + 1}, convention), count);
    }
  }
}

BOOST_AUTO_TEST_CASE(pulls_by_any_modulus) {
  std::mt19937 random(2);
  on_every_target([&] {
    for (const std::size_t modulus : {1U, 2U, 5U, 8U, 65U}) {
      for (const Heap rarity : {3U, 300U}) {
        sieve::Plan plan{.modulus = modulus, .pulled = {}, .tiles = 1 + random() % 2};
        for (std::size_t source = 0; source < modulus; source += 1 + random() % 3) plan.pulled.push_back(source);
        check_pull(random, plan, 1 + random() % 2, rarity);
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(splits_by_residue_where_the_cold_heaps_are_uneven) {
  constexpr Heap count = Heap{1} << 21;
  // The squares, and a set of other residues that only the data can reveal.
  std::mt19937 random(3);
  std::vector<Heap> thirds{1, 2};
  for (int i = 0; i < 1500; ++i) thirds.push_back(random() % (count / 3) * 3 + 1 + random() % 2);
  for (const auto& [moves, factor] : {std::pair{squares_below(count), 5U}, {thirds, 3U}}) {
    const Game game(moves);
    const Bitmap cold = solver::cold_heaps(game, count, {}, 2, ColdMethod::convolution);
    const sieve::Plan plan = sieve::make_plan(game.moves(), cold, count / 4, count);
    BOOST_CHECK_EQUAL(plan.modulus % factor, 0U);
    BOOST_CHECK(!plan.pulled.empty() && plan.pulled.size() < plan.modulus);
    on_every_target([&] { BOOST_CHECK(solver::cold_heaps(game, count, {}, 2, ColdMethod::sieve) == cold); });
  }
}

BOOST_AUTO_TEST_CASE(dense_sets) {
  std::vector<Heap> odd = interval(0, 1500);
  for (Heap& move : odd) move = 2 * move + 1;
  std::vector<Heap> broken = interval(1, 700);
  std::erase_if(broken, [](Heap move) { return move % 17 == 0; });
  std::vector<Heap> two_runs = interval(5, 1200);
  std::erase_if(two_runs, [](Heap move) { return move > 400 && move < 1000; });
  for (const Convention convention : conventions) {
    for (const auto& moves : {interval(1, 300), interval(2000, 4000), odd, broken, two_runs}) {
      check_against_plain(Game(moves, convention), 10'000);
    }
  }
}

BOOST_AUTO_TEST_CASE(values_pass_one_byte) {
  std::vector<Heap> gapped = interval(1, 3000);
  std::erase_if(gapped, [](Heap move) { return move > 400 && move % 3 == 0; });
  BOOST_CHECK_GT(std::ranges::max(solver::sieved_values(Game(gapped), 4000, {})), 255U);
  check_against_plain(Game(gapped), 4000);
}

BOOST_AUTO_TEST_CASE(convolves_in_pieces_when_memory_is_short) {
  constexpr Heap count = 30'000;
  Limits limits;
  limits.memory = 100'000;
  for (const Convention convention : conventions) {
    std::vector<Heap> moves = squares_below(count / 3);
    moves.push_back(count * 2 / 3);
    const Game game(moves, convention);
    BOOST_REQUIRE_LT(sieve::piece_length(game.moves(), count, limits.memory), count / 8);
    BOOST_CHECK(solver::cold_heaps(game, count, limits, 1, ColdMethod::convolution) == zeros_of(plain(game, count)));
  }
}

BOOST_AUTO_TEST_CASE(recovers_when_the_early_heaps_mislead) {
  // No heap below k is cold, and then k in a row are. Pushing them all would take k * k marks.
  constexpr Heap k = 150'000;
  Bitmap expected(sieve::words_for(4 * k));
  sieve::insert_range(expected, k, 2 * k);
  BOOST_CHECK(solver::cold_heaps(Game(interval(k, 2 * k), Convention::misere), 4 * k, {}) == expected);
}

BOOST_AUTO_TEST_CASE(pushes_across_many_stretches) {
  constexpr Heap count = 7'000'000;
  // Half of all heaps are cold in the first game, and very few in the second.
  std::vector<Heap> wide = interval(1, 3000);
  wide.insert(wide.end(), {2'100'700, 4'501'501});
  for (const std::vector<Heap>& moves : {std::vector<Heap>{1, 2'500'000}, wide}) {
    Bitmap hot(count / 64);
    Bitmap cold(count / 64);
    for (Heap heap = 0; heap < count; ++heap) {
      if (sieve::contains(hot, heap)) continue;
      sieve::insert(cold, heap);
      for (const Heap move : moves) {
        if (heap + move < count) sieve::insert(hot, heap + move);
      }
    }
    for (const unsigned jobs : {1U, 2U})
      BOOST_CHECK(solver::cold_heaps(Game(moves), count, {}, jobs, ColdMethod::sieve) == cold);
  }
}

BOOST_AUTO_TEST_CASE(known_answers_for_the_squares) {
  const Game game(squares_below(40'000'000));
  const Bitmap cold = solver::cold_heaps(game, 40'000'000, {});
  BOOST_CHECK_EQUAL(solver::population(cold), 183'496U);
  BOOST_CHECK(solver::cold_heaps(game, 40'000'000, {}, 2) == cold);
  const std::vector<NimValue> values = solver::sieved_values(game, Heap{1} << 20, {}, 2);
  const auto largest = std::max_element(values.begin(), values.end());
  BOOST_CHECK_EQUAL(*largest, 170U);
  BOOST_CHECK_EQUAL(largest - values.begin(), 1'027'166);
}

BOOST_AUTO_TEST_CASE(refuses_what_does_not_fit) {
  Limits small;
  small.memory = 1000;
  for (const Game& game : {Game(squares_below(100'000)), Game(interval(1, 100))}) {
    for (const auto& [count, limits] : {std::pair{Heap{100'000}, small}, {~Heap{0}, Limits{}}}) {
      BOOST_CHECK_THROW(solver::sieved_values(game, count, limits), solver::LimitReached);
      for (const ColdMethod method : methods) {
        BOOST_CHECK_THROW(solver::cold_heaps(game, count, limits, 1, method), solver::LimitReached);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(stops_on_request_and_reports_on_the_calling_thread) {
  constexpr Heap count = 4'000'000;
  const auto check_stops = [](const auto& work) {
    std::stop_source stop;
    Limits limits;
    limits.stop = stop.get_token();
    limits.on_progress = [&, caller = std::this_thread::get_id()](Heap reached) {
      if (std::this_thread::get_id() != caller) throw std::logic_error("progress from another thread");
      if (reached > count / 100) stop.request_stop();
    };
    BOOST_CHECK_THROW(work(limits), Interrupted);
  };
  const Game squares(squares_below(count));
  for (const ColdMethod method : methods) {
    check_stops([&](const Limits& limits) { solver::cold_heaps(squares, count, limits, 2, method); });
  }
  check_stops([&](const Limits& limits) { solver::sieved_values(squares, count, limits, 2); });
  check_stops([&](const Limits& limits) { solver::sieved_values(Game(interval(1, 100)), count, limits, 2); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace nimprove::test
