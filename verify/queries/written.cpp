// Reads a number, a position or a game that a user writes on its own.
#include <fmt/format.h>

#include "verify/queries/queries.hpp"
#include "verify/terms/moves.hpp"

namespace nimprove::queries {
namespace {

Number at_least(const Number& least, Number value, const std::string& place, std::string_view text) {
  if (value.is_integer() && value >= least) return value;
  throw InputError(place, fmt::format("it must be a whole number of at least {}, not {}", least.str(), text));
}

}  // namespace

Number number_from(const std::string& place, const std::string& text) {
  lang::Tree tree;
  const lang::Expr& e = lang::read_number(tree, {place, text});
  return exact::Evaluator(tree, {}).number(e);
}

Number integer_from(const std::string& place, const std::string& text, const Number& least) {
  return at_least(least, number_from(place, text), place, text);
}

std::vector<Number> position_from(const std::string& place, const std::string& text) {
  lang::Tree tree;
  const std::vector<const lang::Expr*> terms = lang::read_position(tree, {place, text});
  exact::Evaluator evaluator(tree, {});
  std::vector<Number> coordinates;
  for (const lang::Expr* term : terms)
    coordinates.push_back(at_least(0, evaluator.number(*term), place, term->span.text()));
  return coordinates;
}

void require_dimension(SolvedGame& game, const std::string& place, std::size_t given) {
  const std::size_t dimension = game.positions() != nullptr ? game.positions()->dimension() : 1;
  if (given == dimension) return;
  throw InputError(place,
                   fmt::format("a position of this game has {} coordinate{}, but this has {}", dimension,
                               dimension == 1 ? "" : "s", given),
                   dimension == 1 ? "write a number without commas, such as 1500 or 1_500"
                                  : "write them between commas, as in 20,30");
}

Range heaps_between(SolvedGame& game, std::span<const Number> from, std::span<const Number> to) {
  if (!from.empty()) require_dimension(game, "--from", from.size());
  if (!to.empty()) require_dimension(game, "--to", to.size());
  const Range heaps{from.empty() ? 0 : from[0], to.empty() ? std::nullopt : std::optional(to[0])};
  if (heaps.high && heaps.low > *heaps.high)
    throw InputError("--from", "the range of heaps is backwards: --from is larger than --to");
  return heaps;
}

exact::Box box_between(SolvedGame& game, std::span<const Number> from, std::span<const Number> to) {
  require_dimension(game, "--to", to.size());
  if (from.size() > 1 || (!from.empty() && from[0] != 0)) require_dimension(game, "--from", from.size());
  const exact::Box box{to.size(), exact::tuple_of(to), exact::tuple_of(from)};
  if (!box.has(box.first)) throw InputError("--from", "the box is backwards: --from is larger than --to");
  return box;
}

WrittenGame::WrittenGame(std::string_view given, const lang::GameFlags& flags, const Limits& limits,
                         const std::string& path)
    : text(given), written(&terms::read_game_argument(tree, text, flags)), is_along_a_path(!path.empty()) {
  evaluator.emplace(tree, limits).trust_growth();
  solved = with_proved_period(evaluator->game(*written), *this, {}, evaluator->budget());
  if (!path.empty()) {
    solved = with_proved_period(along(solved, path, evaluator->budget()), *this, path, evaluator->budget());
    text += " along " + path;
  }
}

exact::PositionGame* WrittenGame::in_boxes() const {
  exact::PositionGame* const ruled = solved->positions();
  return ruled != nullptr && !ruled->is_on_heaps() ? ruled : nullptr;
}

SolvedGame& WrittenGame::sequence() const {
  if (const exact::PositionGame* ruled = in_boxes(); ruled != nullptr && ruled->dimension() > 1) {
    throw InputError(
        "GAME",
        fmt::format("a position of this game has {} coordinates, so its values are no sequence", ruled->dimension()),
        "choose a path, as in --along '(4, n)'");
  }
  return *solved;
}

}  // namespace nimprove::queries
