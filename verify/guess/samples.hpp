// Solves single games of a family for the guesser, and remembers their periods.
#pragma once

#include <map>

#include "solver/limits.hpp"
#include "verify/guess/family.hpp"

namespace nimprove::guess {

/// Belongs to one thread. Its members throw solver::Interrupted.
class Samples {
 public:
  Samples(const Family& family, solver::Limits limits) : family_(family), limits_(std::move(limits)) {}

  /// Empty if the first `heaps` heaps, or as many as the limits allow, show no period.
  std::optional<solver::Periodicity> periods(Integer value, solver::Heap heaps);
  /// The first nim-values as digits; empty if one is above 9.
  [[nodiscard]] std::optional<std::string> letters(Integer value, solver::Heap count) const;

  [[nodiscard]] const Family& family() const { return family_; }
  [[nodiscard]] const std::stop_token& stop() const { return limits_.stop; }

 private:
  struct Search {
    solver::Heap heaps = 0;
    std::optional<solver::Periodicity> found;
  };

  const Family& family_;
  solver::Limits limits_;
  std::map<Integer, Search> searches_;
};

}  // namespace nimprove::guess
