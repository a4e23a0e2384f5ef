// Finds the letters at a position of a well-formed word.
//
// It picks an item, a copy if that is a loop, an item in that copy, and so on down to a run. Whichever it picks, the
// run lies where the lengths of the earlier items put it. So the only conditions are that each copy exists, and that
// the position is not before the run.
#pragma once

#include "verify/engines/words/hint.hpp"
#include "verify/engines/words/repetition.hpp"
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
  /// The item and the copy at each depth, and last the phase. Null for a negative position.
  Hints way = nullptr;

  [[nodiscard]] char32_t at(std::size_t distance) const { return letters[(phase + distance) % letters.size()]; }
};

/// Its members throw as those of Conditions do.
class Reader {
 public:
  explicit Reader(Conditions& used) : conditions(used) {}

  /// Adds a track to `tracks`, unless that is null. The position is a whole number.
  View read(const Text& text, const Polynomial& position, Tracks* tracks = nullptr);
  Hinted<Polynomial> letter(const Text& text, const Polynomial& position, Tracks* tracks = nullptr);

  /// Null unless it records.
  [[nodiscard]] Hints note(const Number& option, const Polynomial& value, const Hints& first = nullptr,
                           const Hints& second = nullptr) const {
    return records ? hint_of({option, value, first, second}) : nullptr;
  }
  /// Adds `p >= 0` if it records. That follows from the other conditions, but a reader of hints does not combine those.
  void spell_out(const Polynomial& p) {
    if (records) conditions.require(p);
  }

  Conditions& conditions;
  std::vector<Polynomial> likely_copies;  ///< For `guess_copy`, the latest last.
  bool records = false;                   ///< Whether results come with hints.
  int open_walks = 0;                     ///< One within another.
};

}  // namespace nimprove::words
