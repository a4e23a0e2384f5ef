// Clears a large table in steps that can be interrupted: the first touch of a gigabyte takes most of a second.
#pragma once

#include <cstddef>
#include <vector>

#include "solver/limits.hpp"

namespace nimprove::solver::sieve {

/// As `table.assign(size, 0)`, with a checkpoint at the heap `reached` between its steps.
template <class T>
void fill_with_zeros(std::vector<T>& table, std::size_t size, const Limits& limits, Heap reached) {
  constexpr std::size_t step = (std::size_t{1} << 24) / sizeof(T);  // About 10 ms.
  table.clear();
  table.reserve(size);
  while (size - table.size() > step) {
    table.resize(table.size() + step);
    limits.checkpoint(reached);
  }
  table.resize(size);
}

}  // namespace nimprove::solver::sieve
