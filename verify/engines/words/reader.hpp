// Finds the letters at a position of a well-formed word.
//
// It picks an item, a copy if that is a loop, an item in that copy, and so on down to a run. Whichever it picks, the
// run lies where the lengths of the earlier items put it. So the only conditions are that each copy exists, and that
// the position is not before the run.
#pragma once

#include "verify/engines/words/hints.hpp"
#include "verify/engines/words/word.hpp"

namespace nimprove::words {

/// The letter at every negative position.
inline constexpr char32_t absent = 0x7fff'ffff;

/// The next `room` letters from a position are `letters[phase]`, `letters[phase + 1]` and so on, round and round, each
/// plus `lift`. If `room` is not positive, it says nothing.
struct View {
  std::u32string_view letters;
  std::size_t phase = 0;
  Polynomial lift;
  std::optional<Polynomial> room;  ///< Empty means for ever.

  [[nodiscard]] char32_t at(std::size_t distance) const { return letters[(phase + distance) % letters.size()]; }
};

/// The way from a word to a run, for a certificate.
struct Path {
  struct Turn {
    std::size_t item;      ///< The tail of a pattern comes after the items of its head.
    Polynomial copy = {};  ///< If it is a loop.
  };
  std::vector<Turn> turns;          ///< Empty for a negative position.
  std::optional<Polynomial> fixed;  ///< The offset in the run, if the conditions keep it from moving with the indices.
};

/// Its members throw as those of Conditions do.
class Reader {
 public:
  explicit Reader(Conditions& used) : conditions(used) {}

  /// Adds a track to `tracks`, unless that is null. The position is a whole number.
  View read(const Text& text, const Polynomial& position, Tracks* tracks = nullptr, Path* path = nullptr);
  Polynomial letter(const Text& text, const Polynomial& position, Tracks* tracks = nullptr);

  Conditions& conditions;
  std::vector<Polynomial> likely_copies;  ///< Hints for `guess_copy`, the latest last.
  bool keeps_legs = false;                ///< Whether walks say how they went.
  int open_walks = 0;                     ///< One within another.
};

}  // namespace nimprove::words
