// Draws the title of a picture and the names of its axes, or what the user wants in their place.
#pragma once

#include "nimprove/figure.hpp"
#include "verify/show/picture/svg.hpp"

namespace nimprove::picture {

/// The title, and the caption below it at `at`. A user who wants no title gets neither.
void draw_heading(Svg& svg, Point at, const Labels& labels, const std::string& title, const std::string& caption);

void draw_x_label(Svg& svg, Point centre, const Labels& labels, const std::string& name);
/// It ends at `right`, and is turned upwards unless it is very short.
void draw_y_label(Svg& svg, Point right, const Labels& labels, const std::string& name);

}  // namespace nimprove::picture
