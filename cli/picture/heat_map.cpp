#include "cli/picture/heat_map.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/picture/plane_picture.hpp"

namespace nimprove::cli {
namespace {

constexpr std::size_t most_spots = 1 << 22;
constexpr std::size_t longest_axis = 16384;

lang::InputError too_many_cells() {
  return {"--range", "a heat map can have at most 16384 values on an axis, and 2^26 cells"};
}

/// Sorts the values, and fills the gaps between them unless they are sparse.
std::vector<lang::Number> axis_of(const std::set<lang::Number>& values) {
  const lang::Number span = *values.rbegin() - *values.begin() + 1;
  if (span > 3 * values.size()) return {values.begin(), values.end()};
  std::vector<lang::Number> all;
  for (lang::Number value = *values.begin(); value <= *values.rbegin(); value += 1) all.push_back(value);
  return all;
}

std::size_t position_in(const std::vector<lang::Number>& sorted, const lang::Number& value) {
  return static_cast<std::size_t>(std::ranges::lower_bound(sorted, value) - sorted.begin());
}

}  // namespace

HeatMap::HeatMap(const lang::Theory& theory) : theory_(theory), layout_(theory) {
  const lang::Expr& value = *theory.columns.back().value;
  if (theory.columns.size() > 1 || (value.type != lang::Type::number && value.type != lang::Type::formula))
    throw lang::InputError("--of", "a heat map shows one number or one formula", "'table' prints the others");
  if (theory.parameters.empty())
    throw lang::InputError(theory.file, "a heat map needs parameters, and the file has none");
  for (const lang::Parameter& parameter : theory.parameters) {
    if (parameter.set != nullptr) throw lang::InputError(parameter.declared, "a set cannot be an axis of a heat map");
  }
}

std::vector<std::size_t> HeatMap::Layout::varying() const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].size() > 1) found.push_back(i);
  }
  return found;
}

void HeatMap::Layout::add(const lang::Instance& instance) {
  if (++instances_ > most_spots) throw lang::InputError("--range", "a heat map can show at most 2^22 instances");
  for (std::size_t i = 0; i < instance.size(); ++i) {
    if (!values_[i].insert(instance[i]).second) continue;
    const std::vector<std::size_t> axes = varying();
    if (axes.size() > 2) {
      const lang::Span& name = theory_.parameters[axes.front()].declared;
      throw lang::InputError(name, "a heat map has two axes, but more parameters vary",
                             fmt::format("give each of the others one value, as in --range {}=20", name.text()));
    }
    if (values_[i].size() > longest_axis ||
        (axes.size() == 2 && values_[axes[0]].size() * values_[axes[1]].size() > 16 * most_spots))
      throw too_many_cells();
  }
}

void HeatMap::add(const sweep::Record& record) {
  lang::Instance instance;
  for (std::size_t i = 0; i + 1 < record.size(); ++i) instance.push_back(std::get<lang::Number>(*record[i]));
  layout_.add(instance);
  std::ranges::move(instance, std::back_inserter(instances_));
  std::optional<lang::Number>& cell = cells_.emplace_back();
  if (!record.back()) return;
  const bool* truth = std::get_if<bool>(&*record.back());
  cell = truth != nullptr ? lang::Number(*truth ? 0 : 1) : std::get<lang::Number>(*record.back());
}

std::string HeatMap::picture() const {
  // The parameter that is declared first runs to the right.
  const std::vector<std::size_t> varying = layout_.varying();
  const std::vector<std::size_t> shown = varying.empty() ? std::vector<std::size_t>{0} : varying;
  Plane plane;
  plane.axes[1].values = {0};
  for (std::size_t axis = 0; axis < shown.size(); ++axis)
    plane.axes.at(axis) = {std::string(theory_.parameters[shown[axis]].declared.text()),
                           axis_of(layout_.values(shown[axis]))};
  const std::size_t columns = plane.axes[0].values.size();
  const std::size_t rows = plane.axes[1].values.size();
  if (columns * rows > 16 * most_spots || std::max(columns, rows) > longest_axis) throw too_many_cells();

  std::set<lang::Number> seen;
  for (const std::optional<lang::Number>& value : cells_) {
    if (value) seen.insert(*value);
    if (seen.size() > most_categories + 1) seen.erase(std::next(seen.begin()));  // The ends are enough for a gradient.
  }
  const bool is_formula = theory_.columns[0].value->type == lang::Type::formula;
  const std::vector<lang::Number> kinds =
      is_formula ? std::vector<lang::Number>{0, 1} : std::vector(seen.begin(), seen.end());
  std::vector<std::string> labels;
  for (const lang::Number& kind : kinds)
    labels.push_back(!is_formula ? short_number(kind) : kind == 0 ? "true" : "false");
  const bool few = kinds.size() <= most_categories;
  Scale scale = few ? Scale(labels) : Scale(kinds.front(), kinds.back());
  const bool complete = std::ranges::all_of(cells_, [](const auto& value) { return value.has_value(); });
  const std::uint8_t unknown = complete ? Raster::blank : scale.add("unknown", no_value);
  plane.cells.assign(columns * rows, Raster::blank);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto position_on = [&](std::size_t axis) {
      return axis < shown.size()
                 ? position_in(plane.axes.at(axis).values, instances_[i * theory_.parameters.size() + shown[axis]])
                 : 0;
    };
    const std::optional<lang::Number>& value = cells_[i];
    plane.cells[position_on(1) * columns + position_on(0)] = !value ? unknown
                                                             : few
                                                                 ? static_cast<std::uint8_t>(position_in(kinds, *value))
                                                                 : scale.index_of(value->approximately());
  }
  std::string caption = lang::printable(theory_.file);
  for (std::size_t i = 0; i < theory_.parameters.size(); ++i) {
    if (std::ranges::count(varying, i) == 0)
      caption += fmt::format(", {} = {}", theory_.parameters[i].declared.text(), short_number(instances_[i]));
  }
  return plane_picture(plane, scale, lang::printable(theory_.columns[0].title), caption, 720);
}

}  // namespace nimprove::cli
