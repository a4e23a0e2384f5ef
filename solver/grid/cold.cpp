// The cold positions of a box, row by row. A position is cold unless a move leads to a cold one.
//
// With vectors only, a row is a bitmap, and each vector shifts an earlier row over it. With a slide, a cold position
// makes the rest of its line hot. So there are hardly more cold positions than lines, a slide needs one bit for each of
// its lines, and a row jumps from one open line to the next.
#include "solver/grid/grid.hpp"
#include "solver/sieve/bits.hpp"
#include "solver/solve.hpp"

namespace nimprove::solver {
namespace {

using sieve::full_word;
using sieve::Word;

/// The least last coordinate at which a position of the row has a move. In misère play those before it are hot.
Coordinate first_that_may_be_cold(const GridGame& game, const Box& box, const Tuple& row) {
  if (game.end_value == 0) return 0;
  const std::size_t axis = game.dimension - 1;
  Box reach{game.dimension, row};
  reach.last[axis] = box.last[axis];
  Coordinate first = box.last[axis] + 1;
  for (const Tuple& vector : game.vectors) first = reach.has(vector) ? std::min(first, vector[axis]) : first;
  for (const Slide& slide : game.slides) first = reach.has(slide.first) ? std::min(first, slide.first[axis]) : first;
  return first;
}

class BitRows {
 public:
  BitRows(const GridGame& game, const Tuple& last, const Limits& limits)
      : box_{game.dimension, last}, game_(game.within(box_)), limits_(limits) {
    rows_.last[axis_] = 0;
    if (box_.size() == heap_ceiling) throw LimitReached("the box has more positions than can be computed");
    for (const Tuple& vector : game_.vectors) {
      const auto shift = static_cast<Heap>(vector[axis_]);
      const std::size_t lag = lag_of(vector);
      margin_ = std::max<std::size_t>(margin_, shift / 64 + 1);
      depth_ = std::max(depth_, lag + 1);
      if (lag == 0) within_row_.push_back(shift);
      if (lag == 0 && shift < 64) within_word_ |= sieve::bit_of(shift);
    }
    limits.require_memory(depth_, stride() * sizeof(Word), "the rows of the game");
    ring_.resize(depth_ * stride());
  }

  /// `sink` gets the first tuple of each row, and a bit for each cold position in it.
  template <class Sink>
  void run(const Sink& sink) {
    Tuple row{};
    for (std::size_t index = 0, unchecked = 0; index == 0 || box_.next_row(row); ++index) {
      if ((unchecked += stride()) > 1 << 16) limits_.checkpoint(index + (unchecked = 0));
      const std::span own(row_at(index), blocks_ * block);
      std::ranges::fill(own, 0);
      sieve::insert_range(own, 0, static_cast<Heap>(first_that_may_be_cold(game_, box_, row)));
      Box reach{box_.dimension, row};
      reach.last[axis_] = box_.last[axis_];
      for (const Tuple& vector : game_.vectors) {
        if (const std::size_t lag = lag_of(vector); lag > 0 && reach.has(vector))
          add_shifted(own.data(), row_at(index - lag), static_cast<Heap>(vector[axis_]));
      }
      settle(own);
      if (const Heap rest = box_.row_length() % 64; rest > 0) own[words_ - 1] &= sieve::bit_of(rest) - 1;
      sink(row, std::span<const Word>(own.first(words_)));
    }
  }

 private:
  /// A fixed number of words at a time lets the compiler use vectors.
  static constexpr std::size_t block = 8;

  [[nodiscard]] std::size_t stride() const { return margin_ + blocks_ * block; }
  /// In rows.
  [[nodiscard]] std::size_t lag_of(Tuple vector) const {
    vector[axis_] = 0;
    return rows_.place_of(vector);
  }
  Word* row_at(std::size_t index) { return ring_.data() + index % depth_ * stride() + margin_; }

