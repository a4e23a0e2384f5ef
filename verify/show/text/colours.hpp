// Colours that people with any common kind of colour blindness can tell apart.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nimprove::print {

struct Colour {
  std::uint8_t red, green, blue;

  /// "#0072b2".
  [[nodiscard]] std::string hex() const;
  /// Whether text on it should be white.
  [[nodiscard]] bool is_dark() const { return 299 * red + 587 * green + 114 * blue < 135'000; }
};

inline constexpr std::size_t most_categories = 8;
inline constexpr Colour paper{255, 255, 255};
inline constexpr Colour no_value{187, 187, 187};

/// Okabe and Ito's colours. They repeat after `most_categories`.
Colour category_colour(std::size_t category);
/// Viridis, from 0 to 1.
Colour gradient_colour(double position);

/// Colours text for standard output, if that is a terminal and NO_COLOR is not set.
class TerminalColours {
 public:
  /// Leaves text as it is.
  TerminalColours() = default;
  static TerminalColours for_output();

  [[nodiscard]] bool is_on() const { return on_; }
  /// On the background of a nim-value, as pictures have it.
  [[nodiscard]] std::string value(std::uint64_t value, const std::string& text) const;
  enum class Tone { good, bad, open };
  [[nodiscard]] std::string verdict(Tone tone, const std::string& text) const;

 private:
  bool on_ = false;
};

}  // namespace nimprove::print
