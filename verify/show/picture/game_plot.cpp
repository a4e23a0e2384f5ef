// The values of a game as coloured rows.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "verify/base/suggest.hpp"
#include "verify/show/picture/pictures.hpp"

namespace nimprove::picture {
namespace {

constexpr double drawn_width = 1000;

std::size_t divided_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

class SequencePicture {
 public:
  SequencePicture(const queries::PlotData& plot_data, const SequenceStyle& style)
      : plot_data_(plot_data), style_(style) {
    // Rows that drift or are few are left at the length that lines the values up. Otherwise the picture is made about
    // as wide as it is high.
    const double side = std::sqrt(static_cast<double>(heaps_));
    const bool keeps_length =
        plot_data.drifts || divided_up(heaps_, plot_data.row_length) <=
                                std::min<std::size_t>(2 * plot_data.row_length, style.marked ? 6 : 24);
    const std::size_t row_lengths =
        keeps_length ? 1 : divided_up(static_cast<std::size_t>(side * (heaps_ < 1000 ? 2 : 1)), plot_data.row_length);
    width_ = std::min(style.width > 0 ? style.width : plot_data.row_length * row_lengths, heaps_);
    // Narrow rows that run very long stand in several panels, side by side.
    const std::size_t rows = divided_up(heaps_, width_);
    panel_rows_ = rows <= std::max<std::size_t>(64, 2 * width_)
                      ? rows
                      : std::max<std::size_t>(64, static_cast<std::size_t>(side));
    panels_ = divided_up(rows, panel_rows_);
    stride_ = width_ + (panels_ > 1 ? 1 + width_ / 16 : 0);
    const double across = drawn_width / static_cast<double>(stride_ * panels_);
    const double fitting = std::min({across, 24.0, 1100 / static_cast<double>(panel_rows_)});
    cell_.x = fitting >= 1 ? std::floor(fitting) : fitting;
    const double down = std::floor(200 / static_cast<double>(panel_rows_));
    cell_.y = std::max(cell_.x, std::clamp(down, std::min(1.0, 1100 / static_cast<double>(panel_rows_)), 24.0));
  }

  Svg draw() {
    draw_heading(svg_, {0, -58}, style_.labels, style_.title, caption());
    const Scale scale = draw_cells();
    draw_axes();
    const double below = cell_.y * static_cast<double>(panel_rows_) + 26;
    const char* name = !style_.sets.empty() ? "in" : style_.of == "nim" ? "nim-value" : style_.of.c_str();
    draw_marks({scale.draw_legend(svg_, {0, below}, name) + 10, below});
    if (style_.cold_before) draw_cold_count(below + 60);
    return std::move(svg_);
  }

 private:
  [[nodiscard]] std::string caption() const {
    std::string text = fmt::format("heaps {} to {}, {} in a row", short_number(plot_data_.first),
                                   short_number(plot_data_.first + heaps_ - 1), width_);
    const auto& cycle = plot_data_.periodicity;
    if (cycle) text += fmt::format("; preperiod {}, period {}", cycle->preperiod.str(), cycle->period.str());
    if (cycle && cycle->saltus != 0) text += ", saltus " + cycle->saltus.str();
    return text;
  }

  [[nodiscard]] Point corner_of(std::size_t offset) const {
    const std::size_t row = offset / width_;
    const std::size_t panel = row / panel_rows_;
    return {cell_.x * static_cast<double>(panel * stride_ + offset % width_),
            cell_.y * static_cast<double>(row % panel_rows_)};
  }
  [[nodiscard]] Point centre_of(std::size_t offset) const {
    return {corner_of(offset).x + cell_.x / 2, corner_of(offset).y + cell_.y / 2};
  }