  void add_shifted(Word* __restrict hot, const Word* __restrict cold, Heap shift) const {
    cold -= shift / 64;
    const Heap up = shift % 64;
    const Word* __restrict const before = cold - 1;
    for (std::size_t i = 0, end = blocks_ * block; i < end; ++i) hot[i] |= cold[i] << up | before[i] >> 1 >> (63 - up);
  }

  /// Turns the positions that earlier rows make hot into those that are cold.
  void settle(std::span<Word> row) {
    if (within_row_.empty()) {
      for (std::size_t i = 0, end = blocks_ * block; i < end; ++i) row[i] = ~row[i];
      return;
    }
    for (Word *word = row.data(), *const end = word + words_; word != end; ++word) {
      Word hot = *word;
      for (const Heap shift : within_row_) {
        const Word* const source = word - shift / 64;
        hot |= (shift < 64 ? 0 : *source << shift % 64) | *(source - 1) >> 1 >> (63 - shift % 64);
      }
      // One word takes a step for each cold position. But rows repeat, so nearly all words have been met before.
      auto& [known, cold] = settled_[hot * 0x9E3779B97F4A7C15 >> 52];
      if (known != hot) {
        known = hot;
        for (cold = 0; hot != full_word; hot |= (within_word_ | 1) << sieve::lowest_bit(~hot)) cold |= ~hot & (hot + 1);
      }
      *word = cold;
    }
  }

  Box box_;
  GridGame game_;
  const Limits& limits_;
  std::size_t axis_ = box_.dimension - 1;
  Box rows_ = box_;
  std::size_t words_ = sieve::words_for(box_.row_length());
  std::size_t blocks_ = (words_ + block - 1) / block;
  std::size_t margin_ = 1;  // Empty words before each row.
  std::size_t depth_ = 1;   // Rows that are kept.
  std::vector<Word> ring_;
  std::vector<Heap> within_row_;
  Word within_word_ = 0;
  std::vector<std::pair<Word, Word>> settled_{1 << 12, {full_word, 0}};
};

/// A set of numbers that finds the next one that it lacks. Each level has a bit for each full word of the one below.
class GapFinder {
 public:
  explicit GapFinder(Heap size) {
    for (size += 128; size > 0; size = size < 64 ? 0 : size / 64 + 2) levels_.emplace_back(size / 64 + 2);
  }

  void insert(Heap member) {
    for (std::vector<Word>& level : levels_) {
      if ((level[member / 64] |= sieve::bit_of(member)) != full_word) return;
      member /= 64;
    }
  }

  [[nodiscard]] Heap next_gap(Heap from, std::size_t level = 0) const {
    const Word word = levels_[level][from / 64] | (sieve::bit_of(from) - 1);
    if (word != full_word) return from / 64 * 64 + sieve::lowest_bit(~word);
    const Heap next = next_gap(from / 64 + 1, level + 1);
    return next * 64 + sieve::lowest_bit(~levels_[level][next]);
  }

  /// A bit for each of the 64 numbers from this one on.
  [[nodiscard]] Word window(Heap from) const {
    return levels_[0][from / 64] >> from % 64 | levels_[0][from / 64 + 1] << 1 << (63 - from % 64);
  }

