// The checker's record of its choices, from which another checker can repeat its work without any search.
//
// For floor((2t + 1) / 2) the choice is the quotient t. For the letter at a position, it is the item of the word that
// holds it. For "every heap obeys the mex rule", it is the legs of a walk. The hints for a term form a tree like the
// term's own. Nothing rests on them: whoever reads a hint checks it. They are kept only if `Reader::records` is set.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "verify/engines/words/polynomial.hpp"

namespace nimprove::words {

struct Hint;
using Hints = std::shared_ptr<const Hint>;  ///< Null if there is nothing to tell.

/// What one step of the checker has chosen, and the hints for the two steps that it rests on, such as its operands.
struct Pick {
  Number option;     ///< Which of several it took: an item of a word, a move, a game, a kind of argument.
  Polynomial value;  ///< What it found: a quotient, a position, the number of a copy.
  Hints first = nullptr;
  Hints second = nullptr;
};

/// A part of a walk: a cell that has passed, or a stretch. walk.hpp has an example.
struct Leg {
  std::optional<Polynomial> end;  ///< Only the last stretch of a walk may have none.
  Polynomial weight;              ///< If it has an end.
  Hints hint = nullptr;           ///< For the test of a cell.

  /// Step number `index`, from 0 to `last`, starts at `place` and takes the legs `step`. A cell has none of these.
  Variable index = 0;
  Polynomial last = {};
  Polynomial place = {};
  std::vector<Leg> step = {};
};

struct Hint {
  std::variant<Pick, std::vector<Polynomial>, std::vector<Leg>> content;
};

template <class Value>
struct Hinted {
  Value value;
  Hints hint = nullptr;
};

inline Hints hint_of(Pick pick) { return std::make_shared<const Hint>(Hint{std::move(pick)}); }

/// For the legs of a walk, or for numbers such as the quotients of Euclid's algorithm.
template <class Item>
Hints hint_of(std::vector<Item> items) {
  return items.empty() ? nullptr : std::make_shared<const Hint>(Hint{std::move(items)});
}

/// For a step that chooses nothing itself.
inline Hints operands(Hints first, Hints second = nullptr) {
  return first || second ? hint_of({0, 0, std::move(first), std::move(second)}) : nullptr;
}

/// For a step that is taken once for each move. Each pick has the next as its `second`.
inline Hints one_after_another(std::span<const Pick> picks) {
  Hints rest;
  for (auto each = picks.rbegin(); each != picks.rend(); ++each)
    rest = hint_of({each->option, each->value, each->first, rest});
  return rest;
}

}  // namespace nimprove::words