  /// For each heap. The scale gets the colours that are used.
  std::vector<std::uint8_t> colours_by_sets(Scale& scale) const {
    const auto& sets = style_.sets;
    if (sets.empty()) return {};
    std::vector<std::size_t> kinds(heaps_, sets.size());  // A set, or after those none and then several.
    for (std::size_t i = 0; i < sets.size(); ++i) {
      for (std::size_t heap = 0; heap < heaps_; ++heap) {
        if (sets[i].second[heap]) kinds[heap] = kinds[heap] == sets.size() ? i : sets.size() + 1;
      }
    }
    std::vector<std::uint8_t> colours(heaps_);
    for (const std::size_t kind : std::set(kinds.begin(), kinds.end())) {
      const std::uint8_t index = kind == sets.size() ? scale.add("none", print::no_value)
                                                     : scale.add(kind < sets.size() ? sets[kind].first
                                                                 : sets.size() == 2 ? "both"
                                                                                    : "several",
                                                                 print::category_colour(kind));
      for (std::size_t heap = 0; heap < heaps_; ++heap) colours[heap] = kinds[heap] == kind ? index : colours[heap];
    }
    return colours;
  }

  Scale draw_cells() {
    const bool few = greatest_ < print::most_categories;
    std::vector<std::string> labels;
    for (solver::Heap value = 0; few && value <= greatest_; ++value)
      labels.push_back(style_.of != "outcome" ? std::to_string(value) : value == 0 ? "P" : "N");
    Scale scale = !style_.sets.empty() ? Scale({}) : few ? Scale(labels) : Scale(0, greatest_);
    const std::vector<std::uint8_t> by_sets = colours_by_sets(scale);
    Raster raster{stride_ * panels_, std::vector(stride_ * panels_ * panel_rows_, Raster::blank)};
    const auto index_at = [&](std::size_t offset) {
      const solver::Heap value = plot_data_.values[offset];
      return !by_sets.empty() ? by_sets[offset] : few ? static_cast<std::uint8_t>(value) : scale.index_of(value);
    };
    for (std::size_t offset = 0; offset < heaps_; ++offset) {
      const std::size_t row = offset / width_;
      raster.cells[row % panel_rows_ * raster.columns + row / panel_rows_ * stride_ + offset % width_] =
          index_at(offset);
    }
    svg_.raster({}, cell_, std::move(raster), scale.palette());
    const double size = std::min(0.55 * cell_.x, 0.85 * cell_.x / Svg::width_of(std::to_string(greatest_), 1));
    for (std::size_t offset = 0; size >= 7.5 && offset < heaps_; ++offset) {
      const solver::Heap value = plot_data_.values[offset];
      svg_.text(
          centre_of(offset), few ? labels[value] : std::to_string(value),
          {size, Svg::Anchor::middle, scale.palette()[index_at(offset)].is_dark() ? print::paper : Colour{0, 0, 0}});
    }
    return scale;
  }

  /// A heap is the number on its left plus the number above it.
  void draw_axes() {
    const Svg::Font left{10, Svg::Anchor::end, faint};
    for (std::size_t row = 0; row < panel_rows_; row += round_step(18 / cell_.y))
      svg_.text({-6, centre_of(row * width_).y}, short_number(plot_data_.first + row * width_), left);
    const double numbers = Svg::width_of(short_number(plot_data_.first + (panel_rows_ - 1) * width_), 10);
    const Point size{cell_.x * static_cast<double>(stride_ * panels_), cell_.y * static_cast<double>(panel_rows_)};
    draw_y_label(svg_, {-numbers - 14, size.y / 2}, style_.labels, "heap");
    draw_x_label(svg_, {size.x / 2, -32}, style_.labels, panels_ > 1 ? "offset of the panel" : "offset in the row");
    const std::size_t unit = panels_ > 1 ? panel_rows_ * width_ : 1;
    const std::size_t count = panels_ > 1 ? panels_ : width_;
    const double room = Svg::width_of(std::to_string(unit * count), 10) + 14;
    for (std::size_t i = 0; i < count;
         i += round_step(room / (cell_.x * static_cast<double>(panels_ > 1 ? stride_ : 1)))) {
      svg_.text({corner_of(i * unit).x + (panels_ > 1 || cell_.x < 10 ? 0 : cell_.x / 2), -12},
                "+" + std::to_string(i * unit),
                {10, panels_ > 1 || cell_.x < 10 ? Svg::Anchor::start : Svg::Anchor::middle, faint});
    }
  }

