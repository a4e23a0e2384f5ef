// Compiled once for each instruction set, of which Highway picks the best that the machine has.
//
// If the least move spans a vector, whole vectors are independent; the limit is then the loads, two for each move and
// plane. Otherwise the limit is the chain from one word to the next, and the planes are interleaved to overlap theirs.
#include "solver/planes/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/planes/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nimprove::solver::planes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// With a fixed number of moves the loops unroll, and the shifts stay in registers. 0 stands for any number.
template <std::size_t Moves>
class Taps {
 public:
  explicit Taps(const Recipe& recipe) : Taps(recipe, std::make_index_sequence<Moves>()) {}

  [[nodiscard]] std::size_t size() const { return Moves == 0 ? count_ : Moves; }
  const Tap& operator[](std::size_t i) const { return Moves == 0 ? all_[i] : own_[i]; }

 private:
  template <std::size_t... I>
  Taps(const Recipe& recipe, std::index_sequence<I...> /*indices*/)
      : own_{recipe.taps[I]...}, all_(recipe.taps.data()), count_(recipe.taps.size()) {}

  std::array<Tap, Moves> own_;
  const Tap* all_;
  std::size_t count_;
};

using Tag = hn::CappedTag<Word, overrun>;

HWY_INLINE hn::Vec<Tag> read_vector(const Tap& tap, const Word* at) {
  const Tag tag;
  return hn::Or(hn::Shr(hn::LoadU(tag, at + tap.low), hn::Set(tag, tap.right)),
                hn::Shl(hn::LoadU(tag, at + tap.high), hn::Set(tag, tap.left)));
}

template <std::size_t Moves>
void by_vectors(const Recipe& recipe, Word* out, std::size_t stride, std::size_t count) {
  const Tag tag;
  const Taps<Moves> taps(recipe);
  const std::size_t moves = taps.size();
  const std::size_t planes = recipe.planes;
  const bool paired = recipe.paired;
  const auto all = hn::Set(tag, ~Word{0});
  for (Word* const end = out + count; out < end; out += hn::Lanes(tag)) {
    auto open = all;
    Word* at = out;
    for (std::size_t plane = 0; plane < planes; ++plane, at += stride) {
      if (Moves == 0 && hn::AllTrue(tag, hn::Eq(open, hn::Zero(tag)))) {
        hn::StoreU(open, tag, at);
        continue;
      }
      const auto by_least = read_vector(taps[0], at);
      auto barred = by_least;
#pragma GCC unroll 4
      for (std::size_t i = 1; i < moves; ++i) barred = hn::Or(barred, read_vector(taps[i], at));
      hn::StoreU(hn::AndNot(barred, open), tag, at);
      open = hn::And(open, barred);
      if (plane == 0 && paired) {
        hn::StoreU(by_least, tag, at += stride);
        open = hn::AndNot(by_least, open);
        ++plane;
      }
    }
  }
}

/// `within` turns the heaps of a word that nothing earlier bars into those that take the value.
template <std::size_t Moves, class Within>
void by_words(const Recipe& recipe, Word* out, std::size_t stride, std::size_t count, const Within within) {
  const Taps<Moves> taps(recipe);
  const std::size_t moves = taps.size();
  const std::size_t planes = recipe.planes;
  const bool paired = recipe.paired;
  // Each plane works one word behind the one below it, so that in one round none waits for another.
  std::array<Word, most_planes + 1> open;
  open[0] = ~Word{0};
  const std::size_t stages = paired ? planes - 1 : planes;
  for (std::size_t round = 0; round + 1 < count + stages; ++round) {
    const std::size_t first = round < count ? 0 : round - count + 1;
    for (std::size_t stage = std::min(round + 1, stages); stage-- > first;) {
      Word* const at = out + (paired && stage > 0 ? stage + 1 : stage) * stride + round - stage;
      *at = 0;  // The taps of near moves read it.
      if (Moves == 0 && (open[stage + 1] = open[stage]) == 0) continue;
      Word barred = 0;
#pragma GCC unroll 5
      for (std::size_t i = 0; i < moves; ++i) barred |= taps[i].read(at);
      Word taken = *at = within(open[stage] & ~barred);
      if (stage == 0 && paired) taken |= at[stride] = taps[0].read(at);
      open[stage + 1] = open[stage] ^ taken;
    }
  }
}

