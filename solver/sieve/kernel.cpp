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

/// Eight registers of at most this size fill a window, or a part of it.
constexpr std::size_t register_bytes = sizeof(Tile) / 8;

HWY_INLINE void unite(const std::uint8_t* source, std::span<const std::size_t> offsets, std::uint8_t* united) {
  const hn::CappedTag<std::uint8_t, register_bytes> tag;
  const std::size_t lanes = hn::Lanes(tag);
  for (std::size_t part = 0; part < sizeof(Tile); part += 8 * lanes) {
    // Vectors of a scalable target cannot form an array.
    auto v0 = hn::Zero(tag), v1 = v0, v2 = v0, v3 = v0, v4 = v0, v5 = v0, v6 = v0, v7 = v0;
    for (const std::size_t offset : offsets) {
      const std::uint8_t* from = source + part - offset;
      v0 = hn::Or(v0, hn::LoadU(tag, from));
      v1 = hn::Or(v1, hn::LoadU(tag, from + lanes));
      v2 = hn::Or(v2, hn::LoadU(tag, from + 2 * lanes));
      v3 = hn::Or(v3, hn::LoadU(tag, from + 3 * lanes));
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

}  // namespace nimprove::solver::sieve::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::sieve {

HWY_EXPORT(this_kernel);

Kernel best_kernel() { return HWY_DYNAMIC_DISPATCH(this_kernel)(); }

}  // namespace nimprove::solver::sieve
#endif
