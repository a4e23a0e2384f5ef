// Implements the installed header <nimprove/solver.hpp>, whose functions must keep working in every release.
#include "nimprove/solver.hpp"
#include "solver/sieve/bits.hpp"
#include "solver/solve.hpp"

namespace nimprove {
namespace {

solver::Game game_of(const std::vector<std::uint64_t>& moves, Play play) {
  using solver::Convention;
  return solver::Game(moves, play == Play::misere ? Convention::misere
                             : play == Play::sink ? Convention::sink
                                                  : Convention::normal);
}

Periods periods_of(const solver::Game& game, solver::ValueKind value_kind) {
  const solver::Periodicity found = solver::periodicity(game, value_kind, {});
  return {found.preperiod, found.period};
}

}  // namespace

std::vector<std::uint32_t> nim_values(const std::vector<std::uint64_t>& moves, std::uint64_t count, Play play) {
  const Limits limits;
  limits.require_memory(count, sizeof(std::uint32_t), "the list of values");
  std::vector<std::uint32_t> values;
  values.reserve(count);
  solver::stream_values(game_of(moves, play), solver::ValueKind::nim, 0, count, limits,
                        [&](auto run) { values.insert(values.end(), run.begin(), run.end()); });
  return values;
}

std::vector<std::uint64_t> cold_heaps(const std::vector<std::uint64_t>& moves, std::uint64_t end, Play play) {
  const Limits limits;
  if (end > limits.max_heap) throw solver::LimitReached("at most 10^11 heaps are computed");
  std::vector<std::uint64_t> heaps;
  std::uint64_t first = 0;
  solver::stream_cold(game_of(moves, play), end, limits, [&](std::span<const std::uint64_t> words) {
    limits.require_memory(3 * heaps.size(), sizeof(std::uint64_t), "the list of cold heaps");
    solver::sieve::for_each_member(words, 0, 64 * words.size(), [&](solver::Heap at) { heaps.push_back(first + at); });
    first += 64 * words.size();
  });
  return heaps;
}

Periods nim_periods(const std::vector<std::uint64_t>& moves, Play play) {
  return periods_of(game_of(moves, play), solver::ValueKind::nim);
}

Periods outcome_periods(const std::vector<std::uint64_t>& moves, Play play) {
  return periods_of(game_of(moves, play), solver::ValueKind::outcome);
}

}  // namespace nimprove