template <std::size_t Moves>
void extend_with(const Recipe& recipe, Word* out, std::size_t stride, std::size_t count) {
  const std::vector<unsigned>& near = recipe.near_moves;
  if (static_cast<std::size_t>(-recipe.taps[0].high) >= hn::Lanes(Tag())) {
    by_vectors<Moves>(recipe, out, stride, count);
  } else if (near.empty()) {
    by_words<Moves>(recipe, out, stride, count, [](Word open) HWY_ATTR { return open; });
  } else if (near.size() == 1) {
    by_words<Moves>(recipe, out, stride, count, [move = near[0]](Word open) HWY_ATTR { return alternate(open, move); });
  } else if (near.size() == 2 && near[1] >= 32) {
    by_words<Moves>(recipe, out, stride, count, [least = near[0], second = near[1]](Word open) HWY_ATTR {
      // The second move acts only from the low half of a word on the high half.
      return alternate(open & ~(alternate(open, least, 32) << second), least);
    });
  } else if (!recipe.table) {
    by_words<0>(recipe, out, stride, count, [&near](Word open) HWY_ATTR { return settle(open, near); });
  } else {
    by_words<Moves>(recipe, out, stride, count, [table = recipe.table->data()](Word open) HWY_ATTR {
      Word barred = ~open;
#pragma GCC unroll 4
      for (unsigned shift = 0; shift < 64; shift += 16) barred |= table[barred >> shift & 0xFFFF] << shift;
      return ~barred;
    });
  }
}

void extend_planes(const Recipe& recipe, Word* out, std::size_t stride, std::size_t count) {
  switch (recipe.taps.size()) {
    case 2: return extend_with<2>(recipe, out, stride, count);
    case 3: return extend_with<3>(recipe, out, stride, count);
    case 4: return extend_with<4>(recipe, out, stride, count);
    case 5: return extend_with<5>(recipe, out, stride, count);
    default: return extend_with<0>(recipe, out, stride, count);
  }
}

/// A heap's value is the number of planes that it passes without being in one.
void expand_planes(const Word* words, std::size_t stride, std::size_t planes, std::size_t count, NimValue* values) {
  static_assert(std::endian::native == std::endian::little);
  const hn::CappedTag<std::uint8_t, 64> bytes;
  const hn::CappedTag<NimValue, 16> integers;
  const hn::Rebind<std::uint8_t, decltype(integers)> few_bytes;
  constexpr std::size_t group = 16;  // Words whose bytes are written before any is read, so that no load waits.
  alignas(64) std::array<std::uint8_t, 64 * group> passed;
  for (std::size_t first = 0; first < count; first += group) {
    const std::size_t heaps = 64 * std::min(group, count - first);
    for (std::size_t heap = 0; heap < heaps; heap += hn::Lanes(bytes)) {
      auto value = hn::Zero(bytes);
      Word open = ~Word{0};
      for (std::size_t plane = 0; plane < planes && open != 0; ++plane) {
        open &= ~words[plane * stride + first + heap / 64] >> heap % 64;
        const auto bits = std::bit_cast<std::array<std::uint8_t, 8>>(open);
        value = hn::Sub(value, hn::VecFromMask(bytes, hn::LoadMaskBits(bytes, bits.data())));
      }
      hn::Store(value, bytes, &passed[heap]);
    }
    for (std::size_t heap = 0; heap < heaps; heap += hn::Lanes(integers))
      hn::StoreU(hn::PromoteTo(integers, hn::LoadU(few_bytes, &passed[heap])), integers, values + 64 * first + heap);
  }
}

Heap count_bits(const Word* words, std::size_t count) {
  Heap total = 0;
  for (std::size_t i = 0; i < count; ++i) total += hwy::PopCount(words[i]);
  return total;
}

}  // namespace nimprove::solver::planes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nimprove::solver::planes {

HWY_EXPORT(extend_planes);
HWY_EXPORT(expand_planes);
HWY_EXPORT(count_bits);

void extend(const Recipe& recipe, Word* out, std::size_t stride, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(extend_planes)(recipe, out, stride, count);
}

void expand(const Word* words, std::size_t stride, std::size_t planes, std::size_t count, NimValue* values) {
  HWY_DYNAMIC_DISPATCH(expand_planes)(words, stride, planes, count, values);
}

Heap population(std::span<const Word> words) { return HWY_DYNAMIC_DISPATCH(count_bits)(words.data(), words.size()); }

std::vector<Word> barring_table(const std::vector<unsigned>& near_moves) {
  Word reach = 0;
  for (const unsigned move : near_moves) reach |= Word{1} << move;
  // The first open heap takes the value. What remains is an entry with more bits set, and so already known.
  std::vector<Word> table(std::size_t{1} << 16);
  for (std::size_t barred = table.size() - 1; barred-- > 0;) {
    const int first = std::countr_one(barred);
    table[barred] = reach << first | table[(barred | Word{1} << first | reach << first) & 0xFFFF];
  }
  return table;
}

}  // namespace nimprove::solver::planes
#endif
