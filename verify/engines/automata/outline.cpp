#include "verify/engines/automata/outline.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace nimprove::automata {

std::string subject_of(const Description& description) {
  const Game* game = description.game;
  const Region& region = description.region;
  std::vector<std::string> bounds;
  for (std::size_t axis = 0; axis < game->position.size(); ++axis) {
    if (region[axis]) bounds.push_back(fmt::format("`{} <= {}`", game->position[axis]->name, region[axis]->str()));
  }
  const std::string which = !region.back()       ? "the values"
                            : region.back() == 0 ? "the cold positions"
                                                 : "the positions with values up to " + region.back()->str();
  return fmt::format(
      "{} of {}{}{}", which,
      game->values.name == "g" ? "the game" : '`' + game->values.name.substr(0, game->values.name.find('.')) + '`',
      bounds.empty() ? "" : " with ", fmt::join(bounds, " and "));
}

Automaton shown(const Description& description, const Algebra& algebra) {
  const Automaton& values = description.values;
  return description.region.back() == 0 ? algebra.exists(values.tracks.back(), values) : values;
}

}  // namespace nimprove::automata
