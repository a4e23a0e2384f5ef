// Applies a test to all positions of a range, however long, or finds the first that fails.
//
// Take the test "the letter at x differs from that at x + 1" on the word ((01)^t 2)^inf, from x = 0 on.
//
// - It reads a *view* at x and one at x + 1: the run that holds the position, and how much of that is left.
// - From x = 0, both views stay in the run (01)^t for 2t - 1 positions. There they repeat after 2, so testing two
//   positions tests them all. Such a range, which one call of the test settles, is a *cell*. The positions 2t - 1 and
//   2t are a cell each.
// - Each read also leaves a *track*, which lists what repeats around it. Here both lie in a loop of 2t + 1 letters.
//   So the walk passes those three cells just once, from x = (2t + 1)i with a variable i, and the conditions that this
//   leaves say for which i it is right: here for all. Those steps are a *stretch*; see `Conditions::stretch`.
//
// Cells and stretches are the *legs* of the walk. It is right because each leg starts where the last one ended. The
// tracks only choose the length of a step, and need no trust.
#pragma once

#include "verify/engines/words/reader.hpp"

namespace nimprove::words {

/// What a test says about the positions from one on.
struct CellResult {
  std::optional<Polynomial> length;  ///< So many pass. Empty means that all do.
  bool then_fails = false;           ///< The one after them fails.
  Polynomial weight = {};            ///< What they add to the walk's total.
  bool is_single = false;            ///< The test looks at one position at a time, so the walk must repeat it in runs.
  std::size_t letters = 0;           ///< How many of them `test_letters` has looked at. They stand for the rest.
  Hints hint = nullptr;

  /// For one position.
  static CellResult single(Hinted<bool> passes, Polynomial weight = {}) {
    return {passes.value ? 1 : 0, !passes.value, std::move(weight), true, 0, std::move(passes.hint)};
  }
};

/// Gets a position, and how many are left in the walk. It adds a track for each place that it looks at.
using Test =
    std::function<CellResult(const Polynomial& position, const std::optional<Polynomial>& left, Tracks& tracks)>;

struct Walked {
  std::optional<Polynomial> failure;  ///< The first position that fails.
  Polynomial total;                   ///< Of the weights, if no position fails and the range is finite.
  /// If the range is endless and was covered by steps of one length: that length, and the weight of each.
  std::optional<std::pair<Polynomial, Polynomial>> steady = std::nullopt;
  std::vector<Leg> legs = {};  ///< Those before any cell that fails, if the reader records.
  Hints failed = nullptr;      ///< The hint of that cell.

  /// Moves the legs into a hint.
  Hints take_legs() { return hint_of(std::move(legs)); }
};

/// Through `from`, ..., `to` - 1, which are whole numbers. Without `to` there is no end.
Walked walk(Reader& reader, const Polynomial& from, const std::optional<Polynomial>& to, const Test& test);

/// The cell in which none of the views changes its run, for a test of their letters that gets the distance into the
/// cell. There they all repeat, so one common period stands for the whole cell.
CellResult test_letters(std::span<const View> views, const std::optional<Polynomial>& left, Conditions& conditions,
                        const std::function<bool(std::size_t distance)>& passes);

/// Compares the first text at `x` with the second at `x + shift`. The words must have the positions that are read.
struct ShiftedTexts {
  Text first;
  Text second;
  Polynomial shift;

  /// Fails at the first `x` where they differ.
  Walked alike(Reader& reader, const Polynomial& from, const std::optional<Polynomial>& to) const;
  Hinted<bool> differs_at(Reader& reader, const Polynomial& x) const;
};

/// The least `d` at which the letters at `left_from + d` and `right_from + d` differ, of all or of those below
/// `length`.
std::optional<Polynomial> first_difference(Reader& reader, const Text& left, const Polynomial& left_from,
                                           const Text& right, const Polynomial& right_from,
                                           const std::optional<Polynomial>& length);

}  // namespace nimprove::words