 private:
  std::vector<std::vector<Word>> levels_;
};

/// For two coordinates, x and y. A row has one x.
class OpenLines {
 public:
  OpenLines(const GridGame& game, const Tuple& last, const Limits& limits)
      : box_{2, last}, game_(game.within(box_)), limits_(limits), vectors_(game_.vectors) {
    for (Slide slide : game_.slides) {
      if (slide.step[0] == 0) {
        along_row_.push_back(slide);
        continue;
      }
      if (slide.first[0] == 0) vectors_.push_back(std::exchange(slide.first, moved(slide.first, slide.step)));
      across_.push_back({slide});
    }
    Coordinate depth = 0;
    for (const Tuple& vector : vectors_) depth = std::max(depth, vector[0]);
    for (const Slide& slide : along_row_) depth = std::max(depth, slide.first[0]);
    for (const Lines& lines : across_) depth = std::max(depth, lines.slide.first[0]);
    limits.require_memory(static_cast<Heap>(depth + last[1] / 256 + 1), 64, "the rows of the game");
    recent_.resize(static_cast<std::size_t>(depth + 1));
    marked_.resize(sieve::words_for(box_.row_length()));
    for (Lines& lines : across_) {
      const auto [down, over] = std::pair(lines.slide.step[0], lines.slide.step[1]);
      const Heap count = Box{2, {last[0] / down, over}}.size() + box_.row_length();
      limits.require_memory(static_cast<Heap>(down), (count / 7 + 256) * across_.size(), "the lines of the game");
      lines.closed.assign(static_cast<std::size_t>(down), GapFinder(count));
    }
  }

  /// `sink` gets each x, and the y of each cold position in its row.
  template <class Sink>
  void run(const Sink& sink) {
    for (Coordinate x = 0; x <= box_.last[0]; ++x) {
      if (x % 1024 == 0) limits_.checkpoint(static_cast<Heap>(x));
      end_ = box_.last[1] + 1;
      for (Lines& lines : across_) {
        const auto& [first, step] = lines.slide;
        lines.set = &lines.closed[static_cast<std::size_t>(x % step[0])];
        lines.offset = step[1] * (box_.last[0] / step[0] - x / step[0]);
        for (const Coordinate y : cold_in(x - first[0])) {
          if (y + first[1] <= box_.last[1]) lines.set->insert(lines.of(y + first[1]));
        }
      }
      std::vector<Coordinate>& cold = recent_[static_cast<std::size_t>(x) % recent_.size()];
      cold.clear();
      mark_by([&](const Tuple& move) { return cold_in(x - move[0]); });
      for (Coordinate y = first_that_may_be_cold(game_, box_, {x}); (y = next_open(y)) < end_; ++y) {
        if (sieve::contains(marked_, static_cast<Heap>(y))) continue;
        cold.push_back(y);
        mark_by([&](const Tuple& move) { return std::span<const Coordinate>(&y, move[0] == 0 ? 1U : 0U); });
      }
      for (; !touched_.empty(); touched_.pop_back()) marked_[touched_.back()] = 0;
      sink(x, std::span<const Coordinate>(cold));
    }
  }

 private:
  /// The lines of a slide that crosses the rows. Those that meet one row are in one set, with consecutive numbers.
  struct Lines {
    Slide slide;
    std::vector<GapFinder> closed = {};  // For each remainder of x.
    GapFinder* set = nullptr;            // This and the next are for the present row.
    Coordinate offset = 0;

    [[nodiscard]] Heap of(Coordinate y) const { return static_cast<Heap>(y + offset); }
  };

  [[nodiscard]] std::span<const Coordinate> cold_in(Coordinate x) const {
    return x < 0 ? std::span<const Coordinate>() : recent_[static_cast<std::size_t>(x) % recent_.size()];
  }

  void mark(Coordinate y) {
    if (y >= end_) return;
    const auto place = static_cast<Heap>(y);
    if (marked_[place / 64] == 0) touched_.push_back(place / 64);
    sieve::insert(marked_, place);
  }

  /// Marks the positions of this row from which a vector or a slide along the row leads to one of the move's `targets`.
  template <class Targets>
  void mark_by(const Targets& targets) {
    for (const auto& [first, step] : along_row_) {
      for (const Coordinate target : targets(first)) {
        if (step[1] == 1) end_ = std::min(end_, target + first[1]);
        for (Coordinate y = target + first[1]; y < end_; y += step[1]) mark(y);
      }
    }
    for (const Tuple& vector : vectors_) {
      for (const Coordinate target : targets(vector)) mark(target + vector[1]);
    }
  }

