// Each position strikes out one line of each slide. The position of a row is at the first place whose lines are all
// free. Maharaja Nim needs three billion rows, so a row must not cost more than a few reads of a word.
#include "verify/engines/automata/learn/sieve.hpp"

#include <bit>

namespace nimprove::automata {
namespace sieve {

using Word = std::uint64_t;

/// A set of natural numbers, in which the next one that is missing is soon found.
class Marks {
 public:
  [[gnu::always_inline]] void insert(std::size_t at) {
    if (at / 64 >= levels_[0].size() || ~(levels_[0][at / 64] |= Word{1} << at % 64) == 0) insert_at_all_levels(at);
  }

  [[gnu::always_inline]] std::size_t next_missing(std::size_t at) {
    // Nearly every row crosses the same long run, which only grows.
    if (at - run_start_ < run_length_) at = run_start_ + run_length_;
    if (at / 64 >= levels_[0].size()) return at;
    const Word missing = ~levels_[0][at / 64] >> at % 64;
    return missing != 0 ? at + static_cast<std::size_t>(std::countr_zero(missing)) : cross_run(at);
  }

  /// Adds 64 times this to each member.
  void raise(std::size_t words) {
    if (words == 0) return;
    levels_[0].insert(levels_[0].begin(), words, 0);
    run_start_ += 64 * words;
    for (std::size_t level = 1; level < levels_.size(); ++level) {
      const std::vector<Word>& below = levels_.at(level - 1);
      levels_.at(level).assign(below.size() / 64 + 1, 0);
      for (std::size_t i = 0; i < below.size(); ++i) levels_.at(level)[i / 64] |= Word{~below[i] == 0} << i % 64;
    }
  }

 private:
  /// A bit of a higher level stands for a full word of the level below.
  void insert_at_all_levels(std::size_t at) {
    for (std::vector<Word>& words : levels_) {
      if (at / 64 >= words.size()) words.resize(at / 64 + 1024);
      if (~(words[at / 64] |= Word{1} << at % 64) != 0) return;
      at /= 64;
    }
  }

  [[nodiscard]] std::size_t search(std::size_t at, std::size_t level) const {
    if (level == levels_.size() || at / 64 >= levels_.at(level).size()) return at;
    const Word missing = ~levels_.at(level)[at / 64] >> at % 64;
    if (missing != 0) return at + static_cast<std::size_t>(std::countr_zero(missing));
    return search(64 * search(at / 64 + 1, level + 1), level);
  }

  std::size_t cross_run(std::size_t at) {
    const std::size_t run_end = run_start_ + run_length_;
    const bool meets_run = at < run_start_ && at / 64 + 1 >= (run_start_ + 63) / 64;
    const std::size_t end = search(meets_run ? run_end : at, 0);
    const std::size_t start = at == run_end ? run_start_ : at;
    if (end - start > run_length_) run_length_ = end - (run_start_ = start);
    return end;
  }

  std::array<std::vector<Word>, 6> levels_;
  std::size_t run_start_ = 0;  // The longest run of members that a search has crossed.
  std::size_t run_length_ = 0;
};

constexpr std::size_t rows_kept = 16;
static_assert(Slides::reach < rows_kept);
/// The places of a layer in the last rows.
using Recent = std::array<Coordinate, rows_kept>;

Coordinate& place_in(Recent& recent, Coordinate row) { return recent[static_cast<std::size_t>(row) % rows_kept]; }

/// The lines of one slide. Those that meet a row are in one set, where the place p has the number `p + offset`.
struct Lines {
  Attack attack;
  Recent* target;
  std::vector<Marks> sets;  // For each remainder of the row.
  Marks* set = sets.data();
  Coordinate offset = 0;

