// The sieve against the textbook loops, against convolutions, and on one thread against two.
#include "solver/methods.hpp"

#include <numeric>
#include <span>
#include <vector>

#include "bench/ratio.hpp"

namespace nimprove::bench {
namespace {

using solver::Bitmap;
using solver::ColdMethod;
using solver::Game;
using solver::Heap;

/// Gives the moves for so many heaps.
using Family = Game (*)(Heap count);

Game squares(Heap count) {
  std::vector<Heap> moves;
  for (Heap root = 1; root * root < count; ++root) moves.push_back(root * root);
  return Game(std::move(moves));
}

Game primes(Heap count) {
  std::vector<Heap> moves;
  std::vector<bool> composite(count);
  for (Heap number = 2; number < count; ++number) {
    if (composite[number]) continue;
    moves.push_back(number);
    for (Heap multiple = number * number; multiple < count; multiple += number) composite[multiple] = true;
  }
  return Game(std::move(moves));
}

/// The moves and the cold heaps are both dense, which is the sieve's worst case.
Game wide_interval(Heap count) {
  std::vector<Heap> moves(count / 8);
  std::iota(moves.begin(), moves.end(), count / 8);
  return Game(std::move(moves));
}

template <class T>
std::uint64_t digest(std::span<const T> items, std::uint64_t hash = 0) {
  for (const T item : items) hash = hash * 0x9E3779B97F4A7C15 + item;
  return hash;
}

/// For each cold heap and each move, sets the bit of their sum.
Job bit_sieve(Family family, Heap count) {
  return [=] {
    const Game game = family(count);
    Bitmap hot((count + 63) / 64);
    Bitmap cold(hot.size());
    for (Heap heap = 0; heap < count; ++heap) {
      if ((hot[heap / 64] >> (heap % 64) & 1) != 0) continue;
      cold[heap / 64] |= Heap{1} << (heap % 64);
      for (const Heap move : game.moves()) {
        const Heap sum = heap + move;
        if (sum >= count) break;
        hot[sum / 64] |= Heap{1} << (sum % 64);
      }
    }
    return digest<std::uint64_t>(cold);
  };
}

Job cold(Family family, Heap count, ColdMethod method = ColdMethod::automatic, unsigned jobs = 1) {
  return [=] { return digest<std::uint64_t>(solver::cold_heaps(family(count), count, {}, jobs, method)); };
}

Job plain_values(Family family, Heap count) {
  return [=] {
    std::uint64_t hash = 0;
    solver::plain_values(family(count), solver::ValueKind::nim, count, {}, [&](auto run) { hash = digest(run, hash); });
    return hash;
  };
}

Job values(Family family, Heap count, unsigned jobs = 1) {
  return [=] { return digest<solver::NimValue>(solver::sieved_values(family(count), count, {}, jobs)); };
}

/// The times include listing the moves.
Job by(ColdMethod method, Family family) { return cold(family, 4'000'000, method); }

using enum ColdMethod;

constexpr Heap cold_count = 40'000'000;
constexpr Heap value_count = Heap{1} << 22;

const bool registered =
    compare("cold/squares/4e7/sieve_vs_bit_sieve", bit_sieve(squares, cold_count), cold(squares, cold_count)) &&
    compare("cold/squares/4e8/two_jobs_vs_one", cold(squares, 10 * cold_count),
            cold(squares, 10 * cold_count, automatic, 2), 5) &&
    compare("cold/squares/4e6/sieve_vs_convolution", by(convolution, squares), by(sieve, squares)) &&
    compare("cold/squares/4e6/automatic_vs_convolution", by(convolution, squares), by(automatic, squares)) &&
    compare("cold/primes/4e6/sieve_vs_convolution", by(convolution, primes), by(sieve, primes)) &&
    compare("cold/primes/4e6/automatic_vs_convolution", by(convolution, primes), by(automatic, primes)) &&
    compare("cold/interval/4e6/sieve_vs_convolution", by(convolution, wide_interval), by(sieve, wide_interval)) &&
    compare("cold/interval/4e6/automatic_vs_convolution", by(convolution, wide_interval),
            by(automatic, wide_interval)) &&
    compare("values/squares/2^22/sieve_vs_plain", plain_values(squares, value_count), values(squares, value_count),
            1) &&
    compare("values/squares/2^22/two_jobs_vs_one", values(squares, value_count), values(squares, value_count, 2), 1);

}  // namespace
}  // namespace nimprove::bench
