// Games whose moves lie in the same 64-bit words read the same addresses, and differ only in their shifts. So each lane
// of a vector plays a game of its own, 64 heaps to a step, in bit planes as kernel.hpp has them.
//
// Every few steps, all lanes are asked at once whether a sum of two moves is a period, since one usually is. Nothing
// is assumed: a lane that has run for a while also looks at every distance. A lane that is done takes the next game,
// because the slowest of eight games runs about three times as long as their mean.
//
// What limits it is the latency of a step where a move is below 64, and otherwise the shifts.
#include "solver/planes/lanes.hpp"

#include <algorithm>

#include "solver/planes/lane_history.hpp"
#include "solver/planes/triple.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/planes/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef NIMPROVE_LANES_ONCE
#define NIMPROVE_LANES_ONCE
namespace nimprove::solver::planes {

/// Neighbours in the list of games that can share a vector.
struct Run {
  std::uint64_t kind;
  std::uint32_t first, end;
};

/// Rows of words, which each thread keeps from one call to the next.
static Word* room_for(std::size_t words) {
  struct alignas(64) Line {
    std::array<Word, 8> words;
  };
  thread_local std::vector<Line> lines;
  if (lines.size() * 8 < words) lines.resize(words / 8 + 1);
  return lines.front().words.data();
}

}  // namespace nimprove::solver::planes
#endif

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::planes::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t most_lanes = 8;
using Tag = hn::CappedTag<Word, most_lanes>;
using Words = hn::Vec<Tag>;
using Index = std::int64_t;
struct alignas(64) PerLane : std::array<Word, most_lanes> {};

/// The bits that lie `left` earlier, with `right` = 63 - `left`. A shift by 64 would be undefined.
HWY_INLINE Words shifted(Words word, Words before, Words left, Words right) {
  return hn::Or(word << left, hn::ShiftRight<1>(before) >> right);
}

class Lanes {
 public:
  /// All the games are of one kind.
  Lanes(std::span<const Run> runs, std::span<const FewMoves> games, PeriodQuery query, const Limits& limits,
        std::span<Periodicity> found)
      : runs_(runs), next_(runs.front().first), games_(games), query_(query), limits_(limits), found_(found) {
    const auto& moves = games[next_].moves;
    moves_ = runs.front().kind >> 60;
    for (std::size_t i = 0; i < moves_; ++i) near_ += (words_[i] = moves[i] / 64) == 0 ? 1U : 0U;
    doublings_ = 7 - static_cast<int>(std::bit_width(moves[0]));
    paired_ = query.value_kind == ValueKind::nim && boundary_of(query.convention).is_plain();
    planes_ = query.value_kind == ValueKind::outcome ? 1 : static_cast<Index>(moves_) - (paired_ ? 1 : 0);
    row_size_ = planes_ * lanes();
    window_ = words_[moves_ - 1] + 1;
    most_kept_ = std::max<Index>(5 * window_ + 32, window_ <= 4 ? 1024 : 256);
    first_row_ = room_for(static_cast<std::size_t>(row_size_ * 5 * most_kept_));
    at_ = first_row_ + row_size_ * (2 * window_ + 2);
    std::fill(first_row_, at_, 0);
  }

  void run() {
    for (unsigned free = (1U << lanes()) - 1;;) {
      if (free != 0) refill(free);
      if (busy_ == 0) return;
      const Index rows = window_ + 2;
      make_room();
      extend(rows);
      now_ += rows;
      free = take_sums();
      if (now_ >= next_search_) free |= search();
    }
  }

 private:
  static Index lanes() { return static_cast<Index>(hn::Lanes(Tag())); }

  /// Heaps are counted from the first that obeys the mex rule.
  [[nodiscard]] Index origin_of(const FewMoves& game) const {
    switch (query_.convention) {
      case Convention::misere: return game.moves[0];
      case Convention::sink: return 1;
      case Convention::normal: break;
    }
    return 0;
  }

