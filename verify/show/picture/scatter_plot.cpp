// The values of an expression as dots over the one parameter that varies.
#include <algorithm>
#include <array>

#include "verify/show/picture/axis.hpp"
#include "verify/show/picture/parameter_plot.hpp"

namespace nimprove::picture {
namespace {

constexpr Point frame{640, 380};
constexpr double inset = 10;        // No dot touches the frame.
constexpr double lane_height = 26;  // At the bottom, for the instances whose value is unknown.

struct Dot {
  Point centre;
  bool is_known;
};

void draw_dots(Svg& svg, const std::vector<Dot>& dots) {
  const std::array palette{print::category_colour(0), print::no_value};
  if (dots.size() <= 5000) {
    const double radius = dots.size() <= 150 ? 3 : dots.size() <= 1000 ? 2 : 1.2;
    for (const Dot& dot : dots) svg.dot(dot.centre, radius, palette.at(dot.is_known ? 0 : 1));
    return;
  }
  constexpr auto columns = static_cast<std::size_t>(frame.x);
  Raster raster{columns, std::vector(columns * static_cast<std::size_t>(frame.y), Raster::blank)};
  for (const Dot& dot : dots) {
    const std::size_t cell = static_cast<std::size_t>(dot.centre.y) * columns + static_cast<std::size_t>(dot.centre.x);
    for (const std::size_t each : {cell, cell - 1, cell - columns, cell - columns - 1})
      raster.cells[each] = dot.is_known ? 0 : 1;
  }
  svg.raster({}, {1, 1}, std::move(raster), palette);
}

double widest(const std::vector<Axis::Tick>& ticks) {
  double width = 0;
  for (const Axis::Tick& tick : ticks) width = std::max(width, Svg::width_of(tick.text, 11));
  return width;
}

}  // namespace

Svg scatter_plot(const Samples& samples, const Labels& labels) {
  const std::size_t parameter = samples.axes().front();
  const Axis across({samples.values_of(parameter).begin(), samples.values_of(parameter).end()});
  std::vector<Number> known;
  for (const std::optional<Number>& value : samples.values()) {
    if (value) known.push_back(*value);
  }
  const bool has_lane = known.size() < samples.values().size();
  const bool has_known = !known.empty();
  const Axis up(std::move(known));
  const double bottom = frame.y - inset - (has_lane ? lane_height : 0);
  const auto x_at = [](double position) { return inset + position * (frame.x - 2 * inset); };
  const auto y_at = [&](double position) { return bottom - position * (bottom - inset); };
  const auto height_of = [&](const Number& value) {
    return y_at(!samples.is_formula() ? up.position(value) : value == 0 ? 0.25 : 0.75);
  };

  Svg svg;
  draw_heading(svg, {0, -16}, labels, samples.expression(), samples.caption());
  std::vector<Dot> dots;
  for (std::size_t i = 0; const std::optional<Number>& value : samples.values()) {
    samples.require_time();
    const double x = x_at(across.position(samples.parameter_at(i++, parameter)));
    dots.push_back({{x, value ? height_of(*value) : frame.y - inset}, value.has_value()});
  }
  draw_dots(svg, dots);
  svg.line(std::array{Point{}, Point{0, frame.y}, frame}, faint);

  const auto fitting = static_cast<std::size_t>(frame.x / (widest(across.ticks(10)) + 24));
  for (const auto& [position, text] : across.ticks(std::clamp<std::size_t>(fitting, 3, 10))) {
    svg.line(std::array{Point{x_at(position), frame.y}, Point{x_at(position), frame.y + 4}}, faint);
    svg.text({x_at(position), frame.y + 14}, text, {11, Svg::Anchor::middle, faint});
  }
  std::vector<Axis::Tick> ticks;
  if (has_known) ticks = samples.is_formula() ? std::vector<Axis::Tick>{{0.25, "false"}, {0.75, "true"}} : up.ticks(8);
  if (has_lane) ticks.push_back({-lane_height / (bottom - inset), "unknown"});
  for (const auto& [position, text] : ticks) {
    svg.line(std::array{Point{-4, y_at(position)}, Point{0, y_at(position)}}, faint);
    svg.text({-8, y_at(position)}, text, {11, Svg::Anchor::end, faint});
  }
  const auto named = [](const std::string& name, const Axis& axis) {
    return name + (axis.is_logarithmic() ? " (log scale)" : "");
  };
  draw_x_label(svg, {frame.x / 2, frame.y + 38}, labels, named(samples.name_of(parameter), across));
  draw_y_label(svg, {-widest(ticks) - 16, frame.y / 2}, labels, named(samples.expression(), up));
  return svg;
}

}  // namespace nimprove::picture
