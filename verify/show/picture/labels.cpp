#include "verify/show/picture/labels.hpp"

namespace nimprove::picture {
namespace {

constexpr double label_size = 14;

}  // namespace

void draw_heading(Svg& svg, Point at, const Labels& labels, const std::string& title, const std::string& caption) {
  const std::string shown = labels.title.value_or(title);
  svg.describe((shown.empty() ? title : shown) + (caption.empty() ? "" : ": " + caption));
  if (shown.empty()) return;
  svg.text({at.x, at.y - 22}, shown, {16, Svg::Anchor::start, {0, 0, 0}, true});
  svg.text(at, caption, {12, Svg::Anchor::start, faint});
}

void draw_x_label(Svg& svg, Point centre, const Labels& labels, const std::string& name) {
  svg.text(centre, labels.x.value_or(name), {label_size, Svg::Anchor::middle});
}

void draw_y_label(Svg& svg, Point right, const Labels& labels, const std::string& name) {
  const std::string shown = labels.y.value_or(name);
  svg.text({right.x - label_size / 2, right.y}, shown,
           {.size = label_size, .anchor = Svg::Anchor::middle, .upwards = Svg::width_of(shown) > Svg::width_of("ab")});
}

}  // namespace nimprove::picture