  void turn_to_next_row() {
    if (++set != sets.data() + sets.size()) return;
    set = sets.data();
    offset -= attack.step[1];
  }
};

struct Attackers {
  Recent recent{};
  std::vector<Lines> slides;
  std::vector<std::pair<Vector, Recent*>> vectors;
  std::array<std::optional<Coordinate>, Slides::corner> in_corner;
};

}  // namespace sieve

using sieve::Attackers;
using sieve::Lines;
using sieve::Marks;
using sieve::Recent;

struct Sieve::State {
  /// The first place from `place` on that nothing attacks.
  [[gnu::always_inline]] Coordinate first_free(Attackers& layer, Coordinate place) {
    for (;; ++place) {
      for (std::size_t i = 0, agreeing = 0; agreeing < layer.slides.size();
           i = i + 1 == layer.slides.size() ? 0 : i + 1) {
        const Lines& lines = layer.slides[i];
        const auto free =
            static_cast<Coordinate>(lines.set->next_missing(static_cast<std::size_t>(place + lines.offset)));
        agreeing = free - lines.offset == place ? agreeing + 1 : 1;
        place = free - lines.offset;
        ++reads;
      }
      bool is_attacked = false;
      for (const auto& [move, target] : layer.vectors)
        is_attacked |= row >= move[0] && sieve::place_in(*target, row - move[0]) + move[1] == place;
      if (!is_attacked) return place;
    }
  }

  [[gnu::always_inline]] Coordinate play(Attackers& layer) {
    for (Lines& lines : layer.slides) {
      if (const auto [down, over] = lines.attack.first; row >= down)
        lines.set->insert(static_cast<std::size_t>(sieve::place_in(*lines.target, row - down) + over + lines.offset));
    }
    const bool is_early = row < Slides::corner;
    const Coordinate place = is_early && layer.in_corner[static_cast<std::size_t>(row)]
                                 ? *layer.in_corner[static_cast<std::size_t>(row)]
                                 : first_free(layer, is_early ? Slides::corner : 0);
    for (Lines& lines : layer.slides) lines.turn_to_next_row();
    return sieve::place_in(layer.recent, row) = place;
  }

  std::vector<Attackers> layers;
  Coordinate row = 0;
  std::uint64_t reads = 0;
};

Sieve::Sieve(const Slides& slides, exact::PositionGame& game) : state_(std::make_unique<State>()) {
  state_->layers.resize(slides.layers.size());
  for (std::size_t i = 0; const Layer& layer : slides.layers) {
    Attackers& own = state_->layers[i++];
    for (const Attack& attack : layer.attacks) {
      Recent* target = &state_->layers[attack.target].recent;
      if (attack.step[0] == 0) own.vectors.emplace_back(attack.first, target);
      if (attack.step[0] > 0)
        own.slides.push_back({attack, target, std::vector<Marks>(static_cast<std::size_t>(attack.step[0]))});
    }
    for (Coordinate row = 0; std::optional<Coordinate> & found : own.in_corner) {
      for (Coordinate place = 0; !found && place < Slides::corner; ++place) {
        const exact::Tuple at = slides.placed(layer.short_coordinates, {row, place});
        if (game.is_position(at) && game.value(exact::Measure::nim, at) == layer.value) found = place;
      }
      ++row;
    }
  }
}

Sieve::~Sieve() = default;

/// A bit for each of about two lines for each row and slide, in a vector that is copied when it grows.
std::uint64_t Sieve::bytes_for(Coordinate end) const {
  std::uint64_t lines = 0;
  for (const Attackers& layer : state_->layers) {
    for (const Lines& each : layer.slides)
      lines += static_cast<std::uint64_t>(end * (each.attack.step[0] + std::max<Coordinate>(each.attack.step[1], 1)));
  }
  return lines / 4;
}

void Sieve::make_room(Coordinate end) {
  for (Attackers& layer : state_->layers) {
    for (Lines& lines : layer.slides) {
      const Coordinate needed = ((end - state_->row) / lines.attack.step[0] + 1) * lines.attack.step[1];
      const Coordinate words = std::max<Coordinate>(needed - lines.offset + 63, 0) / 64;
      for (Marks& set : lines.sets) set.raise(static_cast<std::size_t>(words));
      lines.offset += 64 * words;
    }
  }
}

std::uint64_t Sieve::play(std::span<Coordinate> places) {
  constexpr std::uint64_t reads_per_tick = 256;
  State& state = *state_;
  for (auto place = places.begin(); place != places.end(); ++state.row) {
    for (Attackers& layer : state.layers) *place++ = state.play(layer);
  }
  return (std::exchange(state.reads, 0) + 2 * places.size()) / reads_per_tick;
}

}  // namespace nimprove::automata
