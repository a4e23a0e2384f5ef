// Pictures over the parameters of a theorem file: dots over one of them, or colours over two.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "verify/show/picture/pictures.hpp"
#include "verify/sweep/sweep.hpp"

namespace nimprove::picture {
namespace {

/// Throws InputError unless a heat map can have so many values on its axes.
void require_room_for_map(std::size_t columns, std::size_t rows) {
  if (std::max(columns, rows) > 16384 || columns * rows > std::size_t{1} << 26)
    throw InputError("--range", "a heat map can have at most 16384 values on an axis, and 2^26 cells");
}

/// The values that each parameter takes.
struct ParameterValues {
  std::vector<std::set<Number>> values;
  std::size_t instances = 0;

  void add(const lang::Theory& theory, const lang::Instance& instance) {
    if (++instances > std::size_t{1} << 22) throw InputError("--range", "a plot can show at most 2^22 instances");
    for (std::size_t i = 0; i < instance.size(); ++i) {
      if (!values[i].insert(instance[i]).second) continue;
      const std::vector<std::size_t> axes = varying();
      if (axes.size() > 2) {
        const Span& name = theory.parameters[axes.front()].declared;
        throw InputError(name, "a heat map has two axes, but more parameters vary",
                         fmt::format("give each of the others one value, as in --range {}=20", name.text()));
      }
      if (axes.size() == 2) require_room_for_map(values[axes[0]].size(), values[axes[1]].size());
    }
  }

  [[nodiscard]] std::vector<std::size_t> varying() const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i].size() > 1) found.push_back(i);
    }
    return found;
  }
};

/// The values of one number or formula at the instances of a range, in which at most two parameters vary.
struct Samples {
  Samples(const lang::Theory& theory, const sweep::Options& options) : limits(options.limits), theory_(theory) {
    if (theory.columns.size() != 1 || (theory.columns[0].value->type != lang::Type::number && !is_formula()))
      throw InputError("--of", "a plot shows one number or one formula", "'table' prints the others");
    if (theory.parameters.empty())
      throw InputError(theory.file, "a plot of an expression needs parameters, and the file has none");
    for (const lang::Parameter& parameter : theory.parameters) {
      if (parameter.set != nullptr) throw InputError(parameter.declared, "a set cannot be an axis of a plot");
    }
    layout_.values.resize(theory.parameters.size());
    sweep::preview_instances(theory, options, [&theory, preview = layout_](const lang::Instance& instance) mutable {
      preview.add(theory, instance);
    });
    doubt = sweep::tabulate(theory, options, [this](std::span<const sweep::Record> records) {
      for (const sweep::Record& record : records) add(record);
    });
    if (values.empty()) throw solver::LimitReached(doubt.value_or(""));
  }

  [[nodiscard]] bool is_formula() const { return theory_.columns[0].value->type == lang::Type::formula; }

  /// The parameters that vary, in the order of their declaration; or the first, if none does.
  [[nodiscard]] std::vector<std::size_t> axes() const {
    const std::vector<std::size_t> varying = layout_.varying();
    return varying.empty() ? std::vector<std::size_t>{0} : varying;
  }

  [[nodiscard]] const std::set<Number>& values_of(std::size_t parameter) const { return layout_.values[parameter]; }
  [[nodiscard]] const Number& parameter_at(std::size_t sample, std::size_t parameter) const {
    return instances_[sample * theory_.parameters.size() + parameter];
  }

  [[nodiscard]] std::string name_of(std::size_t parameter) const {
    return std::string(theory_.parameters[parameter].declared.text());
  }

  [[nodiscard]] std::string expression() const { return printable(theory_.columns[0].title); }

  /// The file, and the parameters that are fixed.
  [[nodiscard]] std::string caption() const {
    std::string caption = printable(theory_.file);
    for (std::size_t i = 0; i < theory_.parameters.size(); ++i) {
      if (values_of(i).size() == 1) caption += fmt::format(", {} = {}", name_of(i), short_number(parameter_at(0, i)));
    }
    return caption;
  }

  /// In the order of the instances. A formula is 1 or 0. A value that a limit kept from being computed is empty.
  std::vector<std::optional<Number>> values;
  std::optional<std::string> doubt;  ///< Why some values or instances are missing, if any are.
  const Limits& limits;              ///< Arithmetic on many vast values takes long, so drawing looks at them too.

 private:
  void add(const sweep::Record& record) {
    lang::Instance instance;
    for (std::size_t i = 0; i + 1 < record.size(); ++i) instance.push_back(std::get<Number>(*record[i]));
    layout_.add(theory_, instance);
    std::ranges::move(instance, std::back_inserter(instances_));
    std::optional<Number>& value = values.emplace_back();
    if (record.back())
      value = is_formula() ? Number(std::get<bool>(*record.back()) ? 1 : 0) : std::get<Number>(*record.back());
  }

  const lang::Theory& theory_;
  ParameterValues layout_;
  std::vector<Number> instances_;  // The parameters of one after another.
};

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

/// The values as dots over the one parameter that varies.
Svg scatter_plot(const Samples& samples, const Labels& labels) {
  const std::size_t parameter = samples.axes().front();
  const Axis across({samples.values_of(parameter).begin(), samples.values_of(parameter).end()});
  std::vector<Number> known;
  for (const std::optional<Number>& value : samples.values) {
    if (value) known.push_back(*value);
  }
  const bool has_lane = known.size() < samples.values.size();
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
  for (std::size_t i = 0; const std::optional<Number>& value : samples.values) {
    samples.limits.require_time();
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

/// The values as colours over two parameters, of which the one that is declared first runs to the right.
Svg heat_map(const Samples& samples, const Labels& labels) {
  const std::vector<std::size_t> shown = samples.axes();
  Plane plane{.axes = {}, .cells = {}, .title = samples.expression(), .caption = samples.caption()};
  for (std::size_t axis = 0; axis < shown.size(); ++axis)
    plane.axes.at(axis) = {samples.name_of(shown[axis]), axis_of(samples.values_of(shown[axis]))};
  const std::size_t columns = plane.axes[0].values.size();
  const std::size_t rows = plane.axes[1].values.size();
  require_room_for_map(columns, rows);

  std::set<Number> seen;
  for (const std::optional<Number>& value : samples.values) {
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
  const bool complete = std::ranges::all_of(samples.values, [](const auto& value) { return value.has_value(); });
  const std::uint8_t unknown = complete ? Raster::blank : scale.add("unknown", print::no_value);
  const auto index_of = [&](const Number& value) {
    return few ? static_cast<std::uint8_t>(std::ranges::find(kinds, value) - kinds.begin()) : scale.index_of(value);
  };
  plane.cells.assign(columns * rows, Raster::blank);
  for (std::size_t i = 0; i < samples.values.size(); ++i) {
    samples.limits.require_time();
    const auto position_on = [&](std::size_t axis) {
      return position_in(plane.axes.at(axis).values, samples.parameter_at(i, shown[axis]));
    };
    const std::optional<Number>& value = samples.values[i];
    plane.cells[position_on(1) * columns + position_on(0)] = value ? index_of(*value) : unknown;
  }
  return plane_picture(plane, scale, labels, 720);
}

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

Svg parameter_plot(const lang::Theory& theory, const sweep::Options& options, const Labels& labels,
                   const std::function<void(const std::string&)>& on_doubt) {
  const Samples samples(theory, options);
  if (samples.doubt) on_doubt(*samples.doubt);
  return samples.axes().size() == 1 ? scatter_plot(samples, labels) : heat_map(samples, labels);
}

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
