#include "verify/guess/samples.hpp"

#include "solver/solve.hpp"

namespace nimprove::guess {

std::optional<solver::Periodicity> Samples::periods(Integer value, solver::Heap heaps) {
  if (limits_.stop.stop_requested()) throw solver::Interrupted();
  Search& search = searches_[value];
  if (search.found || search.heaps >= heaps) return search.found;
  solver::Limits limits = limits_;
  limits.max_heap = std::min(limits.max_heap, heaps);
  try {
    search.found = solver::periodicity(family_.at(value), solver::ValueKind::nim, limits);
  } catch (const solver::LimitReached&) {
    search.heaps = heaps;
  }
  return search.found;
}

std::optional<std::string> Samples::letters(Integer value, solver::Heap count) const {
  if (limits_.stop.stop_requested()) throw solver::Interrupted();
  return words::nim_letters(family_.at(value), count, limits_);
}

}  // namespace nimprove::guess
