// Reads a description off the first values of one game, and compares a description with them.
#pragma once

#include "verify/engines/brackets/description.hpp"

namespace nimprove::brackets {

using Values = std::vector<NimValue>;

/// A description of the cold heaps alone, in numbers. The spikes are peeled off the gaps, the earliest first.
std::optional<Description> fit_cold_heaps(const Values& values);

/// Adds the rules for the other values, and returns whether there are such. Their shifts differ from that of the cold
/// heaps by a few moves.
bool fit_other_values(Description& description, std::span<const Polynomial> moves, const Point& point,
                      const Values& values);

bool agrees(const Description& description, const Point& point, const Values& values);

}  // namespace nimprove::brackets
