// Draws the states of an automaton in a row. An arrow that goes on is an arc above it, and one that goes back is below.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "verify/show/picture/pictures.hpp"
#include "verify/show/text/automaton_text.hpp"

namespace nimprove::picture {
namespace {

constexpr double radius = 15;
constexpr Colour ink{34, 34, 34};
constexpr Colour paper{255, 255, 255};

Point centre_of(std::size_t state) { return {print::state_spacing * static_cast<double>(state), 0}; }

/// Without the parts that lie inside a state.
void draw_arrow(Svg& svg, std::vector<Point> points, Point from, Point to) {
  const auto distance = [](Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); };
  std::erase_if(points, [&](Point at) { return std::min(distance(at, from), distance(at, to)) < radius; });
  svg.line(points, ink);
  const Point tip = points.back();
  const Point before = points[points.size() - 2];
  const double heading = std::atan2(before.y - tip.y, before.x - tip.x);
  const auto barb = [&](double turn) {
    return Point{tip.x + 8 * std::cos(heading + turn), tip.y + 8 * std::sin(heading + turn)};
  };
  svg.line(std::array{barb(0.35), tip, barb(-0.35)}, ink);
}

void draw(Svg& svg, const print::Arrow& arrow) {
  constexpr int steps = 160;
  const Point from = centre_of(arrow.from);
  const Point to = centre_of(arrow.to);
  const double span = to.x - from.x;
  const bool is_loop = arrow.from == arrow.to;
  const double height = depth_of(arrow);
  std::vector<Point> points;
  for (int i = 0; i <= steps; ++i) {
    const double angle = std::numbers::pi * i / steps;
    points.push_back({from.x + (is_loop ? -11 * std::sin(2 * angle) : span * i / steps), height * std::sin(angle)});
  }
  draw_arrow(svg, std::move(points), from, to);
  svg.text({from.x + span / 2, height + (height > 0 ? 9 : -8)}, fmt::to_string(fmt::join(arrow.letters, ", ")),
           {.size = 11, .anchor = Svg::Anchor::middle});
}

}  // namespace

Svg automaton_picture(const discover::GameAutomaton& found) {
  Svg svg;
  for (const print::Arrow& arrow : print::arrows_of(found)) draw(svg, arrow);
  draw_arrow(svg, {{-45, 0}, {-30, 0}, {-radius, 0}}, {}, {});
  for (std::size_t state = 0; state < print::states_of(found); ++state) {
    for (const double size :
         found.automaton.accepts[state + 1] ? std::vector{radius, radius - 3} : std::vector{radius}) {
      svg.dot(centre_of(state), size, ink);
      svg.dot(centre_of(state), size - 1, paper);
    }
    svg.text(centre_of(state), std::to_string(state), {.anchor = Svg::Anchor::middle});
  }
  return svg;
}

Svg automaton_picture(const discover::GameDiscovery& discovery) {
  const auto& found = std::get<discover::GameAutomaton>(discovery.found);
  const std::size_t states = print::states_of(found);
  if (states > print::most_drawn_states) {
    throw InputError(
        "--out", fmt::format("the automaton has {} states, and at most {} are drawn", states, print::most_drawn_states),
        "give the output of --format dot to Graphviz");
  }
  Svg svg = automaton_picture(found);
  double top = -50;
  for (const print::Arrow& arrow : print::arrows_of(found)) {
    if (arrow.to > arrow.from) top = std::min(top, -50 - (centre_of(arrow.to).x - centre_of(arrow.from).x) / 8);
  }
  const std::string caption = fmt::format("The digits of {} in the numeration '{}', the highest first",
                                          fmt::join(found.names, ", "), found.numeration.name());
  draw_heading(svg, {-45, top - 20}, {}, print::subject_of(discovery), caption);
  return svg;
}

}  // namespace nimprove::picture
