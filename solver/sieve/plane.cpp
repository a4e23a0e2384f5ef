// One bitmap holds the cold heaps below the point reached, and the heaps known to be hot above it. The heaps are taken
// in stages of growing length, each with a plan made from all before it, and a stage in blocks. A cold heap of a pulled
// class marks only its block, and later blocks pull it. One of a pushed class marks the rest of the stage, but a
// stretch at a time and together with the others, so that the marks stay in the cache.
#include "solver/sieve/plane.hpp"

#include <utility>

#include "solver/sieve/block_sieve.hpp"

namespace nimprove::solver::sieve {
namespace {

/// Each stage ends this many times as high as the one before, so that a plan looks ahead no further than it can see.
constexpr Heap stage_growth = 4;

/// No stage is cut shorter than this: planning would cost more than it saves.
constexpr Heap shortest_stage = 4096;

/// Work between two checkpoints, in marks and heaps: about 10 ms, and 0.1 s if every mark misses the cache.
constexpr Heap checkpoint_work = Heap{1} << 22;

/// The heaps that a thread marks together. Their bitmap is 256 KiB, which fits a second-level cache.
constexpr Heap stretch_heaps = Heap{1} << 21;

/// Each stretch costs each waiting heap a search of the moves, so no more than this many wait.
constexpr std::size_t most_pushers = std::size_t{1} << 13;

/// The threads share no fewer marks than this each, about 0.02 ms.
constexpr Heap thread_marks = Heap{1} << 13;

/// Counted down from the last heap, so that the costly last stage has a full share of the heaps to learn from.
Heap stage_end(Heap begin, Heap count) {
  Heap end = count;
  while (end / stage_growth >= std::max(2 * begin, shortest_stage)) end = words_for(end / stage_growth) * word_bits;
  return end;
}

class Stage {
 public:
  Stage(Moves moves, std::span<Word> heaps, const Plan& plan, Heap begin, Heap end, const PlaneOptions& options,
        Team& team)
      : moves_(moves),
        heaps_(heaps),
        options_(&options),
        team_(&team),
        block_sieve_(moves, plan, end, team),
        most_pushed_(plan.most_pushed),
        reached_(begin),
        horizon_(begin),
        end_(end) {}

  /// Returns the heap reached, which is short of the end if the plan was refuted.
  Heap run() {
    recall();
    while (reached_ < end_ && pushed_ <= most_pushed_) {
      decide_block(std::min(end_, (reached_ / block_sieve_.block_size() + 1) * block_sieve_.block_size()));
    }
    return reached_;
  }

 private:
  /// Treats the cold heaps of earlier stages that are still in reach by this stage's plan.
  void recall() {
    if (moves_.empty()) return;
    const Heap oldest = (reached_ - std::min(reached_, moves_.back())) / word_bits * word_bits;
    for_each_member(heaps_, oldest, reached_, [&](Heap heap) {
      if (!block_sieve_.keep(heap)) pushers_.push_back(heap);
      limit_pushers();
      spend(1);
    });
  }

  /// Moves the horizon on by whole blocks.
  void widen_horizon() {
    const Heap block = block_sieve_.block_size();
    const Heap first =
        std::exchange(horizon_, std::min(end_, (horizon_ + team_->size() * stretch_heaps + block) / block * block));
    push_between(pushers_, first, horizon_);
  }

  /// Too many pushers mark the rest of the stage at once, and are forgotten.
  void limit_pushers() {
    if (pushers_.size() < most_pushers) return;
    push_between(pushers_, horizon_, end_);
    pushers_.clear();
  }

  /// Marks those of the heaps first..last-1 that have a move to one of `cold`. Threads take parts of them in turn. The
  /// higher parts are longer, since most sets of moves thin out, and come first, since their marks miss the cache.
  void push_between(std::span<const Heap> cold, Heap first, Heap last) {
    const std::size_t most = checkpoint_work / (moves_.size() + 1) + 1;
    while (!cold.empty() && first < last) {
      const std::span some = cold.first(std::min(most, cold.size()));
      cold = cold.subspan(some.size());
      const Heap marks = some.size() * (moves_in(moves_, first - some.back(), last - some.front()).size() + 1);
      const std::size_t parts = marks >= team_->size() * thread_marks && team_->size() > 1 ? 3 * team_->size() : 1;
      const auto start_of = [&](std::size_t part) {
        return first + (last - first) / word_bits * part / parts * part / parts * word_bits;
      };
      std::atomic<std::size_t> taken = 0;
      const auto mark = [&](std::size_t /*worker*/) {
        for (std::size_t from_top = 0; (from_top = ++taken) <= parts;) {
          const Heap from = start_of(parts - from_top);
          const Heap to = start_of(parts - from_top + 1);
          for (const Heap heap : some)
            push(heaps_, heap, {std::ranges::lower_bound(moves_, from - heap), moves_.end()}, to);
        }
      };
      parts == 1 ? mark(0) : team_->run(mark);
      spend(marks);
    }
  }

  void decide_block(Heap block_end) {
    const Heap begin = reached_;
    if (horizon_ < block_end) widen_horizon();
    const std::size_t old_pushers = pushers_.size();
    options_->before(begin, block_end);
    block_sieve_.pull(heaps_, begin, block_end, [&] { options_->checkpoint(begin); });
    Heap base = begin;
    for (; base < block_end && pushed_ <= most_pushed_; base += word_bits) {
      settle_word(heaps_, base, [&](Heap heap) {
        const bool kept = block_sieve_.keep(heap);
        if (kept) return spend(push(heaps_, heap, block_sieve_.near_moves(heap), block_end));
        ++pushed_;
        pushers_.push_back(heap);
        spend(push(heaps_, heap, moves_, block_end));
      });
    }
    reached_ = base;
    push_between(std::span(pushers_).subspan(old_pushers), block_end, horizon_);
    limit_pushers();
    options_->after(begin, reached_);
    spend(reached_ - begin + moves_.size());
  }

  void spend(Heap work) {
    work_ += work;
    if (work_ < checkpoint_work) return;
    work_ = 0;
    options_->checkpoint(reached_);
  }

  Moves moves_;
  std::span<Word> heaps_;
  const PlaneOptions* options_;
  Team* team_;
  BlockSieve block_sieve_;
  std::vector<Heap> pushers_;  // Cold heaps of pushed classes that have marked only the heaps below `horizon_`.
  Heap most_pushed_;
  Heap reached_;
  Heap horizon_;
  Heap end_;
  Heap pushed_ = 0;
  Heap work_ = 0;
};

}  // namespace

Heap plane_words(Moves moves, Heap count) {
  // The plane, its copy by classes, and the moves in vectors that grow by doubling.
  return 2 * words_for(count) + 2 * moves.size();
}

bool sieve_plane(Moves moves, std::span<Word> heaps, const PlaneOptions& options) {
  const Heap count = heaps.size() * word_bits;
  Team team(options.jobs);
  for (Heap begin = 0; begin < count;) {
    options.checkpoint(begin);
    const Heap end = stage_end(begin, count);
    const Moves in_reach = moves_in(moves, 0, end);
    const Plan plan = make_plan(in_reach, heaps, begin, end);
    if (plan.cycles > options.most_cycles) return false;
    begin = Stage(in_reach, heaps, plan, begin, end, options, team).run();
  }
  return true;
}

}  // namespace nimprove::solver::sieve
