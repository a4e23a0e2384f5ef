// Each position strikes out one line of each slide. The position of a row is at the first place whose lines are all
// free.
#include "verify/engines/automata/learn/sieve.hpp"

#include <bit>

namespace nimprove::automata {
namespace {

/// A set of natural numbers, in which the next one that is missing is soon found.
class Marks {
 public:
  void insert(std::size_t at) {
    for (std::vector<std::uint64_t>& words : levels_) {
      if (at / 64 >= words.size()) words.resize(at / 64 + 1 + words.size() / 2);
      if (~(words[at / 64] |= std::uint64_t{1} << at % 64) != 0) return;
      at /= 64;
    }
  }
  /// A bit of a higher level stands for a full word of the level below.
  [[nodiscard]] std::size_t next_missing(std::size_t at, std::size_t level = 0) const {
    if (level == levels_.size() || at / 64 >= levels_.at(level).size()) return at;
    const std::uint64_t missing = ~levels_.at(level)[at / 64] >> at % 64;
    if (missing != 0) return at + static_cast<std::size_t>(std::countr_zero(missing));
    return next_missing(64 * next_missing(at / 64 + 1, level + 1), level);
  }

 private:
  std::array<std::vector<std::uint64_t>, 6> levels_;
};

/// The lines of one slide, numbered by their places in the last rows.
class Lines {
 public:
  Lines(Vector step, Coordinate last_row)
      : step_(step), last_row_(last_row), marks_(static_cast<std::size_t>(step[0])) {}

  /// Of this row, and with the places in it raised by `offset`.
  Marks& turn_to(Coordinate row) {
    offset = (last_row_ / step_[0] - row / step_[0]) * step_[1];
    return marks_[static_cast<std::size_t>(row % step_[0])];
  }
  Coordinate offset = 0;

 private:
  Vector step_;
  Coordinate last_row_;
  std::vector<Marks> marks_;
};

class Sieve {
 public:
  Sieve(const Slides& slides, exact::PositionGame& game, Coordinate last_row) : slides_(slides), game_(game) {
    for (const Layer& layer : slides.layers) {
      State& state = states_.emplace_back();
      for (const Attack& attack : layer.attacks) state.lines.emplace_back(attack.step, last_row);
    }
  }

  /// The rows must come in order, and within each the layers.
  Coordinate play(std::size_t own, Coordinate row) {
    strike_for(own, row);
    const Layer& layer = slides_.layers[own];
    for (Coordinate place = 0; row < Slides::corner && place < Slides::corner; ++place) {
      const exact::Tuple at = slides_.placed(layer.short_coordinates, {row, place});
      if (game_.is_position(at) && game_.value(exact::Measure::nim, at) == layer.value)
        return place_in(own, row) = place;
    }
    for (Coordinate place = row < Slides::corner ? Slides::corner : 0;;) {
      const Coordinate before = place;
      for (const auto& [marks, offset] : slides_here_)
        place = static_cast<Coordinate>(marks->next_missing(static_cast<std::size_t>(place + offset))) - offset;
      work += layer.attacks.size();
      place += std::ranges::count(singles_, place) > 0 ? 1 : 0;
      if (place == before) return place_in(own, row) = place;
    }
  }

  std::uint64_t work = 0;

 private:
  static constexpr std::size_t rows_kept = 16;
  static_assert(Slides::reach < rows_kept);
  struct State {
    std::vector<Lines> lines;  // For each attack.
    std::array<Coordinate, rows_kept> places{};
  };

  Coordinate& place_in(std::size_t layer, Coordinate row) {
    return states_[layer].places.at(static_cast<std::size_t>(row) % rows_kept);
  }

  void strike_for(std::size_t own, Coordinate row) {
    singles_.clear();
    slides_here_.clear();
    for (std::size_t i = 0; const Attack& attack : slides_.layers[own].attacks) {
      Lines& lines = states_[own].lines[i++];
      if (row < attack.first[0]) continue;
      const Coordinate place = place_in(attack.target, row - attack.first[0]) + attack.first[1];
      if (attack.step[0] == 0) {
        singles_.push_back(place);
        continue;
      }
      Marks& marks = lines.turn_to(row);
      marks.insert(static_cast<std::size_t>(place + lines.offset));
      slides_here_.emplace_back(&marks, lines.offset);
    }
  }

  const Slides& slides_;
  exact::PositionGame& game_;
  std::vector<State> states_;
  // What attacks the row in hand.
  std::vector<Coordinate> singles_;
  std::vector<std::pair<const Marks*, Coordinate>> slides_here_;
};

}  // namespace

void sieve(const Slides& slides, exact::PositionGame& game, Coordinate last_row, Budget& budget,
           const PositionVisitor& visitor) {
  constexpr std::uint64_t work_per_tick = 64;
  budget.limits().require_memory(slides.layers.size() * static_cast<std::size_t>(last_row), 8, "the sieve of a game");
  Sieve rows(slides, game, last_row);
  for (Coordinate row = 0; row <= last_row; ++row) {
    for (std::size_t own = 0; const Layer& layer : slides.layers)
      visitor(slides.placed(layer.short_coordinates, {row, rows.play(own++, row)}), layer.value);
    budget.spend(std::exchange(rows.work, rows.work % work_per_tick) / work_per_tick);
  }
}

}  // namespace nimprove::automata