  /// Draws a line around those of the heaps `from..end-1` that are shown. Returns whether there are any.
  bool surround(const Number& from, const Number& end, bool dashed) {
    const auto offset_of = [&](const Number& heap) {
      return *std::clamp(heap - plot_data_.first, Number(0), Number(heaps_)).natural();
    };
    for (std::size_t first = offset_of(from), stop = 0; first < offset_of(end); first = stop) {
      const std::size_t panel = panel_rows_ * width_;
      stop = std::min<std::size_t>(offset_of(end), (first / panel + 1) * panel);
      if (stop - first <= width_) stop = std::min(stop, (first / width_ + 1) * width_);  // The rows do not touch.
      const Point start = corner_of(first);
      const Point last{corner_of(stop - 1).x + cell_.x, corner_of(stop - 1).y};
      const bool one_row = first / width_ == (stop - 1) / width_;
      const double left = one_row ? start.x : corner_of(first - first % width_).x;
      const double right = one_row ? last.x : left + cell_.x * static_cast<double>(width_);
      svg_.outline(
          std::array{start, Point{right, start.y}, Point{right, last.y}, last, Point{last.x, last.y + cell_.y},
                     Point{left, last.y + cell_.y}, Point{left, start.y + cell_.y}, Point{start.x, start.y + cell_.y}},
          dashed);
    }
    return offset_of(from) < offset_of(end);
  }

  void draw_marks(Point legend) {
    const auto explain = [&](std::string_view label) {
      svg_.text({legend.x + 20, legend.y}, label, {});
      legend.x += Svg::width_of(label) + 34;
    };
    for (const bool dashed : {true, false}) {
      const auto& periodicity = plot_data_.periodicity;
      if (!periodicity || !surround(dashed ? 0 : periodicity->preperiod,
                                    dashed ? periodicity->preperiod : periodicity->horizon(), dashed))
        continue;
      const auto [x, y] = legend;
      svg_.outline(std::array{Point{x, y - 6}, Point{x + 14, y - 6}, Point{x + 14, y + 6}, Point{x, y + 6}}, dashed);
      explain(dashed                                                ? "preperiod"
              : periodicity->horizon() <= plot_data_.first + heaps_ ? "first period"
                                                                    : "first period (in part)");
    }
    if (!style_.marked || *style_.marked < plot_data_.first || *style_.marked >= plot_data_.first + heaps_) return;
    svg_.ring(centre_of(*(*style_.marked - plot_data_.first).natural()), std::max(0.65 * cell_.y, 7.0));
    svg_.ring({legend.x + 7, legend.y}, 7);
    explain("heap " + short_number(*style_.marked));
  }

  void draw_cold_count(double top) {
    const Point size{std::max(480.0, cell_.x * static_cast<double>(stride_ * panels_)), 220};
    const auto total = static_cast<std::size_t>(std::ranges::count(plot_data_.values, 0U));
    const std::size_t step = round_step(static_cast<double>(total) / 5);
    const auto at = [&](std::size_t offset, std::size_t count) {
      const std::size_t highest = std::max(divided_up(total, step) * step, step);
      return Point{size.x * static_cast<double>(offset) / static_cast<double>(heaps_),
                   top + size.y * (1 - static_cast<double>(count) / static_cast<double>(highest))};
    };
    svg_.text({0, top - 20}, "Cold heaps below each heap", {13, Svg::Anchor::start, {0, 0, 0}, true});
    for (std::size_t count = 0; count < total + step; count += step) {
      svg_.line(std::array{at(0, count), at(heaps_, count)}, count == 0 ? faint : Colour{225, 225, 225});
      svg_.text({-6, at(0, count).y}, short_number(*style_.cold_before + count), {10, Svg::Anchor::end, faint});
    }
    const double room = Svg::width_of(short_number(plot_data_.first + heaps_), 10) + 40;
    for (std::size_t offset = 0; offset <= heaps_; offset += round_step(room / size.x * static_cast<double>(heaps_)))
      svg_.text({at(offset, 0).x, top + size.y + 12}, short_number(plot_data_.first + offset),
                {10, Svg::Anchor::middle, faint});
    svg_.text({size.x / 2, top + size.y + 30}, "heap", {12, Svg::Anchor::middle});
    std::vector curve{at(0, 0)};
    for (std::size_t offset = 1, count = 0; offset <= heaps_; ++offset) {
      count += plot_data_.values[offset - 1] == 0 ? 1U : 0U;
      if (offset % divided_up(heaps_, 1000) == 0 || offset == heaps_) curve.push_back(at(offset, count));
    }
    svg_.line(curve, print::category_colour(0), 2);
  }

