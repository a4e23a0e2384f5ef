// The kinds of picture, and their files.
#pragma once

#include "verify/discover/one_game.hpp"
#include "verify/queries/plot_data.hpp"
#include "verify/show/picture/scale.hpp"
#include "verify/sweep/options.hpp"

namespace nimprove::picture {

struct SequenceStyle {
  std::string title;
  std::string of = "nim";                       ///< As `--of` has it.
  std::size_t width = 0;                        ///< Heaps in a row; 0 for a multiple of the data's `row_length`.
  std::optional<Number> marked = std::nullopt;  ///< The heap of a counterexample.
  /// If there is one, a chart of the number of cold heaps follows, which starts from this number.
  std::optional<Number> cold_before = std::nullopt;
  Labels labels = {};
  /// If there are any, the heaps are coloured by these and not by their values. Each has a name and a flag for each
  /// heap.
  std::vector<std::pair<std::string, std::vector<bool>>> sets = {};
};

/// The values of a game as coloured rows.
Svg sequence_picture(const queries::PlotData& plot_data, const SequenceStyle& style);

/// What `plot` draws for one game. It checks the request, and chooses what the user has left open.
struct GamePlot {
  std::string of = "nim";         ///< Or "outcome" or "remoteness".
  std::vector<Number> from = {};  ///< A heap or a position. By default it is the origin.
  std::vector<Number> to = {};    ///< By default, the preperiod and a few periods are shown, or a small box.
  std::optional<Number> width = std::nullopt;  ///< Heaps in a row; at least 1.
  Labels labels = {};
};

/// Throws InputError, exact::Undecided and Interrupted.
Svg game_plot(const queries::WrittenGame& written, const GamePlot& wanted);

/// The same for a box in which at most two coordinates vary. The first of them runs to the right.
Svg position_plot(exact::PositionGame& game, const exact::Box& box, exact::Measure measure, std::string title,
                  const Labels& labels);

/// Without a heading.
Svg automaton_picture(const discover::GameAutomaton& found);
/// For a discovery that has an automaton. Throws InputError if that has too many states.
Svg automaton_picture(const discover::GameDiscovery& discovery);

/// Draws the theory's one column. `on_doubt` is told why some values or instances are missing, if any are. Throws
/// InputError for a range or a column that makes no picture, if it can before any value is computed; and LimitReached
/// if there is no instance.
Svg parameter_plot(const lang::Theory& theory, const sweep::Options& options, const Labels& labels,
                   const std::function<void(const std::string&)>& on_doubt);

/// A grid of coloured cells with an axis for each of two parameters. Heat maps and the report's maps use it.
struct Plane {
  struct Axis {
    std::string name;  ///< Empty for the second axis of a strip.
    std::vector<Number> values;
  };
  std::array<Axis, 2> axes;                          ///< To the right, and upwards.
  std::vector<std::uint8_t> cells;                   ///< Indices into the scale's palette. The first axis runs fastest.
  std::optional<std::size_t> marked = std::nullopt;  ///< The cell of a counterexample.
  std::string title = {};
  std::string caption = {};
};

/// `side` is the most that the cells may take in either direction.
Svg plane_picture(const Plane& plane, const Scale& scale, const Labels& labels, double side);

// These turn a drawing into the bytes of a file. PNG and PDF are made by librsvg's program, rsvg-convert.

FigureFormat format_of(const std::filesystem::path& path);

/// Throws InputError if the format needs a renderer, and that does not run or has no font.
void require_renderer(FigureFormat format, const std::stop_token& stop);

/// The bytes hold their checksum. Throws InputError and Interrupted.
std::string render(const Svg& svg, FigureFormat format, const std::stop_token& stop);

}  // namespace nimprove::picture
