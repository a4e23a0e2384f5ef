// Copies whose shifts agree mod 8 differ by whole bytes, so each costs one unaligned load and one OR per register, and
// the bits are shifted once for all of them. The limit is the bandwidth of the cache that holds the bitmap.
#include "solver/sieve/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sieve/kernel.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each target. It must precede highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::sieve::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "a shift by 8 bits must be a step of one byte");

/// Four registers of at most this size fill a window, or a part of it.
constexpr std::size_t register_bytes = sizeof(Tile) / 4;

HWY_INLINE void unite(const std::uint8_t* source, std::span<const std::size_t> offsets, std::uint8_t* united) {
  const hn::CappedTag<std::uint8_t, register_bytes> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const bool takes_eight = 8 * lanes <= sizeof(Tile);
  for (std::size_t part = 0; part < sizeof(Tile); part += 8 * lanes) {
    // Vectors of a scalable target cannot form an array.
    auto v0 = hn::Zero(tag), v1 = v0, v2 = v0, v3 = v0, v4 = v0, v5 = v0, v6 = v0, v7 = v0;
    for (const std::size_t offset : offsets) {
      const std::uint8_t* from = source + part - offset;
      v0 = hn::Or(v0, hn::LoadU(tag, from));
      v1 = hn::Or(v1, hn::LoadU(tag, from + lanes));
      v2 = hn::Or(v2, hn::LoadU(tag, from + 2 * lanes));
      v3 = hn::Or(v3, hn::LoadU(tag, from + 3 * lanes));
      if (!takes_eight) continue;
      v4 = hn::Or(v4, hn::LoadU(tag, from + 4 * lanes));
      v5 = hn::Or(v5, hn::LoadU(tag, from + 5 * lanes));
      v6 = hn::Or(v6, hn::LoadU(tag, from + 6 * lanes));
      v7 = hn::Or(v7, hn::LoadU(tag, from + 7 * lanes));
    }
    std::uint8_t* to = united + part;
    hn::StoreU(v0, tag, to);
    hn::StoreU(v1, tag, to + lanes);
    hn::StoreU(v2, tag, to + 2 * lanes);
    hn::StoreU(v3, tag, to + 3 * lanes);
    if (!takes_eight) continue;
    hn::StoreU(v4, tag, to + 4 * lanes);
    hn::StoreU(v5, tag, to + 5 * lanes);
    hn::StoreU(v6, tag, to + 6 * lanes);
    hn::StoreU(v7, tag, to + 7 * lanes);
  }
}

bool or_shifted(Tile& tile, const Word* source, std::span<const std::size_t> offsets, int shift) {
  const hn::CappedTag<Word, register_bytes / sizeof(Word)> tag;
  constexpr std::size_t lead = register_bytes / sizeof(Word);  // Room for the word before, with the rest aligned.
  alignas(register_bytes) std::array<Word, lead + window_words> buffer;
  Word* const united = buffer.data() + lead;
  united[-1] = 0;
  unite(reinterpret_cast<const std::uint8_t*>(source), offsets, reinterpret_cast<std::uint8_t*>(united));

  const auto full = hn::Set(tag, full_word);
  auto common = full;
  for (std::size_t word = 0; word < window_words; word += hn::Lanes(tag)) {
    // Two steps, because a shift by 64 is undefined.
    const auto carried = hn::ShiftRightSame(hn::ShiftRight<1>(hn::LoadU(tag, united + word - 1)), 63 - shift);
    const auto moved = hn::Or(hn::ShiftLeftSame(hn::LoadU(tag, united + word), shift), carried);
    const auto hot = hn::Or(hn::LoadU(tag, &tile[word]), moved);
    hn::StoreU(hot, tag, &tile[word]);
    common = hn::And(common, hot);
  }
  return hn::AllTrue(tag, hn::Eq(common, full));
}

Kernel this_kernel() { return or_shifted; }

// The butterflies. Registers multiply only their even lanes to full width, so the odd lanes take a second round. The
// limit is those six multiplications, and the lowest levels, whose halves are shorter than a register.

