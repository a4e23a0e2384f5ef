// Applies a test to all positions of a range, however long, or finds the first that fails.
//
// The test takes a cell of positions at a time. Where all that it looks at repeats, the walk takes one step of that
// length with a variable for its index, and the conditions say how many such steps are right: see
// `Conditions::stretch`.
#pragma once

#include "verify/engines/words/reader.hpp"

namespace nimprove::words {

/// What a test says about the positions from one on.
struct Cell {
  std::optional<Polynomial> length;  ///< So many pass. Empty means that all do.
  bool then_fails = false;           ///< The one after them fails.
  Polynomial weight = {};            ///< What they add to the walk's total.
  bool is_single = false;            ///< The test looks at one position at a time, so the walk must repeat it in runs.
  std::size_t note = 0;              ///< The test's own, which the cell's leg keeps.

  static Cell single(bool passes, Polynomial weight = {}) { return {passes ? 1 : 0, !passes, std::move(weight), true}; }
};

/// Gets a position, and how many are left in the walk. It adds a track for each place that it looks at.
using Test = std::function<Cell(const Polynomial& position, const std::optional<Polynomial>& left, Tracks& tracks)>;

/// A part of a walk, for a certificate: a cell that has passed, or a stretch.
struct Leg {
  std::optional<Polynomial> end;
  Polynomial weight;  ///< If it has an end.
  std::size_t note = 0;

  /// Step number `index`, from 0 to `last`, starts at `place` and takes the legs `step`. A cell has none of these.
  Variable index = 0;
  Polynomial last = {};
  Polynomial place = {};
  std::vector<Leg> step = {};
};

struct Walked {
  std::optional<Polynomial> failure;  ///< The first position that fails.
  Polynomial total;                   ///< Of the weights, if no position fails and the range is finite.
  /// If the range is endless and was covered by steps of one length: that length, and the weight of each.
  std::optional<std::pair<Polynomial, Polynomial>> steady = std::nullopt;
  std::vector<Leg> legs = {};  ///< Those before any cell that fails, if the reader keeps them.
};

/// Through `from`, ..., `to` - 1, which are whole numbers. Without `to` there is no end.
Walked walk(Reader& reader, const Polynomial& from, const std::optional<Polynomial>& to, const Test& test);

/// The cell in which none of the views changes its run, for a test of their letters that gets the distance into the
/// cell. There they all repeat, so one common period stands for the whole cell.
Cell test_letters(std::span<const View> views, const std::optional<Polynomial>& left, Conditions& conditions,
                  const std::function<bool(std::size_t distance)>& passes);

/// The least `d` at which the letters at `left_from + d` and `right_from + d` differ, of all or of those below
/// `length`. The words must have those positions.
std::optional<Polynomial> first_difference(Reader& reader, const Text& left, const Polynomial& left_from,
                                           const Text& right, const Polynomial& right_from,
                                           const std::optional<Polynomial>& length);

}  // namespace nimprove::words
