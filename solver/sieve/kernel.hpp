// The inner loops of the sieve and of the convolutions, which are compiled for each instruction set.
#pragma once

#include <cstddef>

#include "solver/sieve/bits.hpp"

namespace nimprove::solver::sieve {

// The sieve needs the union of many shifted copies of a bitmap, over one tile.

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

// Arithmetic modulo the prime of the number-theoretic transform, and one level of that transform.

using Residue = std::uint32_t;

/// The prime has roots of unity for lengths up to this, and exceeds any count of so many terms.
inline constexpr std::size_t longest_transform = std::size_t{1} << 26;
inline constexpr Residue prime = 7 * longest_transform + 1;

/// -1 / prime mod 2^32, since prime * (prime - 2) = (prime - 1)^2 - 1 and 2^32 divides that square.
inline constexpr Residue negated_inverse = prime - 2;

/// Takes 0..2p-1 to 0..p-1.
constexpr Residue reduce(Residue value) { return std::min(value, value - prime); }

/// Montgomery's product a * b / 2^32, for a below 2p and b below p.
constexpr Residue multiply(Residue a, Residue b) {
  const std::uint64_t product = std::uint64_t{a} * b;
  const Residue quotient = static_cast<Residue>(product) * negated_inverse;
  return reduce(static_cast<Residue>((product + std::uint64_t{quotient} * prime) >> 32));
}

/// Each takes `values` in parts of `2 * half`, a power of two, and part k has the root w = `roots[k]` / 2^32.
struct Butterflies {
  using Level = void (*)(std::span<Residue> values, std::size_t half, const Residue* roots);
  Level split;  ///< Takes the halves (u, v) of each part to (u + wv, u - wv).
  Level join;   ///< Takes them to (u + v, w(u - v)).
};

/// The butterflies for the widest registers of this processor.
Butterflies best_butterflies();

}  // namespace nimprove::solver::sieve
