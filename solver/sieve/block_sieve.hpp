// Finds the heaps of a block that have a move to a cold heap of an earlier block, many heaps at a time.
//
// Each residue class mod m has a bitmap of its own, in which a move is still a shift. A tile of one class ORs the
// shifted bitmaps of the pulled classes, densest first, and stops once all its heaps are hot. So the classes without
// cold heaps cost little as targets and nothing as sources. The limit is the kernel's, on the tiles with a cold heap.
#pragma once

#include <iterator>
#include <numeric>

#include "solver/sieve/kernel.hpp"
#include "solver/workers.hpp"

namespace nimprove::solver::sieve {

/// How to sieve the next stretch of heaps. It is chosen from the cold heaps so far, and affects only the speed.
struct Plan {
  /// Heaps are split into classes by their residue.
  std::size_t modulus = 1;
  /// The classes whose cold heaps are pulled, densest first. The cold heaps of all others are pushed.
  std::vector<std::size_t> pulled;
  /// Tiles of each class in one block.
  std::size_t tiles = 1;
  /// More pushed heaps than this refute the plan.
  Heap most_pushed = 0;
  /// The estimated cost, in processor cycles.
  double cycles = 0;
};

/// A plan for heaps begin..end-1, from the cold heaps before them. Both ends are multiples of 64; no move reaches
/// `end`.
Plan make_plan(Moves moves, std::span<const Word> cold, Heap begin, Heap end);

class BlockSieve {
 public:
  /// For blocks that begin below `end`.
  BlockSieve(Moves moves, const Plan& plan, Heap end, Team& team)
      : short_moves_(moves_in(moves, 0, plan.modulus * plan.tiles * tile_bits)),
        waiting_(moves),
        plan_(plan),
        team_(team),
        groups_(plan.modulus),
        padding_(plan.tiles * tile_words + 1),
        cold_(plan.modulus),
        targets_(plan.modulus * plan.tiles),
        order_(targets_.size()),
        live_(plan.modulus),
        near_(plan.modulus) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const std::size_t source : plan.pulled) cold_[source].resize(words_for(end / plan.modulus) + 2 * padding_);
  }

  /// Blocks begin at the multiples of this.
  [[nodiscard]] Heap block_size() const { return plan_.modulus * plan_.tiles * tile_bits; }

  /// Keeps a cold heap for later blocks. Returns false, and does nothing, if its class is not pulled.
  bool keep(Heap heap) {
    std::vector<Word>& cold = cold_[heap % plan_.modulus];
    if (cold.empty()) return false;
    insert(cold, padding_ * word_bits + heap / plan_.modulus);
    return true;
  }

  /// Marks those of the heaps begin..end-1 that have a move to a kept heap. They are whole words of one block, and
  /// blocks come in increasing order. `poll` is called now and then, on this thread, and may throw.
  void pull(std::span<Word> hot, Heap begin, Heap end, const std::function<void()>& poll) {
    if (plan_.pulled.empty() || is_full(words_of(hot, begin, end))) return;
    const std::size_t modulus = plan_.modulus;
    for (; !waiting_.empty() && waiting_.front() < end; waiting_ = waiting_.subspan(1)) {
      const Heap quotient = waiting_.front() / modulus;
      groups_[waiting_.front() % modulus][quotient % 8].push_back(quotient / 8);
    }
    const Heap origin = begin - begin % block_size();
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      const Heap first = origin + i / plan_.tiles + i % plan_.tiles * tile_bits * modulus;
      targets_[i] = {.tile = {full_word}, .first = first, .settled = 1, .full = first >= end};
    }

    const std::size_t workers = last_windows_ >= team_.size() * thread_windows ? team_.size() : 1;
    std::atomic<std::size_t> windows = 0;
    std::atomic<bool> abandoned = false;
    const auto share = [&](std::size_t worker) {
      try {
        windows += pull_share(worker, workers, {hot, begin, end}, [&] {
          if (worker == 0) poll();
          return !abandoned;
        });
      } catch (...) {
        abandoned = true;
        throw;
      }
    };
    workers == 1 ? share(0) : team_.run(share);
    last_windows_ = windows;
    write_back(hot, begin, end);
  }

  /// The moves by which a cold heap of the block last pulled can make another of its heaps hot that was not before.
  Moves near_moves(Heap heap) {
    NearMoves& near = near_[heap % plan_.modulus];
    if (near.version != version_) {
      near.version = version_;
      near.moves.clear();
      std::copy_if(short_moves_.begin(), short_moves_.end(), std::back_inserter(near.moves),
                   [&](Heap move) { return live_[(heap + move) % plan_.modulus] != 0; });
    }
    return near.moves;
  }

 private:
  /// Windows between two looks at whether a tile is full: enough to hide the cost of the shift.
  static constexpr std::size_t slice_windows = 128;

  /// The threads share no less work than this, about 0.05 ms.
  static constexpr std::size_t thread_windows = std::size_t{1} << 14;

  /// Work between two polls, about 10 ms.
  static constexpr std::size_t poll_windows = std::size_t{1} << 21;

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
  struct Block {
    std::span<const Word> hot;
    Heap begin;
    Heap end;
  };

  /// Pulls the class `source` into a target of the class `residue`, and returns the number of windows read.
  std::size_t pull_class(std::size_t source, std::size_t residue, Target& target, const Block& block) const {
    const bool borrow = residue < source;
    const Groups& groups = groups_[residue + (borrow ? plan_.modulus : 0) - source];
    const Word* window = &cold_[source][padding_ + target.first / plan_.modulus / word_bits - 1];
    std::size_t windows = 0;
    for (std::size_t done = 0;; done += slice_windows) {
      const std::size_t before = windows;
      for (std::size_t shift = 0; shift < groups.size(); ++shift) {
        if (groups[shift].size() <= done) continue;
        const auto slice = std::span(groups[shift]).subspan(done, std::min(slice_windows, groups[shift].size() - done));
        windows += slice.size();
        target.full = kernel_(target.tile, window, slice, static_cast<int>(shift) + (borrow ? 1 : 0));
        if (target.full) return windows;
      }
      if (windows == before) return windows;
      target.full = !has_candidate(target, block);
      if (target.full) return windows;
    }
  }

  /// Whether some heap of the target may still be cold. Up to the first such, it copies the marks made by other means;
  /// copying them all would cost more than the pull.
  bool has_candidate(Target& target, const Block& block) const {
    for (; target.settled < window_words; ++target.settled) {
      for (Word& word = target.tile[target.settled]; word != full_word; word |= word + 1) {
        const Heap heap = target.first + ((target.settled - 1) * word_bits + lowest_bit(~word)) * plan_.modulus;
        if (heap >= block.end) return false;
        if (heap >= block.begin && !contains(block.hot, heap)) return true;
      }
    }
    return false;
  }

  /// Fills every `workers`-th target, and returns the number of windows read. Each source in turn stays in the cache.
  std::size_t pull_share(std::size_t worker, std::size_t workers, const Block& block,
                         const std::function<bool()>& go_on) {
    std::size_t windows = 0;
    std::size_t next_poll = poll_windows;
    for (const std::size_t source : plan_.pulled) {
      for (std::size_t place = worker; place < order_.size(); place += workers) {
        const std::size_t i = order_[place];
        if (targets_[i].full) continue;
        windows += pull_class(source, i / plan_.tiles, targets_[i], block);
        if (windows < next_poll) continue;
        if (!go_on()) return windows;
        next_poll = windows + poll_windows;
      }
    }
    return windows;
  }

  /// Returns to the order of the heaps, by way of the few that no pull has reached.
  void write_back(std::span<Word> hot, Heap begin, Heap end) {
    const std::span<Word> block = words_of(hot, begin, end);
    candidates_.assign(block.size(), 0);
    std::vector<char> live = live_;
    for (const Target& target : targets_) {
      if (target.full) continue;
      live[target.first % plan_.modulus] = 1;
      for (std::size_t word = target.settled; word < window_words; ++word) {
        for (Word open = ~target.tile[word]; open != 0; open &= open - 1) {
          const Heap heap = target.first + ((word - 1) * word_bits + lowest_bit(open)) * plan_.modulus;
          if (heap >= begin && heap < end) insert(candidates_, heap - begin);
        }
      }
    }
    for (std::size_t word = 0; word < block.size(); ++word) block[word] |= ~candidates_[word];
    if (live == live_) return;
    ++version_;
    live_ = std::move(live);
    std::ranges::sort(order_, {}, [&](std::size_t i) { return std::pair(live_[i / plan_.tiles] == 0, i); });
  }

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
