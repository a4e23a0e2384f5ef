#include "verify/show/picture/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace nimprove::picture {
namespace {

constexpr int shades = 240;

}  // namespace

Scale::Scale(std::vector<std::string> labels) : labels_(std::move(labels)) {
  for (std::size_t i = 0; i < labels_.size(); ++i) palette_.push_back(print::category_colour(i));
}

Scale::Scale(const Number& least, const Number& greatest) : ends_({least, greatest}) {
  if (least >= 0 && (least < 1 ? greatest > 1000 : greatest / 100 > least))
    logarithms_ = {(least + 1).logarithm(), (greatest + 1).logarithm()};
  for (int shade = 0; shade < shades; ++shade) palette_.push_back(print::gradient_colour(shade / (shades - 1.0)));
}

std::uint8_t Scale::add(std::string label, Colour colour) {
  labels_.push_back(std::move(label));
  palette_.push_back(colour);
  return static_cast<std::uint8_t>(palette_.size() - 1);
}

std::uint8_t Scale::index_of(const Number& value) const {
  const double share = logarithms_
                           ? ((value + 1).logarithm() - logarithms_->first) / (logarithms_->second - logarithms_->first)
                           : share_between(value, ends_->first, ends_->second);
  return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * (shades - 1)));
}

double Scale::draw_legend(Svg& svg, Point at, std::string_view title) const {
  const auto write = [&](std::string_view text, double space_after) {
    svg.text(at, text, {});
    at.x += Svg::width_of(text) + space_after;
  };
  if (!title.empty()) write(title, 8);
  if (ends_) {
    write(short_number(ends_->first), 5);
    for (std::size_t shade = 0; shade < shades; shade += 4, at.x += 3)
      svg.rectangle({at.x, at.y - 7}, {3, 14}, palette_[shade]);
    at.x += 5;
    write(short_number(ends_->second) + (logarithms_ ? " (log scale)" : ""), 14);
  }
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    svg.rectangle({at.x, at.y - 7}, {14, 14}, palette_[palette_.size() - labels_.size() + i]);
    at.x += 18;
    write(labels_[i], 12);
  }
  return at.x;
}

double share_between(const Number& value, const Number& least, const Number& greatest) {
  const Number part = value - least;
  const Number span = greatest - least;
  if (span.is_small()) return part.approximately() / span.approximately();
  return part == 0 ? 0 : std::pow(10, part.logarithm() - span.logarithm());
}

std::string short_number(const Number& number) {
  const std::string text = number.str();
  return text.size() <= 20 ? text : fmt::format("{}…{}", text.substr(0, 6), text.substr(text.size() - 8));
}

std::size_t round_step(double wanted) {
  for (std::size_t power = 1;; power *= 10) {
    for (const std::size_t step : {power, 2 * power, 5 * power}) {
      if (static_cast<double>(step) >= wanted) return step;
    }
  }
}

}  // namespace nimprove::picture
