// Games on several heaps whose moves subtract the same vectors everywhere, solved on a whole box at once.
//
// In Wythoff's game a queen slides towards the origin: by (k, 0), (0, k) or (k, k) for any k >= 1. Those are three
// *slides*. Maharaja Nim adds a knight's moves, which are the two *vectors* (1, 2) and (2, 1).
#pragma once

#include "solver/limits.hpp"
#include "solver/positions.hpp"

namespace nimprove::solver {

/// The moves `first + k * step`, for all k >= 0.
struct Slide {
  Tuple first;
  Tuple step;
  friend auto operator<=>(const Slide&, const Slide&) = default;
};

/// No vector is 0 or has a negative coordinate, so the options of a position lie before it in its box.
struct GridGame {
  std::size_t dimension = 2;
  std::vector<Tuple> vectors;
  std::vector<Slide> slides;
  NimValue end_value = 0;  ///< Of a position with no move.

  /// Without the moves that do not fit into the box. A slide of which only the first move fits is a vector.
  [[nodiscard]] GridGame within(const Box& box) const;
};

/// For a game that has other moves too. It gets a tuple and the values of all before it, and appends the values of the
/// further options. It returns false if the tuple is no position.
using FurtherOptions = std::function<bool(const Tuple&, std::span<const NimValue> earlier, std::vector<NimValue>&)>;

/// The nim-values of the box from the origin to `last`, in its order. `further` may be empty.
std::vector<NimValue> grid_values(const GridGame& game, const Tuple& last, const FurtherOptions& further,
                                  const Limits& limits);

// Cold positions need no values. These are for a game that has no slide, or two coordinates.

inline bool has_cold_solver(const GridGame& game) { return game.slides.empty() || game.dimension == 2; }
/// Roughly the words of memory that a `ColdPositions` takes, and the steps that it takes to find them.
Heap cold_cost(const GridGame& game, const Tuple& last);

/// In the order of the box. Neither keeps more rows than the longest move spans.
void for_each_cold(const GridGame& game, const Box& box, const Limits& limits,
                   const std::function<void(const Tuple&)>& visitor);
Heap count_cold(const GridGame& game, const Box& box, const Limits& limits);

/// Those from the origin to `last`.
class ColdPositions {
 public:
  ColdPositions(const GridGame& game, const Tuple& last, const Limits& limits);

  [[nodiscard]] const Box& box() const { return box_; }
  /// For a tuple in the box.
  [[nodiscard]] bool contains(const Tuple& tuple) const;

 private:
  Box box_;
  Box words_;                                      // The same, with a word for 64 tuples of a row.
  std::vector<std::uint64_t> bits_;                // Without a slide.
  std::vector<std::array<Coordinate, 2>> listed_;  // With one, they are few.
};

}  // namespace nimprove::solver
