// The values of a game on several heaps as colours on the plane.
#include <fmt/format.h>

#include "verify/show/picture/pictures.hpp"

namespace nimprove::picture {
namespace {

using solver::NimValue;

/// The coordinates that vary in the box, or else its first.
std::vector<std::size_t> axes_of(const exact::Box& box) {
  std::vector<std::size_t> axes;
  for (std::size_t i = 0; i < box.dimension; ++i) {
    if (box.side(i) > 1) axes.push_back(i);
    if (box.side(i) > 16384) throw InputError("--to", "a picture can have at most 16384 positions on an axis");
  }
  if (axes.size() > 2) {
    throw InputError("--to", "a picture has two axes, but more coordinates vary",
                     "give each of the others one value, as in --from 0,0,1 --to 40,40,1");
  }
  if (box.size() > 1 << 26) throw InputError("--to", "a picture can show at most 2^26 positions");
  return axes.empty() ? std::vector<std::size_t>{0} : axes;
}

/// Cold positions are few, and stand out in black.
Scale scale_for(exact::Measure measure, NimValue greatest) {
  if (measure != exact::Measure::outcome && greatest >= print::most_categories) return {0, greatest, false};
  std::vector<std::string> labels;
  for (NimValue value = 0; measure != exact::Measure::outcome && value <= greatest; ++value)
    labels.push_back(std::to_string(value));
  Scale scale(std::move(labels));
  if (measure == exact::Measure::outcome) {
    scale.add("P", {0, 0, 0});
    scale.add("N", {236, 236, 236});
  }
  return scale;
}

}  // namespace

Svg position_plot(exact::PositionGame& game, const exact::Box& box, exact::Measure measure, std::string title,
                  const Labels& labels) {
  const std::vector<std::size_t> axes = axes_of(box);
  std::vector<NimValue> values;
  game.limits().require_memory(box.size(), 2 * sizeof(NimValue), "the picture");
  game.for_each_row(measure, box, [&](const exact::Tuple&, std::span<const NimValue> row) {
    values.insert(values.end(), row.begin(), row.end());
  });
  NimValue greatest = 0;
  for (const NimValue value : values) greatest = value == solver::no_position ? greatest : std::max(greatest, value);
  const Scale scale = scale_for(measure, greatest);

  Plane plane{.axes = {}, .cells = std::vector(values.size(), Raster::blank), .title = std::move(title)};
  plane.axes[1].values = {0};
  plane.caption = measure == exact::Measure::nim       ? "nim-values"
                  : measure == exact::Measure::outcome ? "cold positions"
                                                       : "remoteness";
  for (std::size_t i = 0, next = 0; i < box.dimension; ++i) {
    if (std::ranges::count(axes, i) == 0) {
      plane.caption += fmt::format(", {} = {}", game.name_of(i), box.first[i]);
      continue;
    }
    Plane::Axis& axis = plane.axes.at(next++) = {game.name_of(i), {}};
    for (exact::Coordinate value = box.first[i]; value <= box.last[i]; ++value) axis.values.emplace_back(value);
  }
  const std::size_t columns = plane.axes[0].values.size();
  const std::size_t rows = plane.axes[1].values.size();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] == solver::no_position) continue;
    plane.cells[i % rows * columns + i / rows] =
        greatest < print::most_categories ? static_cast<std::uint8_t>(values[i]) : scale.index_of(values[i]);
  }
  return plane_picture(plane, scale, labels, 820);
}

}  // namespace nimprove::picture
