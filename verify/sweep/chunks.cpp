#include "verify/sweep/chunks.hpp"

namespace nimprove::sweep {

Instance Row::at(std::uint64_t offset) const {
  Instance instance = first;
  if (offset > 0) instance.back() += offset;
  return instance;
}

std::uint64_t Chunk::candidates() const {
  std::uint64_t count = 0;
  for (const Row& row : rows) count += row.length;
  return count;
}

Chunk Chunk::split_after(std::uint64_t count) {
  auto row = rows.begin();
  for (; count >= row->length; ++row) count -= row->length;
  Chunk rest{{row->at(count), extent.to}, {row, rows.end()}};
  rest.rows.front() = {rest.extent.from, row->length - count};
  row->length = count;
  rows.erase(count == 0 ? row : row + 1, rows.end());
  extent.to = rest.extent.from;
  return rest;
}

ChunkSource::ChunkSource(const Space& space, Box box, const std::vector<Extent>& extents, const Limits& limits)
    : space_(space),
      box_(std::move(box)),
      evaluator_(space.theory().tree, limits.at_most(narrowing_steps)),
      stop_(limits.stop),
      extents_(extents.begin(), extents.end()) {
  if (!extents_.empty()) start_at(extents_.front().from);
}

/// What follows an instance is one box for each parameter: those before it stay, and it grows.
void ChunkSource::start_at(const Instance& from) {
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

std::optional<Row> ChunkSource::next_row(std::uint64_t longest) {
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

std::optional<Chunk> ChunkSource::next(std::uint64_t candidates) {
  if (!returned_.empty()) {
    Chunk chunk = std::move(returned_.extract(returned_.begin()).mapped());
    if (chunk.candidates() > candidates) put_back(chunk.split_after(candidates));
    return chunk;
  }
  if (extents_.empty()) return std::nullopt;
  Extent& rest = extents_.front();
  Chunk chunk{{rest.from, rest.to}, {}};
  constexpr std::size_t most_rows = 64;  // Other workers wait while rows are found.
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

void ChunkSource::put_back(Chunk chunk) {
  Instance start = chunk.extent.from;
  returned_.emplace(std::move(start), std::move(chunk));
}

}  // namespace nimprove::sweep
