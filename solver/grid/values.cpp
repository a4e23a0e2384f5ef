// The nim-values of a box, row by row.
//
// The options that a slide gives a position are those that it gave the position one step back, and one more. So each
// line along a slide keeps a bit for each value that it has met, and a mex is the first bit that is in no line's set.
// What limits the speed is reading those sets. So a search starts after the longest run of full words, and the box is
// filled in tiles, whose sets stay in the cache. No move raises a coordinate, so a tile needs only the tiles before it.
#include <utility>

#include "solver/grid/grid.hpp"
#include "solver/grid/kernel.hpp"
#include "solver/sieve/bits.hpp"

namespace nimprove::solver {
namespace {

using grid::block_words;

constexpr Coordinate tile_width = 64;
constexpr std::size_t tile_height = 64;

/// The sets of the lines along one slide. With some slack at the end of each row, the position one step back lies
/// `count` places before. So `count` sets serve in turn, and where a line begins it takes over the set of one that has
/// ended. The slack makes sure that this was in an earlier row of tiles.
struct SlideLines {
  struct alignas(64) Block {
    std::array<sieve::Word, block_words> words;
  };
  struct Extent {
    std::uint32_t full = 0;  // So many words at the start have every bit,
    std::uint32_t used = 0;  // and from this one on they have none.
  };

  Slide slide;
  std::size_t lag;  // The places in the table from a position back to its nearest option.
  std::size_t padded_row;
  std::size_t count;
  std::size_t copies;  // Of a slide within the row, each row of a tile has its own sets.
  std::vector<Block> blocks = {};
  std::vector<Extent> extents = {};
};

/// Where one row of a tile is among the sets of a slide.
struct Cursor {
  [[nodiscard]] sieve::Word* set() const { return words + current * stride; }
  void insert(NimValue value) const {
    auto& [full, used] = extents[current];
    used = std::max(used, value / 64 + 1);
    if ((set()[value / 64] |= sieve::bit_of(value)) != sieve::full_word) return;
    while (set()[full] == sieve::full_word) ++full;
  }

  sieve::Word* words;
  SlideLines::Extent* extents;
  std::size_t stride;
  std::size_t current;
  std::size_t count;
  Coordinate goes_on_from;  // The first position of the row whose line does not begin there.
  /// The first that has an option, unless that is the position one step back. Each value then joins its set at once.
  Coordinate moves_from;
  std::size_t lag;
  bool is_eager;
};

class ValueGrid {
 public:
  ValueGrid(const GridGame& game, const Box& box, const FurtherOptions& further, const Limits& limits)
      : game_(game.within(box)), box_(box), further_(further), limits_(limits) {
    Box rows = box;
    rows.last[axis_] = 0;
    for (const Slide& slide : game_.slides) {
      Tuple across = slide.step;
      const auto along = static_cast<std::size_t>(std::exchange(across[axis_], 0));
      const std::size_t padded_row = box.row_length() + height_ * along;
      const std::size_t down = rows.place_of(across);
      slides_.push_back(
          {slide, box.place_of(slide.first), padded_row, down * padded_row + along, down == 0 ? height_ : 1});
    }
    widen(0);
    values_.resize(box.size());
  }

  std::vector<NimValue> compute() {
    Tuple next{};
    std::vector<Tuple> rows;
    for (std::size_t first = 0; first == 0 || next != Tuple{}; first += rows.size()) {
      rows.assign(1, next);
      while (box_.next_row(next) && rows.size() < height_) rows.push_back(next);
      for (Coordinate left = 0; left <= box_.last[axis_]; left += tile_width) {
        if (++tiles_ % (tile_height / height_) == 0) limits_.checkpoint(first * box_.row_length());
        for (std::size_t i = 0; i < rows.size(); ++i) {
          Tuple at = rows[i];
          at[axis_] = left;
          const Coordinate end = std::min(left + tile_width, box_.last[axis_] + 1);
          while (at[axis_] < end)
            slides_.size() == 3 ? fill<3>(first + i, at, end) : fill<std::dynamic_extent>(first + i, at, end);
        }
      }
    }
    return std::move(values_);
  }

 private:
  /// Each set keeps an empty block at its end, so that a search ends.
  [[nodiscard]] Heap room() const { return (single_.size() - block_words) * 64; }

  void widen(Heap value) {
    const std::size_t before = single_.size() / block_words;
    const std::size_t blocks = (value / 64 / block_words * 3 / 2 + 2) | 1;  // An odd number spreads over the cache.
    Heap sets = 1;
    for (const SlideLines& lines : slides_) sets += lines.count * lines.copies;
    limits_.require_memory(box_.size() / 16 + 2 * sets * blocks, sizeof(SlideLines::Block), "the lines of the game");
    for (SlideLines& lines : slides_) {
      lines.extents.resize(lines.count * lines.copies);
      std::vector<SlideLines::Block> wider(lines.extents.size() * blocks);
      for (std::size_t i = 0; i < lines.extents.size(); ++i)
        std::copy_n(lines.blocks.data() + i * before, before, &wider[i * blocks]);
      lines.blocks = std::move(wider);
    }
    single_.resize(blocks * block_words);
  }

