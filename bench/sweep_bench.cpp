// A whole `verify` of Ward's conjecture, against the textbook search for the periods of its games. Neither side finds a
// preperiod.
#include <bit>
#include <cstring>

#include "bench/ratio.hpp"
#include "verify/decide/verifier.hpp"

namespace nimprove::bench {
namespace {

constexpr std::size_t largest_move = 192;

/// A byte for each heap, the mex by a bit mask, and Brent's search on a rolling hash of the last c values.
std::size_t textbook_period(std::size_t a, std::size_t b, std::size_t c) {
  constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  constexpr std::uint8_t no_heap = 7;
  std::array<std::uint8_t, 4096> values;
  std::array<std::uint8_t, largest_move> anchor;
  std::uint64_t hash = 0;
  std::uint64_t leaving = 1;
  for (std::size_t i = 0; i < c; ++i, leaving *= base) hash = hash * base + (values[i] = no_heap);
  for (std::size_t reach = c, end = c;; reach *= 2) {
    std::memcpy(anchor.data(), &values[end - c], c);
    const std::uint64_t sought = hash;
    for (std::size_t distance = 1; distance <= reach; ++distance) {
      if (end == values.size()) std::memcpy(values.data(), &values[std::exchange(end, c) - c], c);
      const unsigned seen = 1U << values[end - a] | 1U << values[end - b] | 1U << values[end - c];
      values[end] = static_cast<std::uint8_t>(std::countr_one(seen));
      hash = hash * base + values[end] - leaving * values[end - c];
      ++end;
      if (hash == sought && std::memcmp(anchor.data(), &values[end - c], c) == 0) return distance;
    }
  }
}

std::uint64_t textbook_periods() {
  std::uint64_t games = 0;
  for (std::size_t c = 3; c <= largest_move; ++c) {
    for (std::size_t b = 2; b < c; ++b) {
      for (std::size_t a = 1; a < b; ++a) {
        if (a + b == c) continue;
        const std::size_t period = textbook_period(a, b, c);
        games += (a + b) % period == 0 || (a + c) % period == 0 || (b + c) % period == 0 ? 1U : 0U;
      }
    }
  }
  return games;
}

Job verify_ward(unsigned jobs) {
  return [=] {
    const std::vector ranges{"c=3.." + std::to_string(largest_move)};
    const lang::Theory theory = lang::read_theory(Source::read(NIMPROVE_PROOFS "/ward.thm"), ranges);
    decide::Options options;
    options.jobs = jobs;
    return decide::Verifier(theory, options)
        .decide(theory.find_statement("ward"), sweep::Scope::range)
        .counts.instances.value_or(0);
  };
}

[[maybe_unused]] const bool registered = compare("sweep/ward/one_thread", textbook_periods, verify_ward(1), 5) &&
                                         compare("sweep/ward/two_threads", verify_ward(1), verify_ward(2), 5);

}  // namespace
}  // namespace nimprove::bench
