// A picture, which can be had as SVG, PNG or PDF. Link with nimprove::plot.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "nimprove/control.hpp"

namespace nimprove {

/// Each replaces the text that a picture would have. An empty one leaves it out.
struct Labels {
  std::optional<std::string> title = std::nullopt;
  std::optional<std::string> x = std::nullopt;
  std::optional<std::string> y = std::nullopt;
};

enum class FigureFormat { svg, png, pdf };

/// By the extension, in either case. Any but .png and .pdf means SVG.
FigureFormat figure_format_of(const std::filesystem::path& path);

class Figure {
 public:
  struct State;
  explicit Figure(std::shared_ptr<const State> state) : state_(std::move(state)) {}  ///< For the library's own use.

  /// The contents of a file. PNG and PDF need the program rsvg-convert on the PATH; without it, this throws BadInput.
  [[nodiscard]] std::string bytes(FigureFormat format, const Control& control = {}) const;

  /// Writes the file whole or not at all, in the format of its extension. It replaces an empty file, or one that
  /// nimprove wrote and that is unchanged since. For any other it throws BadInput, unless `force` is set.
  void save(const std::filesystem::path& path, bool force = false, const Control& control = {}) const;

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace nimprove
