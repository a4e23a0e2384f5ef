// Computes the data for a report's two pictures: where a statement holds and fails over two parameters, and the game at
// one instance.
#pragma once

#include <array>

#include "verify/decide/result.hpp"
#include "verify/queries/plot_data.hpp"
#include "verify/sweep/options.hpp"

namespace nimprove::decide {

/// The plane of two parameters. It shows all of a bounded one, and else its start or the surroundings of the
/// counterexample. A long axis is sampled: a cell then covers several values, and shows the first instance among them,
/// or the counterexample.
struct TruthMap {
  /// A cell stands for all values of the other parameters, and fails if one of those does.
  enum class Truth : std::uint8_t { holds, fails, undecided, outside };
  struct Axis {
    std::optional<std::size_t> parameter;  ///< The second axis has none if only one parameter varies.
    Number first;
    Number step = 1;         ///< It is odd, so that the samples are of both parities.
    std::size_t length = 1;  ///< In cells.

    [[nodiscard]] Number at(std::size_t cell) const { return first + step * cell; }
  };
  std::array<Axis, 2> axes;
  std::vector<Truth> cells;  ///< The first axis runs fastest.
  bool has_others = false;   ///< Further parameters vary. One without a bound is followed for `window` values only.

  bool is_true = false;  ///< The verdict covers every instance, so the cells only show where there are any.

  [[nodiscard]] bool is_sampled() const { return axes[0].step > 1 || axes[1].step > 1; }
  /// Whether a cell that holds does so at all of its instances.
  [[nodiscard]] bool is_certain() const { return is_true || (!is_sampled() && !has_others); }

  static constexpr int window = 64;  ///< The most cells on an axis.
};

/// Takes a second or two at most. Empty if no parameter varies. Throws Interrupted.
std::optional<TruthMap> truth_map(const lang::Theory& theory, const Result& result, const sweep::Options& options);

struct Exhibit {
  queries::PlotData plot_data;
  std::string title;
  std::vector<std::pair<std::string, std::vector<bool>>> sets;  ///< Those that the statement compares, at each heap.
};

/// The nim-values at a result's counterexample, around its heap or else from 0 on, if they are cheap to compute. For a
/// true statement that compares sets, they are those at an instance that it is about.
std::optional<Exhibit> exhibit_of(const lang::Theory& theory, const Result& result, const sweep::Options& options);

}  // namespace nimprove::decide
