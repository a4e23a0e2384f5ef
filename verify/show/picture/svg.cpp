#include "verify/show/picture/svg.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cmath>

#include "verify/show/text/markup.hpp"

namespace nimprove::picture {
namespace {

constexpr double axis_name_size = 14;

double tidy(double length) { return std::round(length * 100) / 100; }

std::string point_list(std::span<const Point> points) {
  std::string list;
  for (const Point& point : points)
    list += fmt::format("{}{},{}", list.empty() ? "" : " ", tidy(point.x), tidy(point.y));
  return list;
}

std::string png_of(const Raster& raster, std::span<const Colour> palette) {
  std::array<Colour, 256> colours{};
  colours.fill(print::paper);
  std::ranges::copy(palette, colours.begin());
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(raster.columns);
  image.height = static_cast<png_uint_32>(raster.rows());
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = colours.size();
  png_alloc_size_t size = 2 * raster.cells.size() + 2 * raster.rows() + 4096;
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, raster.cells.data(), 0, colours.data()) == 0)
    throw std::runtime_error(fmt::format("the picture cannot be encoded: {}", image.message));
  bytes.resize(size);
  return bytes;
}

/// Each cell becomes a block of at least `size`.
Raster enlarged(const Raster& raster, Point size) {
  const auto whole = [](double length) { return static_cast<std::size_t>(std::max(1.0, std::ceil(length))); };
  const std::size_t across = whole(size.x);
  const std::size_t down = whole(size.y);
  Raster large{raster.columns * across, {}};
  large.cells.reserve(raster.cells.size() * across * down);
  for (std::size_t row = 0; row < raster.rows() * down; ++row) {
    for (const std::uint8_t index : std::span(raster.cells).subspan(row / down * raster.columns, raster.columns))
      large.cells.insert(large.cells.end(), across, index);
  }
  return large;
}

std::string base64(std::string bytes) {
  namespace iterators = boost::archive::iterators;
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const std::size_t padding = (3 - bytes.size() % 3) % 3;
  bytes.append(padding, '\0');
  std::string text(Digits(bytes.data()), Digits(bytes.data() + bytes.size()));
  return text.replace(text.size() - padding, padding, padding, '=');
}

}  // namespace

double Svg::width_of(std::string_view text, double size) {
  double width = 0;
  for (const char byte : text) {
    const bool is_wide = std::string_view("MWmw@%").find(byte) != std::string_view::npos || (byte & 0xE0) == 0xE0;
    width += (byte & 0xC0) == 0x80 ? 0 : is_wide ? 1 : 'A' <= byte && byte <= 'Z' ? 0.76 : 0.64;
  }
  return size * width;
}

void Svg::include(Point point) {
  least_ = {std::min(least_.x, point.x), std::min(least_.y, point.y)};
  greatest_ = {std::max(greatest_.x, point.x), std::max(greatest_.y, point.y)};
}

void Svg::text(Point at, std::string_view text, const Font& font) {
  if (text.empty()) return;
  lettering_ += text;
  const auto anchor = static_cast<std::size_t>(font.anchor);
  const double width = width_of(text, font.size) * (font.bold ? 1.1 : 1);
  const double before = width * static_cast<double>(anchor) / 2;
  for (const auto& [along, across] : {Point{-before, -font.size / 2}, Point{width - before, font.size / 2}})
    include(font.upwards ? Point{at.x + across, at.y - along} : Point{at.x + along, at.y + across});
  add(fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}"{}{}{}>{}</text>)", tidy(at.x),
                  tidy(at.y + 0.35 * font.size), tidy(font.size), font.colour.hex(),
                  std::array{"", R"( text-anchor="middle")", R"( text-anchor="end")"}.at(anchor),
                  font.bold ? R"( font-weight="bold")" : "",
                  font.upwards ? fmt::format(" transform=\"rotate(-90 {} {})\"", tidy(at.x), tidy(at.y)) : "",
                  print::xml_text(text)));
}

void Svg::rectangle(Point corner, Point size, Colour fill) {
  include(corner);
  include({corner.x + size.x, corner.y + size.y});
  add(fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}" shape-rendering="crispEdges"/>)",
                  tidy(corner.x), tidy(corner.y), tidy(size.x), tidy(size.y), fill.hex()));
}

void Svg::line(std::span<const Point> points, Colour colour, double thickness) {
  for (const Point& point : points) include(point);
  add(fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>)", point_list(points),
                  colour.hex(), thickness));
}

void Svg::outline(std::span<const Point> points, bool dashed) {
  for (const Point& point : points) include(point);
  add(fmt::format(R"(<polygon points="{0}" fill="none" stroke="#fff" stroke-width="4"/>)"
                  R"(<polygon points="{0}" fill="none" stroke="#000" stroke-width="2"{1}/>)",
                  point_list(points), dashed ? R"( stroke-dasharray="4 3")" : ""));
}

