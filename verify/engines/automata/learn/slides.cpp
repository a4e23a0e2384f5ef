#include "verify/engines/automata/learn/slides.hpp"

#include <set>

namespace nimprove::automata {
namespace {

using exact::Tuple;

constexpr Coordinate corner = Slides::corner;
constexpr Coordinate reach = Slides::reach;

/// Takes each vector as the start of a slide, if one goes on from it to the edge.
bool add_attacks(const std::set<Vector>& all, std::size_t target, Layer& layer) {
  std::set<Vector> left = all;
  const auto is_left = [&](const Vector& each) { return left.contains(each); };
  while (!left.empty()) {
    const Vector first = *left.begin();
    if (std::max(first[0], first[1]) > reach) return false;
    Attack attack{target, first};
    std::vector<Vector> best{first};
    for (Coordinate code = 1; code < reach * reach; ++code) {
      const Vector step{code / reach, code % reach};
      std::vector<Vector> line;
      Vector at = first;
      for (; all.contains(at); at = {at[0] + step[0], at[1] + step[1]}) line.push_back(at);
      if (std::max(at[0], at[1]) <= corner ||
          std::ranges::count_if(line, is_left) <= std::ranges::count_if(best, is_left))
        continue;
      best = line;
      attack.step = step;
    }
    for (const Vector& each : best) left.erase(each);
    layer.attacks.push_back(attack);
  }
  return true;
}

bool read_moves(exact::PositionGame& game, Slides& slides, std::size_t own) {
  Layer& layer = slides.layers[own];
  std::map<Tuple, std::set<Vector>> differences;
  bool is_plain = true;
  game.for_each_option(
      slides.placed(layer.short_coordinates, {corner, corner}), [&, axes = slides.axes](std::span<const Tuple> parts) {
        is_plain = is_plain && parts.size() == 1 && std::max(parts[0][axes[0]], parts[0][axes[1]]) <= corner;
        if (is_plain)
          differences[slides.placed(parts[0], {})].insert({corner - parts[0][axes[0]], corner - parts[0][axes[1]]});
      });
  for (std::size_t target = 0; target < slides.layers.size(); ++target) {
    const Layer& other = slides.layers[target];
    if (other.short_coordinates == layer.short_coordinates && other.value < layer.value)
      layer.attacks.push_back({target, {}});
    if (other.value == layer.value)
      is_plain = is_plain && add_attacks(differences[other.short_coordinates], target, layer);
  }
  const auto is_own_row = [&](const Attack& each) {
    return each.target == own && each.first == Vector{0, 1} && each.step == each.first;
  };
  const auto is_known_in_time = [&](const Attack& each) {
    return (each.first[0] > 0 || each.target < own) && (each.step[0] > 0 || each.step[1] == 0);
  };
  return is_plain && std::erase_if(layer.attacks, is_own_row) == 1 &&
         std::ranges::all_of(layer.attacks, is_known_in_time);
}

}  // namespace

std::optional<Slides> slides_of(exact::PositionGame& game, const exact::Box& box, solver::NimValue highest) {
  constexpr solver::Heap most_layers = 64;
  std::vector<std::size_t> axes;
  exact::Box shorts = box;
  for (std::size_t axis = 0; axis < box.dimension; ++axis) {
    if (box.last[axis] >= 4 * corner) shorts.last[axes.emplace_back(axis)] = 0;
  }
  if (axes.size() != 2 || shorts.size() > most_layers / (highest + 1) || box.dimension == solver::most_coordinates)
    return std::nullopt;
  Slides slides{box.dimension, {axes[0], axes[1]}};
  ++shorts.dimension;  // Each tuple is then a row.
  Tuple at{};
  do {
    for (solver::NimValue value = 0; value <= highest && game.is_position(slides.placed(at, {corner, corner})); ++value)
      slides.layers.push_back({at, value});
  } while (shorts.next_row(at));
  for (std::size_t layer = 0; layer < slides.layers.size(); ++layer) {
    if (!read_moves(game, slides, layer)) return std::nullopt;
  }
  return slides;
}

}  // namespace nimprove::automata
