// A polynomial mod x^2h - w^2 splits into its remainders mod x^h - w and x^h + w. These splits form a binary tree, in
// which node k has the children 2k and 2k + 1 and one root w, so no reordering is needed. The tree is walked depth
// first, to stay in the cache. The limit is that of the butterflies.
#include "solver/sieve/transform.hpp"

#include <utility>

#include "solver/workers.hpp"

namespace nimprove::solver::sieve {
namespace {

/// It generates the multiplicative group of the prime.
constexpr Residue generator = 3;

/// A subtree of this length fits the first-level cache, and is done level by level.
constexpr std::size_t in_cache_length = 2048;

/// A subtree of this length takes a quarter of a millisecond, which pays for a poll or a thread.
constexpr std::size_t long_length = std::size_t{1} << 16;

/// The generator's power, times 2^32.
Residue scaled_power(std::uint64_t exponent) {
  std::uint64_t result = (std::uint64_t{1} << 32) % prime;
  for (std::uint64_t base = generator; exponent != 0; exponent /= 2, base = base * base % prime) {
    if (exponent % 2 != 0) result = result * base % prime;
  }
  return static_cast<Residue>(result);
}

/// The root of each node, or its inverse: the powers of a root of unity, in the order of their reversed bits.
std::vector<Residue> node_roots(std::size_t nodes, bool inverse, const std::function<void()>& poll) {
  std::vector<Residue> roots{scaled_power(0)};
  roots.reserve(nodes);
  for (std::size_t known = 1; known < nodes; known *= 2) {
    const std::uint64_t exponent = (prime - 1) / (4 * known);
    const Residue step = scaled_power(inverse ? prime - 1 - exponent : exponent);
    for (std::size_t node = 0; node < known; ++node) {
      if ((node + 1) % long_length == 0) poll();
      roots.push_back(multiply(roots[node], step));
    }
  }
  return roots;
}

}  // namespace

Transform::Transform(std::size_t longest, unsigned jobs, std::function<void()> poll)
    : roots_(node_roots(longest / 2, false, poll)),
      inverse_roots_(node_roots(longest / 2, true, poll)),
      jobs_(jobs),
      poll_(std::move(poll)) {}

void Transform::forward(std::span<Residue> values) const { descend(values, {}, 0, {jobs_, true}); }

void Transform::convolve(std::span<Residue> values, std::span<const Residue> spectrum) const {
  descend(values, spectrum, 0, {jobs_, true});
}

template <class Half>
void Transform::on_halves(std::size_t length, Crew crew, const Half& half) const {
  if (length >= long_length && crew.polls) poll_();
  if (length >= long_length && crew.jobs > 1) {
    const Crew first{crew.jobs / 2, crew.polls};
    const Crew second{crew.jobs - first.jobs, false};
    run_workers(2, [&](std::size_t side) { half(side, side == 0 ? first : second); });
  } else {
    half(0, crew);
    half(1, crew);
  }
  if (length >= long_length && crew.polls) poll_();
}

/// Splits down to the leaves. Given a spectrum, it multiplies by it there, and joins on the way back.
void Transform::descend(std::span<Residue> values, std::span<const Residue> spectrum, std::size_t node,
                        Crew crew) const {
  const std::size_t length = values.size();
  if (length > in_cache_length) {
    const std::size_t half = length / 2;
    butterflies_.split(values, half, &roots_[node]);
    on_halves(length, crew, [&](std::size_t side, Crew part) {
      const std::size_t share = spectrum.size() / 2;
      descend(values.subspan(side * half, half), spectrum.subspan(side * share, share), 2 * node + side, part);
    });
    if (!spectrum.empty()) butterflies_.join(values, half, &inverse_roots_[node]);
    return;
  }
  for (std::size_t parts = 1, half = length / 2; half > 0; parts *= 2, half /= 2) {
    butterflies_.split(values, half, &roots_[node * parts]);
  }
  if (spectrum.empty()) return;
  for (std::size_t i = 0; i < length; ++i) values[i] = multiply(values[i], spectrum[i]);
  for (std::size_t parts = length / 2, half = 1; parts > 0; parts /= 2, half *= 2) {
    butterflies_.join(values, half, &inverse_roots_[node * parts]);
  }
}

}  // namespace nimprove::solver::sieve
