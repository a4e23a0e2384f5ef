// A drawing in SVG that refers to nothing outside itself. It grows to hold what is drawn.
#pragma once

#include <span>
#include <vector>

#include "nimprove/figure.hpp"
#include "verify/show/text/colours.hpp"

namespace nimprove::picture {

using print::Colour;

inline constexpr Colour faint{110, 110, 110};

struct Point {
  double x = 0;
  double y = 0;
};

/// Cells in rows from the top, each an index into a palette.
struct Raster {
  static constexpr std::uint8_t blank = 255;
  std::size_t columns = 0;
  std::vector<std::uint8_t> cells;

  [[nodiscard]] std::size_t rows() const { return cells.size() / columns; }
};

class Svg {
 public:
  enum class Anchor { start, middle, end };
  struct Font {
    double size = 12;
    Anchor anchor = Anchor::start;
    Colour colour = {34, 34, 34};
    bool bold = false;
    bool upwards = false;  ///< It reads from the bottom to the top.
  };
  /// A little more than the text will take.
  static double width_of(std::string_view text, double size = 12);

  /// `at` is on the middle line of the text.
  void text(Point at, std::string_view text, const Font& font);
  void rectangle(Point corner, Point size, Colour fill);
  void line(std::span<const Point> points, Colour colour, double thickness = 1);
  /// A closed line that shows on any colour.
  void outline(std::span<const Point> points, bool dashed);
  void dot(Point centre, double radius, Colour fill);
  /// A ring around a cell.
  void ring(Point centre, double radius);
  /// A large raster becomes an embedded PNG.
  void raster(Point corner, Point cell, Raster raster, std::span<const Colour> palette);

  /// For those who cannot see the picture.
  void describe(std::string description) { description_ = std::move(description); }
  /// The element. A renderer that would blur an embedded PNG can ask for so many of its pixels in each unit of length.
  [[nodiscard]] std::string element(double pixels_in_unit = 0) const;
  /// All the text that is drawn.
  [[nodiscard]] const std::string& lettering() const { return lettering_; }

 private:
  struct Image {
    std::size_t place;  // In the body.
    Point corner;
    Point cell;
    Raster raster;
    std::vector<Colour> palette;
  };
  void include(Point point);
  void add(const std::string& element) { body_ += element + '\n'; }

  std::string description_;
  std::string lettering_;
  std::string body_;
  std::vector<Image> images_;
  Point least_;
  Point greatest_;
};

/// The title, and the caption below it at `at`. A user who wants no title gets neither. Here and on the axes, `labels`
/// has what the user wants in the place of our text.
void draw_heading(Svg& svg, Point at, const Labels& labels, const std::string& title, const std::string& caption);

void draw_x_label(Svg& svg, Point centre, const Labels& labels, const std::string& name);
/// It ends at `right`, and is turned upwards unless it is very short.
void draw_y_label(Svg& svg, Point right, const Labels& labels, const std::string& name);

}  // namespace nimprove::picture
