// The kinds of game, and the conventions by which play ends.
//
// Each engine takes a `Ruleset` apart with `match`. The provers handle some kinds, and decline all others by name. Each
// takes a `Convention` with a `switch` that has no default, so a new one does not compile until every engine knows it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "solver/invariant.hpp"

namespace nimprove::solver {

enum class Convention : std::uint8_t {
  normal,  ///< Who cannot move loses.
  misere,  ///< Who cannot move wins: a heap with no move has value 1.
  sink,    ///< Every move is allowed from a heap of 1 or more, and heaps of 0 or less have value 0.
};

/// A move takes one of a set of amounts from the heap. Each engine holds that set in its own form.
struct Subtraction {
  Convention convention = Convention::normal;
};

/// The same in normal play, with given values at some heaps just below 0. A move may land on those.
struct Seeded {};

/// Any other game. Its rules are in the tree, and the exact evaluator chooses a solver from them.
struct ByRules {
  Convention convention = Convention::normal;
};

using Ruleset = std::variant<Subtraction, Seeded, ByRules>;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Calls the one of `cases` that takes the variant's value. One that takes `auto` also takes the kinds that are added
/// later, so it must do nothing but decline.
template <class Variant, class... Cases>
decltype(auto) match(const Variant& variant, const Cases&... cases) {
  return std::visit(Overloaded{cases...}, variant);
}

/// How a convention is written.
struct ConventionName {
  Convention convention;
  std::string_view keyword;  ///< In a theorem file, as a flag, in JSON and in Lean.
  std::string_view title;    ///< For people.
  std::string_view summary;
};

/// In the order of the enumeration.
inline constexpr std::array convention_names{
    ConventionName{Convention::normal, "normal", "normal", "Who cannot move loses"},
    ConventionName{Convention::misere, "misere", "misère", "Who cannot move wins"},
    ConventionName{Convention::sink, "sink", "sink", "Every move is allowed; heaps below 1 have value 0"},
};

constexpr const ConventionName& name_of(Convention convention) {
  return convention_names.at(static_cast<std::size_t>(convention));
}

/// "a subtraction game", ...
inline std::string_view described(const Ruleset& ruleset) {
  return match(
      ruleset, [](const Subtraction&) { return "a subtraction game"; },
      [](const Seeded&) { return "a game with a seed"; },
      [](const ByRules&) { return "a game that is given by rules"; });
}

/// All that the solver and the exact evaluator know of a convention. The provers state its rule for themselves, so that
/// they stay independent.
struct Boundary {
  bool moves_pass_zero = false;  ///< A move may be longer than the heap, and then ends the game as a move to 0 does.
  std::uint32_t end_value = 0;   ///< The value of a heap where the game has ended.

  /// Whether the mex rule over the moves that fit gives every value.
  [[nodiscard]] constexpr bool is_plain() const { return !moves_pass_zero && end_value == 0; }
};

/// Whether the value of a sum is the nim-sum of those of its parts.
constexpr bool has_nim_sums(Convention convention) {
  switch (convention) {
    case Convention::normal:
    case Convention::sink: return true;
    case Convention::misere: break;
  }
  return false;
}

/// The solver's methods are written for these three boundaries. Another combination needs a look at each of them.
constexpr Boundary boundary_of(Convention convention) {
  switch (convention) {
    case Convention::normal: return {false, 0};
    case Convention::misere: return {false, 1};
    case Convention::sink: return {true, 0};
  }
  invariant_broken("the convention is known", __func__);
}

}  // namespace nimprove::solver
