#include "solver/tables/heap_dependent.hpp"

namespace nimprove::solver {
namespace {

std::span<const MoveRun> moves_of(const MovesAt& moves, Heap heap) {
  return heap == 0 ? std::span<const MoveRun>() : moves(heap);
}

class HeapDependentTable final : public ValueTable {
 public:
  HeapDependentTable(MovesAt moves, Convention convention) : moves_(std::move(moves)), tally_(convention, {}) {}

  [[nodiscard]] Heap size() const override { return tally_.size(); }
  [[nodiscard]] NimValue at(Heap heap) const override { return tally_.at(heap); }
  void compute(Heap end, const Limits& limits) override {
    while (size() < end) tally_.append(moves_of(moves_, size()), limits);
  }

 private:
  [[nodiscard]] std::optional<Periodicity> certain_periodicity() const override { return std::nullopt; }

  MovesAt moves_;
  OptionTally tally_;
};

}  // namespace

std::unique_ptr<ValueTable> heap_dependent_table(MovesAt moves, Convention convention) {
  return std::make_unique<HeapDependentTable>(std::move(moves), convention);
}

void extend_remoteness(const MovesAt& moves, Convention convention, Heap end, const Limits& limits,
                       std::vector<Heap>& lengths) {
  limits.require_memory(end, 3 * sizeof(Heap), "the table of the game's values");
  const Boundary boundary = boundary_of(convention);
  for (Heap heap = lengths.size(); heap < end; ++heap) {
    if (heap % 64 == 0) limits.checkpoint(heap);
    OptionLengths options(boundary);
    for (const auto& [first, last] : moves_of(moves, heap)) {
      for (Heap move = first; move <= std::min(last, heap); ++move) options.add(lengths[heap - move]);
      if (last > heap && boundary.moves_pass_zero) options.add(0);
    }
    lengths.push_back(options.remoteness());
  }
}

}  // namespace nimprove::solver
