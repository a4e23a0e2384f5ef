// The values of an expression as colours over the two parameters that vary.
#include <set>

#include "verify/show/picture/parameter_plot.hpp"
#include "verify/show/picture/plane_picture.hpp"

namespace nimprove::picture {
namespace {

/// Sorts the values, and fills the gaps between them unless they are sparse.
std::vector<Number> axis_of(const std::set<Number>& values) {
  const Number span = *values.rbegin() - *values.begin() + 1;
  if (span > 3 * values.size()) return {values.begin(), values.end()};
  std::vector<Number> all;
  for (Number value = *values.begin(); value <= *values.rbegin(); value += 1) all.push_back(value);
  return all;
}

std::size_t position_in(const std::vector<Number>& sorted, const Number& value) {
  return static_cast<std::size_t>(std::ranges::lower_bound(sorted, value) - sorted.begin());
}

}  // namespace

Svg heat_map(const Samples& samples, const Labels& labels) {
  const std::vector<std::size_t> shown = samples.axes();
  Plane plane{.axes = {}, .cells = {}, .title = samples.expression(), .caption = samples.caption()};
  for (std::size_t axis = 0; axis < shown.size(); ++axis)
    plane.axes.at(axis) = {samples.name_of(shown[axis]), axis_of(samples.values_of(shown[axis]))};
  const std::size_t columns = plane.axes[0].values.size();
  const std::size_t rows = plane.axes[1].values.size();
  require_room_for_map(columns, rows);

  std::set<Number> seen;
  for (const std::optional<Number>& value : samples.values()) {
    if (value) seen.insert(*value);
    if (seen.size() > print::most_categories + 1)
      seen.erase(std::next(seen.begin()));  // The ends are enough for a gradient.
  }
  const std::vector<Number> kinds =
      samples.is_formula() ? std::vector<Number>{1, 0} : std::vector(seen.begin(), seen.end());
  std::vector<std::string> names;
  for (const Number& kind : kinds)
    names.push_back(!samples.is_formula() ? short_number(kind) : kind == 1 ? "true" : "false");
  const bool few = kinds.size() <= print::most_categories;
  Scale scale = few ? Scale(names) : Scale(kinds.front(), kinds.back());
  const bool complete = std::ranges::all_of(samples.values(), [](const auto& value) { return value.has_value(); });
  const std::uint8_t unknown = complete ? Raster::blank : scale.add("unknown", print::no_value);
  const auto index_of = [&](const Number& value) {
    return few ? static_cast<std::uint8_t>(std::ranges::find(kinds, value) - kinds.begin()) : scale.index_of(value);
  };
  plane.cells.assign(columns * rows, Raster::blank);
  for (std::size_t i = 0; i < samples.values().size(); ++i) {
    samples.require_time();
    const auto position_on = [&](std::size_t axis) {
      return position_in(plane.axes.at(axis).values, samples.parameter_at(i, shown[axis]));
    };
    const std::optional<Number>& value = samples.values()[i];
    plane.cells[position_on(1) * columns + position_on(0)] = value ? index_of(*value) : unknown;
  }
  return plane_picture(plane, scale, labels, 720);
}

}  // namespace nimprove::picture
