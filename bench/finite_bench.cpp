// Finite games, against the plain algorithms.
#include "bench/ratio.hpp"
#include "solver/solve.hpp"

namespace nimprove::bench {
namespace {

using solver::Game;
using solver::Heap;
using solver::NimValue;
using solver::ValueKind;

/// Of the last 64 values, which depend on all before them.
Heap digest(std::span<const NimValue> run) {
  Heap total = 0;
  for (const NimValue value : run.last(64)) total = total * 31 + value;
  return total;
}

/// Every heap is computed; no period is used.
constexpr Heap stream_length = Heap{1} << 28;

Job plain_stream(const Game& game) {
  return [=] {
    Heap last = 0;
    plain_values(game, ValueKind::nim, stream_length, {}, [&](auto run) { last = digest(run); });
    return last;
  };
}

/// The heaps before `from` stay in bit planes, and the others are turned into one integer each.
Job fast_stream(const Game& game, Heap from = stream_length - 64) {
  return [=] {
    Heap last = 0;
    stream_values(game, ValueKind::nim, from, stream_length, {}, [&](auto run) { last = digest(run); });
    return last;
  };
}

using Finder = solver::Periodicity (*)(const Game&, ValueKind, const Limits&);

Job period_of(Finder find, const Game& game) {
  return [=] {
    const auto [preperiod, period, saltus] = find(game, ValueKind::nim, {});
    return 3 * preperiod + period + saltus;
  };
}

Job all_triples(Finder find, Heap largest) {
  return [=] {
    const Limits limits;
    Heap total = 0;
    for (Heap c = 3; c <= largest; ++c) {
      for (Heap b = 2; b < c; ++b) {
        for (Heap a = 1; a < b; ++a) {
          const auto [preperiod, period, saltus] = find(Game({a, b, c}), ValueKind::nim, limits);
          total += 3 * preperiod + period + saltus;
        }
      }
    }
    return total;
  };
}

const Game long_moves({1000, 2501, 3501});
const Game short_moves({2, 5, 7});
const Game mixed_moves({5, 40, 151, 186, 191});
const Game cubic({200, 800, 2401, 3201});

[[maybe_unused]] const bool registered =
    compare("stream/1000,2501,3501/planes", plain_stream(long_moves), fast_stream(long_moves)) &&
    compare("stream/1000,2501,3501/integers", plain_stream(long_moves), fast_stream(long_moves, 0), 1) &&
    compare("stream/2,5,7/planes", plain_stream(short_moves), fast_stream(short_moves)) &&
    compare("stream/2,5,7/integers", plain_stream(short_moves), fast_stream(short_moves, 0), 1) &&
    compare("stream/5,40,151,186,191/planes", plain_stream(mixed_moves), fast_stream(mixed_moves)) &&
    compare("stream/5,40,151,186,191/integers", plain_stream(mixed_moves), fast_stream(mixed_moves, 0), 1) &&
    compare("period/200,800,2401,3201", period_of(solver::plain_periodicity, cubic),
            period_of(solver::periodicity, cubic), 1) &&
    compare("period/triples_to_256", all_triples(solver::plain_periodicity, 256), all_triples(solver::periodicity, 256),
            1);

}  // namespace
}  // namespace nimprove::bench
