// The inner loop of the sieve: the union of many shifted copies of a bitmap, over one tile.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "solver/sieve/bits.hpp"

namespace nimprove::solver::sieve {

/// Words read for each copy: eight registers of 256 bits, which leaves AVX2 room for the loads.
inline constexpr std::size_t window_words = 32;

/// The first word of a window only supplies the bits that are shifted into the second.
inline constexpr std::size_t tile_words = window_words - 1;
inline constexpr Heap tile_bits = tile_words * word_bits;

/// Word 0 is the word before the tile. It is kept full, so that the tile is full when the window is.
using Tile = std::array<Word, window_words>;

/// For each offset, ORs into `tile` the window that starts `offset` bytes before `source`, moved up by `shift` bits
/// (0..63). Returns whether the tile is then full.
using Kernel = bool (*)(Tile& tile, const Word* source, std::span<const std::size_t> offsets, int shift);

/// The kernel for the widest registers of this processor.
Kernel best_kernel();

}  // namespace nimprove::solver::sieve
