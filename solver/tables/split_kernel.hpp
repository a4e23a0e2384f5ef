// The inner loops of splitting games, compiled for each instruction set.
#pragma once

#include <cstddef>

#include "solver/game.hpp"

namespace nimprove::solver::splits {

/// No value of a splitting game is computed beyond this type.
using Value = std::uint16_t;

/// The heaps that are taken together.
inline constexpr std::size_t block_size = 256;
/// A bit for each heap of a block.
using BlockBits = std::array<std::uint64_t, block_size / 64>;

/// A part `a` in `1..last` with `values[a] ^ values[total - a] == wanted`, rounded to the vector that holds it; or 0 if
/// there is none. `last` is at most half of `total`.
Heap find_split(const Value* values, Heap total, Heap last, Value wanted);

/// The values of the heaps from `block_size` down to 1.
using ShortParts = std::array<Value, block_size>;
/// Whether a part up to `block_size` gives such a split. `total` is more than twice that.
bool has_short_split(const Value* values, Heap total, const ShortParts& small_parts, Value wanted);

/// Where some windows of a block's length start. One that starts at the bit 8 * i + j is listed as i, under j.
using Windows = std::array<std::vector<std::uint32_t>, 8>;
/// Sets `found` to the union of the windows. It stops once all bits are set, and then returns true.
bool unite_windows(const std::uint8_t* bits, const Windows& windows, BlockBits& found);

}  // namespace nimprove::solver::splits
