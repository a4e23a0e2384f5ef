#include "cli/picture/heat_map.hpp"

#include <fmt/format.h>

#include <set>

#include "cli/picture/plane_picture.hpp"

namespace nimprove::cli {
namespace {

constexpr std::size_t most_spots = 1 << 22;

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

HeatMap::HeatMap(const lang::Theory& theory) : theory_(theory) {
  const lang::Expr& value = *theory.columns.back().value;
  if (theory.columns.size() > 1 || (value.type != lang::Type::number && value.type != lang::Type::formula))
    throw lang::InputError("--of", "a heat map shows one number or one formula", "'table' prints the others");
  if (theory.parameters.empty())
    throw lang::InputError(theory.file, "a heat map needs parameters, and the file has none");
  for (const lang::Parameter& parameter : theory.parameters) {
    if (parameter.set != nullptr) throw lang::InputError(parameter.declared, "a set cannot be an axis of a heat map");
  }
}

void HeatMap::reject_third(std::size_t parameter) const {
  const lang::Span& name = theory_.parameters[parameter].declared;
  throw lang::InputError(name, "a heat map has two axes, but more parameters vary",
                         fmt::format("give each of the others one value, as in --range {}=20", name.text()));
}

void HeatMap::add(const run::Record& record) {
  const auto parameter = [&](std::size_t i) -> const lang::Number& { return std::get<lang::Number>(*record[i]); };
  for (std::size_t i = 0; i + 1 < record.size(); ++i) {
    if (spots_.empty()) first_.push_back(parameter(i));
    if (parameter(i) == first_[i] || std::ranges::count(varying_, i) > 0) continue;
    if (varying_.size() == 2) reject_third(std::min({i, varying_[0], varying_[1]}));
    for (Spot& earlier : spots_) earlier.place.at(varying_.size()) = first_[i];
    varying_.push_back(i);
  }
  if (spots_.size() == most_spots) throw lang::InputError("--range", "a heat map can show at most 2^22 instances");
  Spot& spot = spots_.emplace_back();
  for (std::size_t axis = 0; axis < varying_.size(); ++axis) spot.place.at(axis) = parameter(varying_[axis]);
  if (!record.back()) return;
  const bool* truth = std::get_if<bool>(&*record.back());
  spot.value = truth != nullptr ? lang::Number(*truth ? 0 : 1) : std::get<lang::Number>(*record.back());
}

std::string HeatMap::picture() const {
  // The parameter that is declared first runs to the right.
  const std::size_t across = varying_.size() == 2 && varying_[1] < varying_[0] ? 1 : 0;
  Plane plane;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    std::set<lang::Number> values;
    for (const Spot& spot : spots_) values.insert(spot.place.at(axis));
    plane.axes.at(axis ^ across) = {
        axis < varying_.size() ? std::string(theory_.parameters[varying_[axis]].declared.text()) : "", axis_of(values)};
  }
  if (varying_.empty()) plane.axes[0] = {std::string(theory_.parameters[0].declared.text()), {first_[0]}};
  const std::size_t columns = plane.axes[0].values.size();
  const std::size_t rows = plane.axes[1].values.size();
  if (columns * rows > 16 * most_spots || std::max(columns, rows) > 16384)
    throw lang::InputError("--range", "a heat map can have at most 16384 values on an axis, and 2^26 cells");

  std::set<lang::Number> seen;
  for (const Spot& spot : spots_) {
    if (spot.value) seen.insert(*spot.value);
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
  const bool complete = std::ranges::all_of(spots_, [](const Spot& spot) { return spot.value.has_value(); });
  const std::uint8_t unknown = complete ? Raster::blank : scale.add("unknown", no_value);
  plane.cells.assign(columns * rows, Raster::blank);
  for (const Spot& spot : spots_) {
    const std::size_t cell = position_in(plane.axes[1].values, spot.place.at(1 - across)) * columns +
                             position_in(plane.axes[0].values, spot.place.at(across));
    plane.cells[cell] = !spot.value ? unknown
                        : few       ? static_cast<std::uint8_t>(position_in(kinds, *spot.value))
                                    : scale.index_of(spot.value->approximately());
  }
  std::string caption = lang::printable(theory_.file);
  for (std::size_t i = 0; i < first_.size(); ++i) {
    if (std::ranges::count(varying_, i) == 0)
      caption += fmt::format(", {} = {}", theory_.parameters[i].declared.text(), short_number(first_[i]));
  }
  return plane_picture(plane, scale, lang::printable(theory_.columns[0].title), caption, 720);
}

}  // namespace nimprove::cli