template <bool Join>
void narrow_level(std::span<Residue> values, std::size_t half, const Residue* roots) {
  for (std::size_t part = 0; part < values.size(); part += 2 * half, ++roots) {
    for (std::size_t i = part; i < part + half; ++i) {
      const Residue low = values[i];
      const Residue high = Join ? values[i + half] : multiply(values[i + half], *roots);
      values[i] = reduce(low + high);
      values[i + half] = Join ? multiply(low + prime - high, *roots) : reduce(low + prime - high);
    }
  }
}

#if HWY_TARGET == HWY_SCALAR

Butterflies these_butterflies() { return {narrow_level<false>, narrow_level<true>}; }

#else

template <class Tag, class Vector>
HWY_INLINE Vector reduce_lanes(Tag tag, Vector value) {
  return hn::Min(value, hn::Sub(value, hn::Set(tag, prime)));
}

/// All lanes of `root` are equal.
template <class Tag, class Vector>
HWY_INLINE Vector multiply_lanes(Tag tag, Vector value, Vector root) {
  const hn::Repartition<std::uint64_t, Tag> wide;
  const auto even = hn::MulEven(value, root);
  const auto odd = hn::MulEven(hn::BitCast(tag, hn::ShiftRight<32>(hn::BitCast(wide, value))), root);
  const auto even_quotient = hn::BitCast(tag, hn::MulEven(hn::BitCast(tag, even), hn::Set(tag, negated_inverse)));
  const auto odd_quotient = hn::BitCast(tag, hn::MulEven(hn::BitCast(tag, odd), hn::Set(tag, negated_inverse)));
  const auto even_sum = hn::Add(even, hn::MulEven(even_quotient, hn::Set(tag, prime)));
  const auto odd_sum = hn::Add(odd, hn::MulEven(odd_quotient, hn::Set(tag, prime)));
  // The low half of each sum is 0.
  return reduce_lanes(tag, hn::BitCast(tag, hn::Or(odd_sum, hn::ShiftRight<32>(even_sum))));
}

template <bool Join, class Tag>
HWY_INLINE void wide_level(Tag tag, std::span<Residue> values, std::size_t half, const Residue* roots) {
  for (std::size_t part = 0; part < values.size(); part += 2 * half, ++roots) {
    const auto root = hn::Set(tag, *roots);
    for (std::size_t i = part; i < part + half; i += hn::Lanes(tag)) {
      const auto low = hn::LoadU(tag, &values[i]);
      auto high = hn::LoadU(tag, &values[i + half]);
      if constexpr (!Join) high = multiply_lanes(tag, high, root);
      const auto difference = hn::Sub(hn::Add(low, hn::Set(tag, prime)), high);
      hn::StoreU(reduce_lanes(tag, hn::Add(low, high)), tag, &values[i]);
      hn::StoreU(Join ? multiply_lanes(tag, difference, root) : reduce_lanes(tag, difference), tag, &values[i + half]);
    }
  }
}

template <bool Join>
void level(std::span<Residue> values, std::size_t half, const Residue* roots) {
  const hn::ScalableTag<Residue> widest;
  const hn::CappedTag<Residue, 4> narrowest;  // The 128 bits that every vector target has.
  if (half >= hn::Lanes(widest)) return wide_level<Join>(widest, values, half, roots);
  if (half >= hn::Lanes(narrowest)) return wide_level<Join>(narrowest, values, half, roots);
  narrow_level<Join>(values, half, roots);
}

Butterflies these_butterflies() { return {level<false>, level<true>}; }

#endif

}  // namespace nimprove::solver::sieve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::sieve {

HWY_EXPORT(this_kernel);
HWY_EXPORT(these_butterflies);

Kernel best_kernel() { return HWY_DYNAMIC_DISPATCH(this_kernel)(); }

Butterflies best_butterflies() { return HWY_DYNAMIC_DISPATCH(these_butterflies)(); }

}  // namespace nimprove::solver::sieve
#endif
