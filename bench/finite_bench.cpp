// Finite games, against the plain algorithms.
#include "bench/ratio.hpp"
#include "solver/solve.hpp"

namespace nimprove::bench {
namespace {

using solver::Game;
using solver::Heap;
using solver::NimValue;
using solver::Reading;

/// Of the last 64 values, which depend on all before them.
Heap digest(std::span<const NimValue> run) {
  Heap total = 0;
  for (const NimValue value : run.last(64)) total = total * 31 + value;
  return total;
}

/// Every heap is computed; no period is used. `count` is a multiple of 2^16.
bool compare_streams(const std::string& name, const Game& game, Heap count) {
  const Job plain = [=] {
    Heap last = 0;
    plain_values(game, Reading::nim, count, {}, [&](auto run) { last = digest(run); });
    return last;
  };
  const auto fast_from = [=](Heap from) {
    return [=] {
      Heap last = 0;
      stream_values(game, Reading::nim, from, count, {}, [&](auto run) { last = digest(run); });
      return last;
    };
  };
  return compare("stream/" + name + "/planes", plain, fast_from(count - 64)) &&
         compare("stream/" + name + "/integers", plain, fast_from(0));
}

using Finder = solver::Periodicity (*)(const Game&, Reading, const solver::Limits&);

Job period_of(Finder find, const Game& game) {
  return [=] {
    const auto [preperiod, period] = find(game, Reading::nim, {});
    return 3 * preperiod + period;
  };
}

Job all_triples(Finder find, Heap largest) {
  return [=] {
    const solver::Limits limits;
    Heap total = 0;
    for (Heap c = 3; c <= largest; ++c) {
      for (Heap b = 2; b < c; ++b) {
        for (Heap a = 1; a < b; ++a) {
          const auto [preperiod, period] = find(Game({a, b, c}), Reading::nim, limits);
          total += 3 * preperiod + period;
        }
      }
    }
    return total;
  };
}

const Game cubic({200, 800, 2401, 3201});

[[maybe_unused]] const bool registered =
    compare_streams("1000,2501,3501", Game({1000, 2501, 3501}), Heap{1} << 28) &&
    compare_streams("2,5,7", Game({2, 5, 7}), Heap{1} << 27) &&
    compare_streams("5,40,151,186,191", Game({5, 40, 151, 186, 191}), Heap{1} << 27) &&
    compare("period/200,800,2401,3201", period_of(solver::plain_periodicity, cubic),
            period_of(solver::periodicity, cubic), 2) &&
    compare("period/triples_to_256", all_triples(solver::plain_periodicity, 256), all_triples(solver::periodicity, 256),
            1);

}  // namespace
}  // namespace nimprove::bench
