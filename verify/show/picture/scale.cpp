#include "verify/show/picture/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace nimprove::picture {
namespace {

constexpr int shades = 240;

std::string power_of_ten(std::int64_t exponent) {
  if (0 <= exponent && exponent <= 1) return exponent == 0 ? "1" : "10";
  std::string text = "10";
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  for (const char c : std::to_string(exponent)) text += c == '-' ? "⁻" : raised.at(static_cast<std::size_t>(c - '0'));
  return text;
}

/// `multiple` times 10 to the `exponent`, in decimal.
std::string decimal(const Number& multiple, std::int64_t exponent) {
  if (multiple == 0) return "0";
  if (multiple < 0) return "−" + decimal(-multiple, exponent);
  if (std::abs(exponent) > 8) return short_number(multiple) + "·" + power_of_ten(exponent);
  if (exponent >= 0) return short_number(multiple * power(10, exponent));
  const Number unit = power(10, -exponent);
  return short_number(floor_div(multiple, unit)) + "." + (unit + mod(multiple, unit)).str().substr(1);
}

}  // namespace

Scale::Scale(std::vector<std::string> labels) : labels_(std::move(labels)) {
  for (std::size_t i = 0; i < labels_.size(); ++i) palette_.push_back(print::category_colour(i));
}

Scale::Scale(const Number& least, const Number& greatest, bool may_be_logarithmic)
    : ends_(Interval<Number>{least, greatest}) {
  if (may_be_logarithmic && least >= 0 && (least < 1 ? greatest > 1000 : greatest / 100 > least))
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
                           ? ((value + 1).logarithm() - logarithms_->low) / (logarithms_->high - logarithms_->low)
                           : share_between(value, ends_->low, ends_->high);
  return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * (shades - 1)));
}

double Scale::draw_legend(Svg& svg, Point at, std::string_view title) const {
  const auto write = [&](std::string_view text, double space_after) {
    svg.text(at, text, {});
    at.x += Svg::width_of(text) + space_after;
  };
  if (!title.empty()) write(title, 8);
  if (ends_) {
    write(short_number(ends_->low), 5);
    for (std::size_t shade = 0; shade < shades; shade += 4, at.x += 3)
      svg.rectangle({at.x, at.y - 7}, {3, 14}, palette_[shade]);
    at.x += 5;
    write(short_number(ends_->high) + (logarithms_ ? " (log scale)" : ""), 14);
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

Axis::Axis(std::vector<Number> values) {
  if (values.empty()) return;
  std::ranges::sort(values);
  least_ = values.front();
  greatest_ = values.back();
  whole_ = std::ranges::all_of(values, &Number::is_integer);
  const auto positive = std::ranges::upper_bound(values, Number(0));
  logarithmic_ =
      least_ >= 0 && greatest_ > 0 && greatest_ / 100 >= *positive && values[(values.size() - 1) / 2] < greatest_ / 5;
  if (!logarithmic_) return;
  low_ = std::floor(positive->logarithm() + 1e-9);
  high_ = greatest_.logarithm();
  if (least_ == 0) gap_ = (high_ - low_) / 10;
}

double Axis::position(const Number& value) const {
  if (logarithmic_) return value == 0 ? 0 : (value.logarithm() - low_ + gap_) / (high_ - low_ + gap_);
  return least_ == greatest_ ? 0.5 : share_between(value, least_, greatest_);
}

std::vector<Axis::Tick> Axis::powers_of_ten(std::size_t most) const {
  std::vector<Tick> ticks;
  if (gap_ > 0) ticks.push_back({0, "0"});
  const auto step = static_cast<double>(round_step((high_ - low_) / static_cast<double>(most)));
  for (auto i = std::lround(std::ceil(low_ / step)); static_cast<double>(i) * step <= high_ + 1e-9; ++i) {
    const double exponent = static_cast<double>(i) * step;
    ticks.push_back({(exponent - low_ + gap_) / (high_ - low_ + gap_), power_of_ten(std::lround(exponent))});
  }
  return ticks;
}

std::vector<Axis::Tick> Axis::ticks(std::size_t most) const {
  if (logarithmic_) return powers_of_ten(most);
  if (least_ == greatest_) return {{0.5, short_number(least_)}};
  // The step is `factor` times 10 to the `exponent`.
  const double wanted = std::max(((greatest_ - least_) / most).logarithm(), whole_ ? 0 : -HUGE_VAL);
  auto exponent = std::lround(std::floor(wanted));
  std::size_t factor = round_step(std::pow(10, wanted - static_cast<double>(exponent)) - 1e-9);
  if (factor == 10) {
    factor = 1;
    ++exponent;
  }
  const Number unit = power(10, exponent);
  std::vector<Tick> ticks;
  for (Number multiple = ceil(least_ / (unit * factor)) * factor; multiple <= greatest_ / unit; multiple += factor)
    ticks.push_back({position(multiple * unit), decimal(multiple, exponent)});
  return ticks;
}

}  // namespace nimprove::picture
