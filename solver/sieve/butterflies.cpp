// Registers multiply only their even lanes to full width, so the odd lanes take a second round. The limit is those six
// multiplications, and the lowest levels, whose halves are shorter than a register and go one residue at a time.
#include "solver/sieve/butterflies.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sieve/butterflies.cpp"
#include <hwy/foreach_target.h>  // Compiles this file once for each target. It must precede highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::sieve::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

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

HWY_EXPORT(these_butterflies);

Butterflies best_butterflies() { return HWY_DYNAMIC_DISPATCH(these_butterflies)(); }

}  // namespace nimprove::solver::sieve
#endif