  /// The least last coordinate with which the vector can be subtracted in this row.
  [[nodiscard]] Coordinate fits_from(const Tuple& vector, const Tuple& row) const {
    for (std::size_t i = 0; i < axis_; ++i) {
      if (vector[i] > row[i]) return INT64_MAX;
    }
    return vector[axis_];
  }

  void begin(std::size_t row, const Tuple& at) {
    cursors_.clear();
    for (SlideLines& lines : slides_) {
      const std::size_t first = row % lines.copies * lines.count;
      const std::size_t place = row * lines.padded_row + static_cast<std::size_t>(at[axis_]);
      const auto& [nearest, step] = lines.slide;
      cursors_.push_back({lines.blocks[0].words.data() + first * single_.size(), &lines.extents[first], single_.size(),
                          (place + lines.count - 1) % lines.count, lines.count, fits_from(step, at),
                          nearest == step ? INT64_MAX : fits_from(nearest, at), lines.lag, nearest == step});
    }
    vectors_.clear();
    for (const Tuple& vector : game_.vectors) vectors_.emplace_back(fits_from(vector, at), box_.place_of(vector));
    sets_.resize(slides_.size() + 1);
  }

  /// Lists the options that no slide gives. Returns false if the tuple is no position.
  bool find_options(const Tuple& at, const NimValue* here) {
    options_.clear();
    for (const auto& [from, lag] : vectors_) {
      if (at[axis_] >= from && *(here - lag) != no_position) options_.push_back(*(here - lag));
    }
    return !further_ || further_(at, {values_.data(), here}, options_);
  }

  /// Moves `at` on to `end`, or to where the sets have been widened. With the usual number of slides as a constant,
  /// their loops are unrolled.
  template <std::size_t Slides>
  void fill(std::size_t row, Tuple& at, Coordinate end) {
    begin(row, at);
    const std::span<Cursor, Slides> cursors(cursors_);
    const std::size_t slides = cursors.size();
    const bool has_others = further_ || !vectors_.empty();
    const sieve::Word** const sets = sets_.data();
    const Heap room = this->room();
    NimValue* here = &values_[box_.place_of(at)];
    for (Coordinate& column = at[axis_]; column < end; ++here) {
      const bool is_position = !has_others || find_options(at, here);
      if (further_ && !options_.empty() && std::ranges::max(options_) >= room) return widen(std::ranges::max(options_));
      std::uint32_t start = 0;
      std::size_t can_move = options_.size();
#pragma GCC unroll 3
      for (std::size_t i = 0; i < slides; ++i) {
        Cursor& line = cursors[i];
        line.current = line.current + 1 == line.count ? 0 : line.current + 1;
        auto& [full, used] = line.extents[line.current];
        if (column < line.goes_on_from) std::fill_n(line.set(), std::exchange(used, full = 0), 0);
        if (column >= line.moves_from && *(here - line.lag) != no_position) line.insert(*(here - line.lag));
        can_move |= used;
        start = std::max(start, full);
        sets[i] = line.set();
      }
      ++column;
      *here = no_position;
      if (!is_position) continue;
      sets[slides] = single_.data();
      for (const NimValue option : options_) sieve::insert(single_, option);
      const auto value = static_cast<NimValue>(
          can_move != 0 ? mex_(sets, slides + (has_others ? 1 : 0), start / block_words) : game_.end_value);
      for (const NimValue option : options_) single_[option / 64] = 0;
#pragma GCC unroll 3
      for (const Cursor& line : cursors) {
        if (line.is_eager) line.insert(value);
      }
      *here = value;
      if (value >= room) return widen(value);
    }
  }

  GridGame game_;
  Box box_;
  std::size_t axis_ = box_.dimension - 1;
  const FurtherOptions& further_;
  /// A further option may lie anywhere in an earlier row.
  std::size_t height_ = further_ ? 1 : std::min<std::size_t>(tile_height, box_.size() / box_.row_length());
  const Limits& limits_;
  grid::FirstInNone mex_ = grid::first_in_none();
  std::vector<NimValue> values_;
  std::vector<SlideLines> slides_;
  std::size_t tiles_ = 0;
  // These are for the row in hand.
  std::vector<Cursor> cursors_;
  std::vector<std::pair<Coordinate, std::size_t>> vectors_;  // Where each begins to fit, and its lag.
  std::vector<NimValue> options_;                            // Of the present position, other than by a slide.
  std::vector<sieve::Word> single_;                          // The same as a set.
  std::vector<const sieve::Word*> sets_;
};

}  // namespace

GridGame GridGame::within(const Box& box) const {
  const Box reach{dimension, box.last};
  GridGame fitting{dimension, {}, {}, end_value};
  for (const Tuple& vector : vectors) {
    if (reach.has(vector)) fitting.vectors.push_back(vector);
  }
  for (const Slide& slide : slides) {
    if (!reach.has(slide.first)) continue;
    reach.has(moved(slide.first, slide.step)) ? fitting.slides.push_back(slide)
                                              : fitting.vectors.push_back(slide.first);
  }
  return fitting;
}

std::vector<NimValue> grid_values(const GridGame& game, const Tuple& last, const FurtherOptions& further,
                                  const Limits& limits) {
  const Box box{game.dimension, last};
  limits.require_memory(box.size(), sizeof(NimValue), "the table of the game's values");
  return ValueGrid(game, box, further, limits).compute();
}

}  // namespace nimprove::solver
