#include "verify/show/text/colours.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

namespace nimprove::print {

std::string Colour::hex() const { return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue); }

Colour category_colour(std::size_t category) {
  static constexpr std::array<Colour, most_categories> colours{{{0, 114, 178},
                                                                {240, 228, 66},
                                                                {213, 94, 0},
                                                                {86, 180, 233},
                                                                {0, 0, 0},
                                                                {204, 121, 167},
                                                                {0, 158, 115},
                                                                {230, 159, 0}}};
  return colours.at(category % most_categories);
}

Colour gradient_colour(double position) {
  static constexpr std::array<Colour, 9> stops{{{68, 1, 84},
                                                {71, 45, 123},
                                                {59, 82, 139},
                                                {44, 114, 142},
                                                {33, 145, 140},
                                                {40, 174, 128},
                                                {94, 201, 98},
                                                {173, 220, 48},
                                                {253, 231, 37}}};
  const double along = std::clamp(position, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const auto mixed = [&](std::uint8_t Colour::*channel) {
    return static_cast<std::uint8_t>(std::lround(
        std::lerp(stops.at(stop).*channel, stops.at(stop + 1).*channel, along - static_cast<double>(stop))));
  };
  return {mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue)};
}

TerminalColours TerminalColours::for_output() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  TerminalColours colours;
  colours.on_ = isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0') &&
                (terminal == nullptr || std::string_view(terminal) != "dumb");
  return colours;
}

std::string TerminalColours::value(std::uint64_t value, const std::string& text) const {
  if (!on_) return text;
  const Colour colour = category_colour(value);
  const auto level = [](int channel) {
    return channel < 48 ? 0 : std::max((channel - 35) / 40, 1);
  };  // In xterm's cube.
  return fmt::format("\x1B[38;5;{};48;5;{}m{}\x1B[0m", colour.is_dark() ? 231 : 16,
                     16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue), text);
}

std::string TerminalColours::verdict(Tone tone, const std::string& text) const {
  return on_ ? fmt::format("\x1B[1;{}m{}\x1B[0m", tone == Tone::good ? 36 : tone == Tone::bad ? 31 : 33, text) : text;
}

}  // namespace nimprove::print