  /// The first position from this one on whose lines are all open; or one past the end.
  [[nodiscard]] Coordinate next_open(Coordinate y) const {
    for (;; y += 64) {
      for (const Lines& lines : across_) {
        if (y >= end_) return y;
        y = static_cast<Coordinate>(lines.set->next_gap(lines.of(y))) - lines.offset;
      }
      if (y >= end_) return y;
      Word closed = 0;
      for (const Lines& lines : across_) closed |= lines.set->window(lines.of(y));
      if (closed != full_word) return y + static_cast<Coordinate>(sieve::lowest_bit(~closed));
    }
  }

  Box box_;
  GridGame game_;
  const Limits& limits_;
  std::vector<Tuple> vectors_;
  std::vector<Slide> along_row_;
  std::vector<Lines> across_;
  std::vector<std::vector<Coordinate>> recent_;  // The cold positions of the last rows.
  Coordinate end_ = 0;                           // From here on, the present row is hot.
  std::vector<Word> marked_;                     // So are these positions of it.
  std::vector<std::size_t> touched_;             // The words that have any.
};

}  // namespace

Heap cold_cost(const GridGame& game, const Tuple& last) {
  if (game.slides.empty()) return Box{game.dimension, last}.size() / 64 + 1;
  return std::min(static_cast<Heap>(last[0] + last[1] / 64 + 1), heap_ceiling / 4) * 4;
}

void for_each_cold(const GridGame& game, const Box& box, const Limits& limits,
                   const std::function<void(const Tuple&)>& visitor) {
  const std::size_t axis = box.dimension - 1;
  const auto visit = [&](Tuple tuple, Coordinate last_coordinate) {
    tuple[axis] = last_coordinate;
    if (box.has(tuple)) visitor(tuple);
  };
  if (game.slides.empty()) {
    return BitRows(game, box.last, limits).run([&](const Tuple& row, std::span<const Word> cold) {
      sieve::for_each_member(cold, 0, cold.size() * 64, [&](Heap y) { visit(row, static_cast<Coordinate>(y)); });
    });
  }
  OpenLines(game, box.last, limits).run([&](Coordinate x, std::span<const Coordinate> cold) {
    for (const Coordinate y : cold) visit({x}, y);
  });
}

Heap count_cold(const GridGame& game, const Box& box, const Limits& limits) {
  Heap count = 0;
  if (game.slides.empty() && box.first == Tuple{}) {
    BitRows(game, box.last, limits).run([&](const Tuple&, std::span<const Word> cold) { count += population(cold); });
  } else {
    for_each_cold(game, box, limits, [&](const Tuple&) { ++count; });
  }
  return count;
}

ColdPositions::ColdPositions(const GridGame& game, const Tuple& last, const Limits& limits)
    : box_{game.dimension, last}, words_(box_) {
  words_.last[box_.dimension - 1] /= 64;
  if (game.slides.empty()) {
    limits.require_memory(words_.size(), sizeof(Word), "the table of the cold positions");
    bits_.reserve(words_.size());
    BitRows(game, last, limits).run([&](const Tuple&, std::span<const Word> cold) {
      bits_.insert(bits_.end(), cold.begin(), cold.end());
    });
    return;
  }
  limits.require_memory(cold_cost(game, last), sizeof(Word), "the table of the cold positions");
  for_each_cold(game, box_, limits, [&](const Tuple& cold) {
    if (listed_.size() == listed_.capacity())
      limits.require_memory(3 * listed_.size(), sizeof(listed_[0]), "the table of the cold positions");
    listed_.push_back({cold[0], cold[1]});
  });
}

bool ColdPositions::contains(const Tuple& tuple) const {
  if (bits_.empty()) return std::ranges::binary_search(listed_, std::array{tuple[0], tuple[1]});
  Tuple word = tuple;
  word[box_.dimension - 1] /= 64;
  return (bits_[words_.place_of(word)] & sieve::bit_of(static_cast<Heap>(tuple[box_.dimension - 1]))) != 0;
}

}  // namespace nimprove::solver
