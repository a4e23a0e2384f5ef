// Reads a number or a game that a user writes on its own.
#include <fmt/format.h>

#include "verify/queries/queries.hpp"
#include "verify/terms/moves.hpp"

namespace nimprove::queries {

Number number_from(const std::string& place, const std::string& text) {
  lang::Tree tree;
  const lang::Expr& e = lang::read_number(tree, {place, text});
  return exact::Evaluator(tree, {}).number(e);
}

Number integer_from(const std::string& place, const std::string& text, const Number& least) {
  Number value = number_from(place, text);
  if (value.is_integer() && value >= least) return value;
  throw InputError(place, fmt::format("it must be a whole number of at least {}, not {}", least.str(), text));
}

WrittenGame::WrittenGame(std::string_view written, const lang::GameFlags& ending, const Limits& limits)
    : text(written) {
  const lang::Expr& rules = terms::read_game_argument(tree, text, ending);
  evaluator.emplace(tree, limits).trust_growth();
  solved = evaluator->game(rules);
}

}  // namespace nimprove::queries
