#include "verify/engines/automata/learn/growing_sample.hpp"

namespace nimprove::automata {

GrowingSample::GrowingSample(Slides slides, exact::PositionGame& game, const Algebra& algebra)
    : slides_(std::move(slides)), algebra_(algebra), sieve_(slides_, game), diagram_(algebra, slides_.dimension + 1) {
  constexpr Coordinate beyond_all_places = Coordinate{1} << 42;
  while (weights_.empty() || weights_.back() < beyond_all_places) {
    weights_.push_back(algebra.numeration().weight(weights_.size()).small());
    if (weights_.back() < shortest_side) block_digits_ = weights_.size();
  }
  open_.resize(weights_.size());
}

Coordinate GrowingSample::rounded(Coordinate number, std::size_t place) const {
  Coordinate rest = number;
  for (std::size_t i = weights_.size(); i-- > place;) {
    while (rest >= weights_[i]) rest -= weights_[i];
  }
  return number - rest;
}

/// In an Ostrowski system, the block after the highest digit is shorter.
Coordinate GrowingSample::end_of_block(Coordinate start) const {
  const Coordinate early = start + weights_[block_digits_ - 1];
  return rounded(early, block_digits_) == early ? early : start + weights_[block_digits_];
}

GrowingSample::Squares GrowingSample::squares_of_block() {
  struct Square {
    Coordinate start, end;
    std::uint64_t hash = 1;
    [[nodiscard]] bool has(Coordinate place) const {
      return static_cast<std::uint64_t>(place - start) < static_cast<std::uint64_t>(end - start);
    }
  };
  std::vector<Square> found;
  for (std::uint64_t i = 0; const Coordinate place : places_) {
    auto own = std::ranges::find_if(found, [&](const Square& each) { return each.has(place); });
    if (own == found.end()) {
      const Coordinate start = rounded(place, block_digits_);
      own = found.insert(own, {start, end_of_block(start)});
    }
    const std::uint64_t mixed = (++i << 32 | static_cast<std::uint64_t>(place - own->start)) * 0x9E3779B97F4A7C15;
    own->hash += (mixed ^ mixed >> 29) * (mixed | 1);
  }
  Squares squares;
  for (const Square& square : found) {
    auto known = seen_.find(square.hash);
    if (known == seen_.end()) {
      Sample sample{slides_.dimension + 1, block_digits_};
      for (std::size_t i = 0; i < places_.size(); ++i) {
        if (!square.has(places_[i])) continue;
        const Layer& layer = slides_.layers[i % slides_.layers.size()];
        const auto row = static_cast<Coordinate>(i / slides_.layers.size());
        const exact::Tuple at = slides_.placed(layer.short_coordinates, {row, places_[i] - square.start});
        for (std::size_t axis = 0; axis < slides_.dimension; ++axis)
          sample.numbers.push_back(static_cast<std::uint32_t>(at[axis]));
        sample.numbers.push_back(layer.value);
      }
      known = seen_.emplace(square.hash, diagram_.add(std::move(sample))).first;
    }
    squares.emplace_back(square.start, known->second);
  }
  return squares;
}

/// Puts each square into the one with a digit more, and goes on with those if they now have all their rows.
void GrowingSample::join(Squares squares, Coordinate last_row) {
  std::array<std::size_t, 2> units{1, 1};
  for (std::size_t i = 0; i < units.size(); ++i) {
    for (std::size_t axis = 0; axis < slides_.axes.at(i); ++axis) units.at(i) *= algebra_.numeration().digits();
  }
  for (std::size_t digits = block_digits_;; ++digits) {
    const auto digit = [&](Coordinate rest) { return static_cast<std::size_t>(rest / weights_[digits]); };
    const Coordinate first_row = rounded(last_row, digits + 1);
    if (last_row + 1 == weights_[digits]) {
      const auto at_origin = std::ranges::find(squares, 0, &Squares::value_type::first);
      whole_ = at_origin == squares.end() ? 0 : at_origin->second;
    }
    for (const auto& [start, node] : squares) {
      const Coordinate outer = rounded(start, digits + 1);
      Nodes& children = open_[digits].try_emplace(outer, diagram_.letters()).first->second;
      children[units[0] * digit(last_row - first_row) + units[1] * digit(start - outer)] = node;
    }
    if (rounded(last_row + 1, digits + 1) == first_row) return;
    squares.clear();
    for (const auto& [start, children] : std::exchange(open_[digits], {}))
      squares.emplace_back(start, diagram_.add(children));
  }
}

Node GrowingSample::box(std::size_t digits) {
  constexpr Coordinate longest_side = Coordinate{1} << 36;
  const Coordinate side = weights_.at(digits);
  if (side > longest_side) throw solver::LimitReached("its sample would pass 2^36");
  algebra_.budget().limits().require_memory(sieve_.bytes_for(side), 1, "the sieve of a game");
  sieve_.make_room(side);
  while (row_ < side) {
    const Coordinate end = end_of_block(row_);
    if (places_.empty()) {
      places_.resize(static_cast<std::size_t>(end - row_) * slides_.layers.size());
      algebra_.budget().spend(sieve_.play(places_));
    }
    join(squares_of_block(), end - 1);
    places_.clear();
    row_ = end;
  }
  return whole_;
}

}  // namespace nimprove::automata