  const queries::PlotData& plot_data_;
  const SequenceStyle& style_;
  std::size_t heaps_ = plot_data_.values.size();
  solver::Heap greatest_ = std::ranges::max(plot_data_.values);
  std::size_t width_;
  std::size_t panel_rows_;
  std::size_t panels_;
  std::size_t stride_;  // Cells from one panel to the next.
  Point cell_;
  Svg svg_;
};

constexpr std::size_t most_heaps_drawn = 20'000'000;
constexpr std::size_t widest_row = 16384;

/// The preperiod and a few periods, if they are short.
Number default_last_heap(exact::SolvedGame& game, const Number& from) {
  const auto periodicity = game.cycle_within(solver::ValueKind::nim, 1 << 24);
  const Number wanted = periodicity ? periodicity->preperiod + 4 * periodicity->period : 10'000;
  return from + std::clamp(wanted, Number(60), Number(1'000'000)) - 1;
}

}  // namespace

Svg sequence_picture(const queries::PlotData& plot_data, const SequenceStyle& style) {
  return SequencePicture(plot_data, style).draw();
}

Svg game_plot(const queries::WrittenGame& written, const GamePlot& wanted) {
  exact::SolvedGame& game = *written.solved;
  SequenceStyle style{queries::game_title(game, written.text), wanted.of == "cold" ? "outcome" : wanted.of};
  style.labels = wanted.labels;
  if (const std::vector<std::string> known{"nim", "outcome", "remoteness"}; std::ranges::count(known, style.of) == 0) {
    throw InputError("--of", "a picture of a game shows nim, outcome or remoteness, not '" + style.of + "'",
                     suggest(style.of, known));
  }
  if (wanted.width > widest_row)
    throw InputError("--width", fmt::format("a row can have at most {} heaps", widest_row));
  if (wanted.width) style.width = *wanted.width->natural();
  std::optional<solver::ValueKind> kind;
  if (style.of != "remoteness") kind = style.of == "nim" ? solver::ValueKind::nim : solver::ValueKind::outcome;

  if (exact::PositionGame* const ruled = written.in_boxes()) {
    if (wanted.width) throw InputError("--width", "this is for a game on one heap");
    std::vector<Number> last = wanted.to.empty() ? wanted.from : wanted.to;
    if (wanted.to.empty()) last.resize(ruled->dimension());
    for (std::size_t i = 0; wanted.to.empty() && i < std::min<std::size_t>(last.size(), 2); ++i) last[i] += 63;
    return position_plot(*ruled, queries::box_between(game, wanted.from, last),
                         kind ? exact::measure_of(*kind) : exact::Measure::remoteness, style.title, wanted.labels);
  }
  const Range heaps = queries::heaps_between(game, wanted.from, wanted.to);
  const Number& from = heaps.low;
  const Number to = heaps.high ? *heaps.high : default_last_heap(game, from);
  if (to - from >= most_heaps_drawn)
    throw InputError("--to", fmt::format("a picture can show at most {} heaps", most_heaps_drawn),
                     "choose a stretch with --from");
  if (game.obstacle_to_period() && kind)
    style.cold_before = from > 0 ? queries::count_heaps(game, queries::Heaps::cold, 0, from - 1) : 0;
  return sequence_picture(queries::plot_data_of(game, kind, from, to), style);
}

}  // namespace nimprove::picture
