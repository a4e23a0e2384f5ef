// Octal games, against the usual scalar method of rare and common values. Both compute every heap, and use no period.
#include "solver/tables/value_table.hpp"

#include <bit>
#include <vector>

#include "bench/ratio.hpp"

namespace nimprove::bench {
namespace {

using solver::Heap;
using solver::Octal;

constexpr Heap octal_heaps = Heap{1} << 20;

/// Marks the options with a rare part. Only while the least unmarked value is rare does it look at the other splits.
/// It is told the mask: a value is common if it has an odd number of its bits.
Job by_rare_parts(const Octal& code, unsigned mask) {
  return [=] {
    std::vector<Heap> before_split;
    for (Heap taken = 0; taken < code.digits.size(); ++taken) {
      if ((code.digits[taken] & Octal::leaves_two) != 0) before_split.push_back(taken);
    }
    std::vector<std::uint16_t> values(octal_heaps);
    std::vector<std::uint32_t> rare_heaps;
    std::vector<std::uint32_t> marked_at(1024);
    const auto is_common = [mask](unsigned value) { return __builtin_parity(value & mask) != 0; };
    std::uint64_t digest = 0;
    for (std::uint32_t heap = 1; heap < octal_heaps; ++heap) {
      for (Heap taken = 1; taken < code.digits.size() && taken <= heap; ++taken) {
        if ((code.digits[taken] & (taken == heap ? Octal::leaves_none : Octal::leaves_one)) != 0)
          marked_at[values[heap - taken]] = heap;
      }
      for (const Heap taken : before_split) {
        for (const std::uint32_t part : rare_heaps) {
          if (part + taken < heap) marked_at[values[part] ^ values[heap - taken - part]] = heap;
        }
      }
      std::uint16_t mex = 0;
      for (Heap part = 1;; ++part) {
        while (marked_at[mex] == heap) ++mex;
        if (is_common(mex) || 2 * part > heap) break;
        for (const Heap taken : before_split) {
          if (2 * part + taken <= heap) marked_at[values[part] ^ values[heap - taken - part]] = heap;
        }
      }
      if (!is_common(mex)) rare_heaps.push_back(heap);
      digest = digest * 31 + (values[heap] = mex);
    }
    return digest;
  };
}

Job by_planes(const Octal& code) {
  return [=] {
    const auto table = splitting_table(code, solver::Parts::any);
    table->compute(octal_heaps, {});
    std::uint64_t digest = 0;
    for (Heap heap = 0; heap < octal_heaps; ++heap) digest = digest * 31 + table->at(heap);
    return digest;
  };
}

bool compare_octal(const std::string& name, const Octal& code, unsigned mask) {
  return compare("octal/" + name, by_rare_parts(code, mask), by_planes(code));
}

[[maybe_unused]] const bool registered =
    compare_octal("0.16", {{0, 1, 6}}, 30) && compare_octal("0.354", {{0, 3, 5, 4}}, 63) &&
    compare_octal("0.376", {{0, 3, 7, 6}}, 254) && compare_octal("0.6", {{0, 6}}, 494);

}  // namespace
}  // namespace nimprove::bench
