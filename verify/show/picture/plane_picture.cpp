#include "verify/show/picture/plane_picture.hpp"

#include <algorithm>
#include <cmath>

namespace nimprove::picture {
namespace {

/// Positions that are far enough apart to be labelled; round values, where the values are consecutive.
std::vector<std::size_t> ticks(const std::vector<Number>& values, double cells_apart) {
  const std::size_t step = round_step(cells_apart);
  const bool consecutive = values.back() - values.front() + 1 == values.size();
  const std::size_t first = consecutive ? *mod(-values.front(), step).natural() : 0;
  std::vector<std::size_t> positions;
  for (std::size_t i = first < values.size() ? first : 0; i < values.size(); i += step) positions.push_back(i);
  return positions;
}

}  // namespace

Svg plane_picture(const Plane& plane, const Scale& scale, const Labels& labels, double side) {
  const auto& [across, up] = plane.axes;
  const std::size_t columns = across.values.size();
  const std::size_t rows = up.values.size();
  const auto fitted = [&](std::size_t count) {
    const double length = std::min(side / static_cast<double>(count), 28.0);
    return length >= 3 ? std::floor(length) : length;
  };
  Point cell{fitted(columns), fitted(rows)};
  if (rows > 1 && std::max(cell.x, cell.y) < 3 * std::min(cell.x, cell.y)) cell.x = cell.y = std::min(cell.x, cell.y);
  const Point size{cell.x * static_cast<double>(columns), cell.y * static_cast<double>(rows)};
  const auto centre = [&](std::size_t column, std::size_t row) {
    return Point{cell.x * (static_cast<double>(column) + 0.5), size.y - cell.y * (static_cast<double>(row) + 0.5)};
  };

  Svg svg;
  draw_heading(svg, {0, -20}, labels, plane.title, plane.caption);
  Raster raster{columns, {}};
  for (std::size_t row = rows; row-- > 0;)
    std::ranges::copy(std::span(plane.cells).subspan(row * columns, columns), std::back_inserter(raster.cells));
  svg.raster({}, cell, std::move(raster), scale.palette());
  svg.line(std::array{Point{}, Point{0, size.y}, size}, faint);
  for (const std::size_t i :
       ticks(across.values, (Svg::width_of(short_number(across.values.back()), 10) + 14) / cell.x))
    svg.text({centre(i, 0).x, size.y + 12}, short_number(across.values[i]), {10, Svg::Anchor::middle, faint});
  draw_x_label(svg, {size.x / 2, size.y + 32}, labels, across.name);
  if (!up.name.empty()) {
    for (const std::size_t i : ticks(up.values, 22 / cell.y))
      svg.text({-6, centre(0, i).y}, short_number(up.values[i]), {10, Svg::Anchor::end, faint});
    draw_y_label(svg, {-Svg::width_of(short_number(up.values.back()), 10) - 16, size.y / 2}, labels, up.name);
  }
  const Point legend{scale.draw_legend(svg, {0, size.y + 58}, ""), size.y + 58};
  if (plane.marked) {
    svg.ring(centre(*plane.marked % columns, *plane.marked / columns), std::max(0.65 * std::min(cell.x, cell.y), 7.0));
    svg.ring({legend.x + 9, legend.y}, 7);
    svg.text({legend.x + 22, legend.y}, "counterexample", {});
  }
  return svg;
}

}  // namespace nimprove::picture
