// Arithmetic on many instances at once. A column has one value for each: an integer as a double, 0 or 1 for a formula,
// and NaN for no value. NaN spreads by itself, except from the branch of a choice that is not taken.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace nimprove::exact::batch {

/// So many instances keep the columns of a statement in the first-level cache.
inline constexpr std::size_t block_size = 64;
struct alignas(64) Column : std::array<double, block_size> {};

/// A larger result is NaN. Up to here, sums, products and rounded quotients of doubles are exact.
inline constexpr double largest = 0x1p50;

enum class Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  quotient,  ///< Rounded down. The divisor must be positive.
  gcd,       ///< Of numbers that are not negative.
  less,
  equal,
  choose,  ///< The second if the first is not 0, and else the third.
};

/// The position of a column.
using Register = std::uint32_t;

struct Instruction {
  Operation operation;
  Register result;
  std::array<Register, 3> operands;
};

void execute(std::span<const Instruction> program, std::span<Column> columns);

}  // namespace nimprove::exact::batch
