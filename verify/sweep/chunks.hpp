// Cuts the instances of a box into chunks for the threads of a sweep. They come in lexicographic order, in memory that
// does not grow with the box.
#pragma once

#include <deque>

#include "verify/sweep/sweep.hpp"

namespace nimprove::sweep {

/// Consecutive candidates that differ in the last parameter only. Not all need meet the constraints.
struct Row {
  Instance first;
  std::uint64_t length = 1;

  /// The candidate at this offset, which may be one past the end.
  [[nodiscard]] Instance at(std::uint64_t offset) const {
    Instance instance = first;
    if (offset > 0) instance.back() += offset;
    return instance;
  }
};

/// Rows that hold every instance of an extent.
struct Chunk {
  Extent extent;
  std::vector<Row> rows;

  [[nodiscard]] std::uint64_t candidates() const {
    std::uint64_t count = 0;
    for (const Row& row : rows) count += row.length;
    return count;
  }

  /// Keeps the first `count` candidates, of which there must be more, and returns the rest.
  Chunk split_after(std::uint64_t count) {
    auto row = rows.begin();
    for (; count >= row->length; ++row) count -= row->length;
    Chunk rest{{row->at(count), extent.to}, {row, rows.end()}};
    rest.rows.front() = {rest.extent.from, row->length - count};
    row->length = count;
    rows.erase(count == 0 ? row : row + 1, rows.end());
    extent.to = rest.extent.from;
    return rest;
  }
};

/// Its chunks tile the extents that it is given.
class ChunkSource {
 public:
  ChunkSource(const Space& space, Box box, const std::vector<Extent>& extents, const Limits& limits)
      : space_(space),
        box_(std::move(box)),
        evaluator_(space.theory().tree, limits.at_most(narrowing_steps)),
        stop_(limits.stop),
        extents_(extents.begin(), extents.end()) {
    if (!extents_.empty()) start_at(extents_.front().from);
  }

  /// The first chunk that is not in a worker's hands, with at most this many candidates. It may have none, so that the
  /// caller gets to check its limits even if no instance ever comes.
  std::optional<Chunk> next(std::uint64_t candidates) {
    if (!returned_.empty()) {
      Chunk chunk = std::move(returned_.extract(returned_.begin()).mapped());
      if (chunk.candidates() > candidates) put_back(chunk.split_after(candidates));
      return chunk;
    }
    if (extents_.empty()) return std::nullopt;
    Extent& rest = extents_.front();
    Chunk chunk{{rest.from, rest.to}, {}};
    constexpr std::size_t most_rows = 512;  // Other workers wait while rows are found.
    for (std::size_t rows = 0; rows < most_rows && candidates > 0; ++rows) {
      std::optional<Row> row = next_row(candidates);
      const bool is_last = !row || box_.empty() || (rest.to && row->at(row->length) >= *rest.to);
      if (row && row->length > 0 && !(rest.to && row->first >= *rest.to)) {
        if (is_last && rest.to) row->length = *(rest.to->back() - row->first.back()).natural();
        candidates -= row->length;
        chunk.rows.push_back(*row);
      }
      if (is_last) {
        extents_.pop_front();
        if (!extents_.empty()) start_at(extents_.front().from);
        return chunk;
      }
      rest.from = std::max(rest.from, row->at(row->length));
    }
    chunk.extent.to = rest.from;
    return chunk;
  }

  void put_back(Chunk chunk) {
    Instance start = chunk.extent.from;
    returned_.emplace(std::move(start), std::move(chunk));
  }

  [[nodiscard]] std::size_t parameters() const { return box_.size(); }
  [[nodiscard]] bool has_returns() const { return !returned_.empty(); }

 private:
  struct Pending {
    Box box;
    std::size_t parameter;  // Those before it are points.
    bool fresh;             // Its high end has not been narrowed yet.
  };

  /// What follows an instance is one box for each parameter: those before it stay, and it grows.
  void start_at(const Instance& from) {
    pending_.clear();
    if (from.empty()) pending_.push_back({box_, 0, true});
    Box box = box_;
    for (std::size_t i = 0; i < from.size(); ++i) {
      const Range& side = box_.at(i);
      const bool inside = from[i] >= side.low && !(side.high && from[i] > *side.high);
      box[i].low = std::max(side.low, i + 1 < from.size() ? from[i] + 1 : from[i]);
      pending_.push_back({box, i, true});
      if (!inside) break;
      box[i] = {from[i], from[i]};
    }
  }

  std::optional<Row> next_row(std::uint64_t longest) {
    while (!pending_.empty()) {
      if (stop_.stop_requested()) throw Interrupted();
      auto& [box, parameter, fresh] = pending_.back();
      if (box.empty()) {
        pending_.clear();
        return Row{};
      }
      if (!space_.narrow(evaluator_, box, parameter, std::exchange(fresh, false))) {
        pending_.pop_back();
        continue;
      }
      Range& side = box[parameter];
      Row row;
      for (const Range& each : box) row.first.push_back(each.low);
      if (parameter + 1 == box.size()) {
        row.length = *std::min(side.high ? *side.high - side.low + 1 : longest, Number(longest)).natural();
        side.low += row.length;
        return row;
      }
      Pending inner{box, parameter + 1, false};
      inner.box[parameter].high = side.low;
      side.low += 1;
      // Most bounds are like a < b, and so end at the value of the parameter before.
      if (!space_.narrow(evaluator_, inner.box, inner.parameter, true, inner.box[parameter].high))
        return Row{std::move(row.first), 0};
      pending_.push_back(std::move(inner));
    }
    return std::nullopt;
  }

  const Space& space_;
  Box box_;
  exact::Evaluator evaluator_;
  std::stop_token stop_;
  std::deque<Extent> extents_;  // The first starts where the last chunk ended.
  std::vector<Pending> pending_;
  std::map<Instance, Chunk> returned_;
};

}  // namespace nimprove::sweep
