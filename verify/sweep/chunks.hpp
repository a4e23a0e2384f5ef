// Cuts the instances of a box into chunks for the threads of a sweep. They come in lexicographic order, in memory that
// does not grow with the box.
#pragma once

#include <deque>
#include <map>

#include "verify/sweep/space.hpp"
#include "verify/sweep/store/coverage.hpp"

namespace nimprove::sweep {

using store::Extent;

/// Consecutive candidates that differ in the last parameter only. Not all need meet the constraints.
struct Row {
  Instance first;
  std::uint64_t length = 1;

  /// The candidate at this offset, which may be one past the end.
  [[nodiscard]] Instance at(std::uint64_t offset) const;
};

/// Rows that hold every instance of an extent.
struct Chunk {
  Extent extent;
  std::vector<Row> rows;

  [[nodiscard]] std::uint64_t candidates() const;
  /// Keeps the first `count` candidates, of which there must be more, and returns the rest.
  Chunk split_after(std::uint64_t count);
};

/// Its chunks tile the extents that it is given.
class ChunkSource {
 public:
  ChunkSource(const Space& space, Box box, const std::vector<Extent>& extents, const Limits& limits);

  /// The first chunk that is not in a worker's hands, with at most this many candidates. It may have none, so that the
  /// caller gets to check its limits even if no instance ever comes.
  std::optional<Chunk> next(std::uint64_t candidates);
  void put_back(Chunk chunk);
  [[nodiscard]] bool has_returns() const { return !returned_.empty(); }

 private:
  struct Pending {
    Box box;
    std::size_t parameter;  // Those before it are points.
    bool fresh;             // Its high end has not been narrowed yet.
  };
  void start_at(const Instance& from);
  std::optional<Row> next_row(std::uint64_t longest);

  const Space& space_;
  Box box_;
  exact::Evaluator evaluator_;
  std::stop_token stop_;
  std::deque<Extent> extents_;  // The first starts where the last chunk ended.
  std::vector<Pending> pending_;
  std::map<Instance, Chunk> returned_;
};

}  // namespace nimprove::sweep
