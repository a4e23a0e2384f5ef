// Turns a drawing into the bytes of a file. PNG and PDF are made by librsvg's program, rsvg-convert.
#pragma once

#include <stop_token>

#include "nimprove/figure.hpp"
#include "verify/show/picture/svg.hpp"

namespace nimprove::picture {

FigureFormat format_of(const std::filesystem::path& path);

/// Throws InputError if the format needs a renderer, and that does not run or has no font.
void require_renderer(FigureFormat format, const std::stop_token& stop);

/// The bytes hold their checksum. Throws InputError and Interrupted.
std::string render(const Svg& svg, FigureFormat format, const std::stop_token& stop);

}  // namespace nimprove::picture
