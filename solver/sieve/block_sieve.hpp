// Finds the heaps of a block that have a move to a cold heap of an earlier block, many heaps at a time.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/sieve/bits.hpp"
#include "solver/sieve/kernel.hpp"
#include "solver/sieve/plan.hpp"
#include "solver/workers.hpp"

namespace nimprove::solver::sieve {

class BlockSieve {
 public:
  /// For blocks that begin below `end`.
  BlockSieve(Moves moves, const Plan& plan, Heap end, Team& team);

  /// Blocks begin at the multiples of this.
  [[nodiscard]] Heap block_size() const { return plan_.modulus * plan_.tiles * tile_bits; }

  /// Keeps a cold heap for later blocks. Returns false, and does nothing, if its class is not pulled.
  bool keep(Heap heap);

  /// Marks those of the heaps begin..end-1 that have a move to a kept heap. They are whole words of one block, and
  /// blocks come in increasing order. `poll` is called now and then, on this thread, and may throw.
  void pull(std::span<Word> hot, Heap begin, Heap end, const std::function<void()>& poll);

  /// The moves by which a cold heap of the block last pulled can make another of its heaps hot that was not before.
  Moves near_moves(Heap heap);

 private:
  /// The moves m * q + r of one residue r: q / 8 is listed under q mod 8.
  using Groups = std::array<std::vector<std::size_t>, 8>;

  /// One tile of one class. Its bit i stands for the heap `first + m * i`.
  struct alignas(64) Target {
    Tile tile;
    Heap first;
    std::size_t settled;  // Leading words of the tile that are known to be full.
    bool full;
  };

  /// The heaps being pulled, and those of them that are hot already.
  struct Range {
    std::span<const Word> hot;
    Heap begin;
    Heap end;
  };

  std::size_t pull_class(std::size_t source, std::size_t residue, Target& target, const Range& range) const;
  bool has_candidate(Target& target, const Range& range) const;
  std::size_t pull_share(std::size_t worker, std::size_t workers, const Range& range,
                         const std::function<bool()>& go_on);
  void write_back(std::span<Word> hot, Heap begin, Heap end);

  /// The moves shorter than a block that lead from a live class to one class.
  struct NearMoves {
    std::vector<Heap> moves;
    std::size_t version = 0;
  };

  Moves short_moves_;
  Moves waiting_;  // The moves that no block has been high enough for.
  Plan plan_;
  Team& team_;
  Kernel kernel_ = best_kernel();
  std::vector<Groups> groups_;
  std::size_t padding_;                  // Zero words that stand for the heaps below 0.
  std::vector<std::vector<Word>> cold_;  // By class; empty for those that are not pulled.
  std::vector<Target> targets_;          // By class, then by position.
  std::vector<std::size_t> order_;       // Of the targets, with those first that were the most work.
  std::vector<Word> candidates_;
  std::vector<char> live_;   // By class: whether some pull has left it a heap that may be cold.
  std::size_t version_ = 0;  // Counts the changes of `live_`.
  std::vector<NearMoves> near_;
  std::size_t last_windows_ = 0;  // The work of the previous block.
};

}  // namespace nimprove::solver::sieve
