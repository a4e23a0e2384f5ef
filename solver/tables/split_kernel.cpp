// The loops are limited by their loads: two for each vector of splits, and one for each window.
#include "solver/tables/split_kernel.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/tables/split_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::splits::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

Heap scan_splits(const Value* values, Heap total, Heap last, Value wanted) {
  const hn::CappedTag<Value, 32> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto target = hn::Set(tag, wanted);
  const auto matches = [&](Heap part) HWY_ATTR {
    const auto others = hn::Reverse(tag, hn::LoadU(tag, values + (total - part - lanes + 1)));
    return hn::Eq(hn::Xor(hn::LoadU(tag, values + part), others), target);
  };
  Heap part = 1;
  for (; part + 4 * lanes <= last + 1; part += 4 * lanes) {
    const auto any = hn::Or(hn::Or(matches(part), matches(part + lanes)),
                            hn::Or(matches(part + 2 * lanes), matches(part + 3 * lanes)));
    if (!hn::AllFalse(tag, any)) return part;
  }
  for (; part <= last; ++part) {
    if ((values[part] ^ values[total - part]) == wanted) return part;
  }
  return 0;
}

bool scan_short_splits(const Value* large_parts, const ShortParts& small_parts, Value wanted) {
  const hn::CappedTag<Value, 32> tag;
  const auto target = hn::Set(tag, wanted);
  auto any = hn::Eq(target, hn::Not(target));
#pragma GCC unroll 16
  for (std::size_t i = 0; i < block_size; i += hn::Lanes(tag))
    any = hn::Or(any, hn::Eq(hn::Xor(hn::LoadU(tag, &small_parts[i]), target), hn::LoadU(tag, large_parts + i)));
  return !hn::AllFalse(tag, any);
}

/// Windows with one shift are united as bytes, and then shifted once.
bool unite(const std::uint8_t* bits, const Windows& windows, BlockBits& found) {
  static_assert(std::endian::native == std::endian::little, "a shift by 8 bits must be a step of one byte");
  const hn::CappedTag<std::uint8_t, block_size / 8> tag;
  found = {};
  for (unsigned shift = 0; shift < windows.size(); ++shift) {
    std::array<std::uint64_t, block_size / 64 + 1> united;
    for (std::size_t offset = 0; offset < block_size / 8; offset += hn::Lanes(tag)) {
      auto all = hn::Zero(tag);
      std::uint8_t after = 0;
#pragma GCC unroll 4
      for (const std::uint32_t start : windows[shift]) {
        all = hn::Or(all, hn::LoadU(tag, bits + start + offset));
        after |= bits[start + block_size / 8];
      }
      hn::StoreU(all, tag, reinterpret_cast<std::uint8_t*>(united.data()) + offset);
      united.back() = after;
    }
    std::uint64_t everywhere = ~std::uint64_t{0};
    for (std::size_t i = 0; i < found.size(); ++i)
      everywhere &= found[i] |= united[i] >> shift | united[i + 1] << 1 << (63 - shift);
    if (~everywhere == 0) return true;
  }
  return false;
}

}  // namespace nimprove::solver::splits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::splits {

HWY_EXPORT(scan_splits);
HWY_EXPORT(scan_short_splits);
HWY_EXPORT(unite);

Heap find_split(const Value* values, Heap total, Heap last, Value wanted) {
  return HWY_DYNAMIC_DISPATCH(scan_splits)(values, total, last, wanted);
}

bool has_short_split(const Value* values, Heap total, const ShortParts& small_parts, Value wanted) {
  return HWY_DYNAMIC_DISPATCH(scan_short_splits)(values + (total - block_size), small_parts, wanted);
}

bool unite_windows(const std::uint8_t* bits, const Windows& windows, BlockBits& found) {
  return HWY_DYNAMIC_DISPATCH(unite)(bits, windows, found);
}

}  // namespace nimprove::solver::splits
#endif