void Svg::dot(Point centre, double radius, Colour fill) {
  add(fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}"/>)", tidy(centre.x), tidy(centre.y), radius, fill.hex()));
}

void Svg::ring(Point centre, double radius) {
  for (const auto& [colour, thickness] : {std::pair("#fff", 5.0), std::pair("#000", 2.5)}) {
    add(fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="none" stroke="{}" stroke-width="{}"/>)", tidy(centre.x),
                    tidy(centre.y), tidy(radius), colour, thickness));
  }
}

void Svg::raster(Point corner, Point cell, Raster raster, std::span<const Colour> palette) {
  const Point size{cell.x * static_cast<double>(raster.columns), cell.y * static_cast<double>(raster.rows())};
  const auto at = [&](std::size_t column, std::size_t row) {
    return Point{corner.x + cell.x * static_cast<double>(column), corner.y + cell.y * static_cast<double>(row)};
  };
  include(corner);
  include(at(raster.columns, raster.rows()));
  constexpr std::size_t most_rectangles = 5000;
  if (raster.cells.size() > most_rectangles) {
    images_.push_back({body_.size(), corner, cell, std::move(raster), {palette.begin(), palette.end()}});
    return;
  }
  for (std::size_t first = 0, end = 0; first < raster.cells.size(); first = end) {
    const std::uint8_t index = raster.cells[first];
    for (++end; end % raster.columns != 0 && raster.cells[end] == index;) ++end;
    if (index == Raster::blank) continue;
    rectangle(at(first % raster.columns, first / raster.columns), {cell.x * static_cast<double>(end - first), cell.y},
              palette[index]);
  }
  if (std::min(cell.x, cell.y) < 6) return;
  std::string path;
  for (std::size_t i = 1; i < raster.columns; ++i)
    path += fmt::format("M{} {}v{}", tidy(at(i, 0).x), tidy(corner.y), tidy(size.y));
  for (std::size_t i = 1; i < raster.rows(); ++i)
    path += fmt::format("M{} {}h{}", tidy(corner.x), tidy(at(0, i).y), tidy(size.x));
  add(fmt::format(R"(<path d="{}" stroke="#fff" stroke-opacity="0.6" stroke-width="0.7"/>)", path));
}

std::string Svg::element(double pixels_in_unit) const {
  std::string body;
  std::size_t copied = 0;
  for (const auto& [place, at, cell, raster, palette] : images_) {
    body.append(body_, copied, place - copied);
    copied = place;
    body += fmt::format(R"(<image x="{}" y="{}" width="{}" height="{}" preserveAspectRatio="none" )"
                        R"(style="image-rendering:pixelated" xlink:href="data:image/png;base64,{}"/>)"
                        "\n",
                        tidy(at.x), tidy(at.y), tidy(cell.x * static_cast<double>(raster.columns)),
                        tidy(cell.y * static_cast<double>(raster.rows())),
                        base64(png_of(enlarged(raster, {cell.x * pixels_in_unit, cell.y * pixels_in_unit}), palette)));
  }
  body.append(body_, copied);
  constexpr double margin = 12;
  const Point corner{std::floor(least_.x - margin), std::floor(least_.y - margin)};
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{2}" height="{3}" )"
      R"(viewBox="{0} {1} {2} {3}" font-family="sans-serif" role="img"><title>{4}</title>)"
      "\n"
      R"(<rect x="{0}" y="{1}" width="{2}" height="{3}" fill="#fff"/>)"
      "\n{5}</svg>\n",
      corner.x, corner.y, std::ceil(greatest_.x + margin - corner.x), std::ceil(greatest_.y + margin - corner.y),
      print::xml_text(description_), body);
}

void draw_heading(Svg& svg, Point at, const Labels& labels, const std::string& title, const std::string& caption) {
  const std::string shown = labels.title.value_or(title);
  svg.describe((shown.empty() ? title : shown) + (caption.empty() ? "" : ": " + caption));
  if (shown.empty()) return;
  svg.text({at.x, at.y - 22}, shown, {16, Svg::Anchor::start, {0, 0, 0}, true});
  svg.text(at, caption, {12, Svg::Anchor::start, faint});
}

void draw_x_label(Svg& svg, Point centre, const Labels& labels, const std::string& name) {
  svg.text(centre, labels.x.value_or(name), {axis_name_size, Svg::Anchor::middle});
}

void draw_y_label(Svg& svg, Point right, const Labels& labels, const std::string& name) {
  const std::string shown = labels.y.value_or(name);
  svg.text(
      {right.x - axis_name_size / 2, right.y}, shown,
      {.size = axis_name_size, .anchor = Svg::Anchor::middle, .upwards = Svg::width_of(shown) > Svg::width_of("ab")});
}

}  // namespace nimprove::picture
