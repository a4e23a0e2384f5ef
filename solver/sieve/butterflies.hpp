// Arithmetic modulo the prime of the number-theoretic transform, and one level of that transform.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace nimprove::solver::sieve {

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
