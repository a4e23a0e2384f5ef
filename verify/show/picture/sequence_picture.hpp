// The values of a game as coloured rows.
#pragma once

#include <string>

#include "verify/queries/plot_data.hpp"
#include "verify/show/picture/labels.hpp"

namespace nimprove::picture {

struct SequenceStyle {
  std::string title;
  std::string of = "nim";                       ///< As `--of` has it.
  std::size_t width = 0;                        ///< Heaps in a row; 0 for a multiple of the data's `row_length`.
  std::optional<Number> marked = std::nullopt;  ///< The heap of a counterexample.
  /// If there is one, a chart of the number of cold heaps follows, which starts from this number.
  std::optional<Number> cold_before = std::nullopt;
  Labels labels = {};
};

Svg sequence_picture(const queries::PlotData& plot_data, const SequenceStyle& style);

}  // namespace nimprove::picture
