// Positions that have several coordinates, such as the two heaps of Wythoff's game, and boxes of them.
#pragma once

#include <array>

#include "solver/game.hpp"

namespace nimprove::solver {

inline constexpr std::size_t most_coordinates = 8;

/// In a position it lies in 0..heap_ceiling-1. In a difference of two positions it may be negative.
using Coordinate = std::int64_t;
/// The coordinates past those of the game are 0.
using Tuple = std::array<Coordinate, most_coordinates>;

/// The value of a tuple that is no position of the game.
inline constexpr NimValue no_position = UINT32_MAX;

/// `start + times * step`.
inline Tuple moved(Tuple start, const Tuple& step, Coordinate times = 1) {
  for (std::size_t i = 0; i < most_coordinates; ++i) start[i] += times * step[i];
  return start;
}

/// The tuples from `first` to `last` in each coordinate. They are in order with the last coordinate running fastest,
/// and a *row* is those that differ only in that one.
struct Box {
  std::size_t dimension = 1;
  Tuple last{};
  Tuple first{};

  [[nodiscard]] Coordinate side(std::size_t axis) const { return last[axis] - first[axis] + 1; }
  [[nodiscard]] std::size_t row_length() const { return static_cast<std::size_t>(side(dimension - 1)); }

  /// The number of tuples, or `heap_ceiling` if there are more.
  [[nodiscard]] Heap size() const {
    Heap count = 1;
    for (std::size_t i = 0; i < dimension; ++i) {
      if (__builtin_mul_overflow(count, side(i), &count) || count > heap_ceiling) return heap_ceiling;
    }
    return count;
  }

  [[nodiscard]] bool has(const Tuple& tuple) const {
    for (std::size_t i = 0; i < dimension; ++i) {
      if (tuple[i] < first[i] || tuple[i] > last[i]) return false;
    }
    return true;
  }

  /// How many places a step of this vector moves on.
  [[nodiscard]] Coordinate stride_of(const Tuple& step) const {
    Coordinate places = 0;
    for (std::size_t i = 0; i < dimension; ++i) places = places * side(i) + step[i];
    return places;
  }
  /// For a box that starts at the origin.
  [[nodiscard]] std::size_t place_of(const Tuple& tuple) const { return static_cast<std::size_t>(stride_of(tuple)); }

  /// Moves a tuple to the same place in the next row. Returns false after the last row.
  bool next_row(Tuple& tuple) const {
    for (std::size_t i = dimension - 1; i-- > 0; tuple[i] = first[i]) {
      if (++tuple[i] <= last[i]) return true;
    }
    return false;
  }
};

}  // namespace nimprove::solver