  void refill(unsigned free) {
    const Tag tag;
    busy_ &= ~free;
    const Words stays =
        hn::VecFromMask(tag, hn::Eq(hn::And(hn::Set(tag, free), hn::Set(tag, 1) << hn::Iota(tag, 0)), hn::Zero(tag)));
    for (Word* word = at_ - (window_ + 1) * row_size_; word != at_; word += lanes())
      hn::Store(hn::And(hn::Load(tag, word), stays), tag, word);
    for (; free != 0 && !runs_.empty(); free &= free - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(free));
      const FewMoves& game = games_[game_[lane] = next_];
      for (std::size_t i = 0; i < moves_; ++i) left_[i][lane] = game.moves[i] % 64U;
      start_[lane] = static_cast<Word>(now_);
      // With three moves, hardly any period is not a sum.
      search_at_[lane] = now_ + (moves_ <= 3 ? 64 : 8) * window_;
      next_search_ = std::min(next_search_, search_at_[lane]);
      busy_ |= 1U << lane;
      if (!boundary_of(query_.convention).is_plain()) write_first_heaps(lane, game);
      if (++next_ == runs_.front().end && !(runs_ = runs_.subspan(1)).empty()) next_ = runs_.front().first;
    }
    if (near_ < 2) return;
    Word second = 63;
    for (unsigned rest = busy_; rest != 0; rest &= rest - 1)
      second = std::min(second, left_[1][static_cast<std::size_t>(std::countr_zero(rest))]);
    rounds_ = 63 / static_cast<unsigned>(second);
  }

  /// Under the sink rule all earlier heaps have the value 0, and in misère play those below the least move have 1.
  void write_first_heaps(std::size_t lane, const FewMoves& game) {
    const bool is_sink = boundary_of(query_.convention).moves_pass_zero;
    if (!is_sink && planes_ == 1) return;
    Word* word = at_ + lane + (is_sink ? 0 : lanes());
    for (Index left = is_sink ? 64 * (window_ + 1) : game.moves[0]; left > 0; left -= 64)
      *(word -= row_size_) = left >= 64 ? ~Word{0} : ~(~Word{0} >> left);
  }

  /// Moves the rows that are still needed back to the start, soon enough that they stay in the cache.
  void make_room() {
    const Index used = (at_ - first_row_);
    if (used < row_size_ * std::min(4 * most_kept_, next_move_)) return;
    Index oldest = now_;
    for (unsigned rest = busy_; rest != 0; rest &= rest - 1)
      oldest = std::min(oldest, static_cast<Index>(start_[static_cast<std::size_t>(std::countr_zero(rest))]));
    const Index kept = std::min({now_ - oldest + 2 * window_ + 2, most_kept_, used / row_size_});
    if (kept * row_size_ < used) at_ = std::copy(at_ - kept * row_size_, at_, first_row_);
    next_move_ = 4 * kept + 64;
    if (++moves_back_ % 256 == 0) limits_.checkpoint(static_cast<Heap>(64 * (now_ - oldest)));
  }

  /// Those of the open heaps that take the value, if the moves below 64 bar others within the word. `alternate` in
  /// kernel.hpp settles the least move. Each round then makes as many more bits right as the second move is long.
  template <std::size_t Moves>
  [[nodiscard]] HWY_INLINE Words settled(Words open, const std::array<Words, Moves>& left) const {
    Words allowed = open;
    for (unsigned round = 0;; ++round) {
      Words taken = allowed;
      Words distance = left[0];
      for (int i = 0; i < doublings_; ++i, distance = hn::Add(distance, distance)) {
        taken = hn::Xor(taken, hn::And(allowed, taken << distance));
        allowed = hn::And(allowed, allowed << distance);
      }
      if (round == rounds_) return taken;
      allowed = hn::AndNot(taken << left[1], open);
#pragma GCC unroll 6
      for (std::size_t i = 2; i < Moves; ++i) {
        if (i < near_) allowed = hn::AndNot(taken << left[i], allowed);
      }
    }
  }

  template <std::size_t Moves, bool HasNear>
  HWY_NOINLINE void extend_with(Index rows) {
    const Tag tag;
    std::array<Words, Moves> left, right;
    std::array<Index, Moves> back{};
#pragma GCC unroll 6
    for (std::size_t i = 0; i < Moves; ++i) {
      left[i] = hn::Load(tag, left_[i].data());
      right[i] = hn::Sub(hn::Set(tag, 63), left[i]);
      back[i] = -words_[i] * row_size_;
    }
    const Index row_size = row_size_;
    const Words pairing = hn::Set(tag, paired_ ? ~Word{0} : 0);
    Word* at = at_;
    for (Word* const end = at_ += rows * row_size; at != end;) {
      Words valued = hn::Zero(tag);
      Words pairs = pairing;
      for (Word* const row_end = at + row_size; at != row_end; at += lanes(), pairs = hn::Zero(tag)) {
        const auto read = [&](std::size_t i) HWY_ATTR {
          const Words low = hn::ShiftRight<1>(hn::Load(tag, at + back[i] - row_size)) >> right[i];
          return HasNear && back[i] == 0 ? low : hn::Or(low, hn::Load(tag, at + back[i]) << left[i]);
        };
        Words by_least = read(0);
        Words barred = valued;
#pragma GCC unroll 6
        for (std::size_t i = 1; i < Moves; ++i) barred = hn::Or(barred, read(i));
        Words taken = hn::Not(hn::Or(barred, by_least));
        if constexpr (HasNear) {
          taken = settled(taken, left);
          by_least = hn::Or(by_least, taken << left[0]);
        }
        hn::Store(taken, tag, at);
        valued = hn::Or(hn::Or(valued, taken), hn::And(by_least, pairs));
      }
    }
  }

  void extend(Index rows) {
    if (moves_ == 3) return near_ > 0 ? extend_with<3, true>(rows) : extend_with<3, false>(rows);
    if (moves_ == 4) return near_ > 0 ? extend_with<4, true>(rows) : extend_with<4, false>(rows);
    near_ > 0 ? extend_with<6, true>(rows) : extend_with<6, false>(rows);
  }

  /// Finishes the games whose window recurs at a sum of two moves, and gives their lanes.
  unsigned take_sums() {
    constexpr Index words_between_tests = 4;
    const Tag tag;
    const Words zero = hn::Zero(tag);
    const Words age = hn::ShiftLeft<6>(hn::Sub(hn::Set(tag, static_cast<Word>(now_)), hn::Load(tag, start_.data())));
    const Words idle = hn::AndNot(hn::Set(tag, busy_), hn::Set(tag, 1) << hn::Iota(tag, 0));
    Words period = zero;
    for (std::size_t j = 1; j < moves_; ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const Words bits = hn::Add(hn::Load(tag, left_[i].data()), hn::Load(tag, left_[j].data()));
        const Words sum = hn::Add(bits, hn::Set(tag, static_cast<Word>(64 * (words_[i] + words_[j]))));
        const auto carries = hn::TestBit(bits, hn::Set(tag, 64));
        const Words left = hn::And(bits, hn::Set(tag, 63));
        const Words right = hn::Sub(hn::Set(tag, 63), left);
        // The earlier window must not end before the game begins.
        Words differing = hn::Or(hn::Or(idle, period), hn::ShiftRight<63>(hn::Sub(age, sum)));
        const Index back = -(words_[i] + words_[j]) * row_size_;
        const auto earlier = [&](const Word* own) HWY_ATTR {
          return hn::IfThenElse(carries, hn::Load(tag, own + back - row_size_), hn::Load(tag, own + back));
        };
        for (Index plane = 0; plane < planes_; ++plane) {
          const Word* own = at_ - row_size_ + plane * lanes();
          Words later = earlier(own);
          for (Index word = 1; word <= window_; ++word, own -= row_size_) {
            const Words before = earlier(own - row_size_);
            differing = hn::Or(differing, hn::Xor(hn::Load(tag, own), shifted(later, before, left, right)));
            later = before;
            if (window_ > words_between_tests && word % words_between_tests == 1 &&
                hn::AllFalse(tag, hn::Eq(differing, zero))) {
              plane = planes_;
              break;
            }
          }
        }
        period = hn::IfThenElse(hn::Eq(differing, zero), sum, period);
      }
    }
    PerLane periods;
    hn::Store(period, tag, periods.data());
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(tag, hn::Not(hn::Eq(period, zero)), mask.data());
    for (unsigned rest = mask[0]; rest != 0; rest &= rest - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
      finish(lane, history_of(lane).stripped(static_cast<std::uint32_t>(periods[lane])));
    }
    busy_ &= ~unsigned{mask[0]};
    return mask[0];
  }

  /// Tries all distances in the lanes whose turn it is, and gives those that are done or have run too long.
  HWY_NOINLINE unsigned search() {
    // The longest preperiods of three moves are a few times the square of the longest move. A game on its own is better
    // off with the general search.
    const Index patience = std::min(most_kept_ + (games_.size() > 1 ? 64 * window_ * window_ : 64 * window_),
                                    static_cast<Index>(limits_.max_heap / 64));
    unsigned done = 0;
    next_search_ = INT64_MAX;
    for (unsigned rest = busy_; rest != 0; rest &= rest - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
      if (const Index age = age_of(lane); now_ >= search_at_[lane]) {
        const Index period = history_of(lane).nearest_recurrence(std::min(age, rows_kept() - window_ - 1));
        if (period != 0 || age >= patience) {
          finish(lane, period);
          done |= 1U << lane;
          continue;
        }
        search_at_[lane] = now_ + (moves_ <= 3 ? 2 * age : age);
      }
      next_search_ = std::min(next_search_, search_at_[lane]);
    }
    return done;
  }

  [[nodiscard]] Index age_of(std::size_t lane) const { return now_ - static_cast<Index>(start_[lane]); }
  [[nodiscard]] Index rows_kept() const { return (at_ - first_row_) / row_size_; }
  [[nodiscard]] HWY_INLINE LaneHistory history_of(std::size_t lane) const {
    return {at_ + lane, row_size_, lanes(), window_};
  }

  HWY_INLINE void finish(std::size_t lane, Index period) {
    if (static_cast<Heap>(64 * age_of(lane)) > limits_.max_heap) period = 0;
    found_[game_[lane]] = query_.wants_preperiod && period != 0 ? with_preperiod(lane, period)
                                                                : Periodicity{0, static_cast<Heap>(period)};
  }

  /// Nothing if the preperiod ends in rows that are gone.
  [[nodiscard]] HWY_NOINLINE Periodicity with_preperiod(std::size_t lane, Index period) const {
    const FewMoves& game = games_[game_[lane]];
    const Index heaps = 64 * age_of(lane) + origin_of(game);
    const Index farthest = 64 * (rows_kept() - 1);
    Index place = heaps + 1;
    for (Index plane = 0; plane < planes_; ++plane) {
      // Where plane 0 differs, the paired plane 1 does a least move later.
      const Index lead = paired_ && plane == 0 ? game.moves[0] : 0;
      const Index own = history_of(lane).last_difference(plane, period, std::min(place + lead, farthest));
      place = own == farthest ? place : own - lead;
    }
    if (place + game.moves[0] >= farthest) return {0, 0};
    return {static_cast<Heap>(heaps + 1 - place), static_cast<Heap>(period)};
  }

  std::array<PerLane, FewMoves::most> left_{};  // Of each move, the bits past its whole words.
  PerLane start_{};                             // The time at which each lane took its game.
  std::array<Index, most_lanes> search_at_{};
  std::array<std::uint32_t, most_lanes> game_{};
  std::array<Index, FewMoves::most> words_{};
  std::span<const Run> runs_;  // What no lane has taken yet, from `next_` on.
  std::uint32_t next_;
  std::span<const FewMoves> games_;
  PeriodQuery query_;
  const Limits& limits_;
  std::span<Periodicity> found_;
  std::size_t moves_ = 0;
  std::size_t near_ = 0;  // The moves below 64.
  int doublings_ = 0;     // Of the least move, until it passes a word.
  unsigned rounds_ = 0;   // After the first.
  bool paired_ = false;   // In normal play plane 1 is plane 0 moved by the least move, and is not stored.
  Index planes_ = 0;
  Index row_size_ = 0;  // A row has a word for each plane and lane.
  Index window_ = 0;
  Index most_kept_ = 0;
  Word* first_row_ = nullptr;
  Word* at_ = nullptr;
  Index now_ = 0;  // In rows.
  Index next_search_ = INT64_MAX;
  Index next_move_ = 128;
  unsigned moves_back_ = 0;
  unsigned busy_ = 0;
};

}  // namespace

