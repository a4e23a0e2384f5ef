// The choices that Lean's checker for words is told, as in prelude/words/walks.lean.
#pragma once

#include "verify/engines/words/walk.hpp"

namespace nimprove::lean {

using lang::Number;
using words::Polynomial;

struct Hint;
using Hints = std::shared_ptr<const Hint>;  ///< Null if there is nothing to tell.

struct Mark {
  Polynomial place;
  Polynomial total = {};
};

struct Hint {
  enum class Form { node, link, cell, stretch, endless };

  Form form;
  Number choice;
  Polynomial poly;
  Mark mark;
  Hints left;
  Hints right;
};

Hints node(Number choice, Polynomial poly, Hints left = nullptr, Hints right = nullptr);
inline Hints pair(Hints left, Hints right) { return node(0, 0, std::move(left), std::move(right)); }

Hints chain(std::span<const Polynomial> polys);
/// How many checks a walk has, without those inside its cells.
std::size_t checks_in(const Hints& walk);

template <class Value>
struct Hinted {
  Value value;
  Hints hint = nullptr;
};

using HintedTest = std::function<Hinted<words::Cell>(const Polynomial& position, const std::optional<Polynomial>& left,
                                                     words::Tracks& tracks)>;

struct Route {
  std::optional<Polynomial> failure;
  Polynomial total;
  Hints passed;  ///< The walk, as far as a cell that fails.
  Hints failed;  ///< That cell's hint.
  std::optional<std::pair<Polynomial, Polynomial>> steady;
};

/// As `words::walk`. A cell that has no end must repeat after as many positions as its hint's choice says.
Route hinted_walk(words::Reader& reader, const Polynomial& from, const std::optional<Polynomial>& to,
                  const HintedTest& test);

}  // namespace nimprove::lean