void play_kind(std::span<const Run> runs, std::span<const FewMoves> games, PeriodQuery query, const Limits& limits,
               std::span<Periodicity> found) {
  Lanes(runs, games, query, limits, found).run();
}

}  // namespace nimprove::solver::planes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::planes {
namespace {

/// The number of places for moves, the whole words of each move, and how near the first two are.
std::uint64_t kind_of(const FewMoves& game) {
  const auto& moves = game.moves;
  const std::uint64_t count = moves[2] == moves[5] ? 3 : moves[3] == moves[5] ? 4 : 6;
  // Two bits are enough for the second, since it affects only the speed.
  std::uint64_t kind = count << 6 | std::bit_width(std::min<std::uint64_t>(moves[0], 64)) << 2 |
                       (moves[1] < 16   ? 0U
                        : moves[1] < 32 ? 1U
                                        : 2U);
#pragma GCC unroll 6
  for (const std::uint64_t move : moves) kind = kind << 9 | move / 64;
  return kind;
}

}  // namespace

HWY_EXPORT(play_kind);

void short_periods(std::span<const FewMoves> games, PeriodQuery query, const Limits& limits,
                   std::span<Periodicity> found) {
  if (const auto alone = games.size() == 1 ? period_of_triple(games[0], query, limits.max_heap) : std::nullopt)
    return void(found[0] = *alone);
  thread_local std::vector<Run> runs;
  runs.clear();
  for (std::uint32_t i = 0; i < games.size(); ++i) {
    const std::uint64_t kind = kind_of(games[i]);
    if (runs.empty() || runs.back().kind != kind) runs.push_back({kind, i, i});
    ++runs.back().end;
  }
  std::ranges::sort(runs, {}, &Run::kind);
  for (auto first = runs.begin(); first != runs.end();) {
    const auto end = std::ranges::upper_bound(first, runs.end(), first->kind, {}, &Run::kind);
    HWY_DYNAMIC_DISPATCH(play_kind)({first, end}, games, query, limits, found);
    first = end;
  }
}

}  // namespace nimprove::solver::planes
#endif
