// Exact cyclic convolution, by the number-theoretic transform.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "solver/sieve/butterflies.hpp"

namespace nimprove::solver::sieve {

class Transform {
 public:
  /// For lengths that are powers of two up to `longest`. `poll` is called often, on the calling thread, and may throw.
  Transform(std::size_t longest, unsigned jobs, std::function<void()> poll);

  /// Replaces a sequence by its spectrum.
  void forward(std::span<Residue> values) const;

  /// Replaces a sequence by a non-zero multiple of its convolution with the sequence that has the given spectrum.
  void convolve(std::span<Residue> values, std::span<const Residue> spectrum) const;

 private:
  /// The threads that one part of a transform may use, and whether the first of them is the caller's.
  struct Crew {
    unsigned jobs;
    bool polls;
  };

  template <class Half>
  void on_halves(std::size_t length, Crew crew, const Half& half) const;
  void descend(std::span<Residue> values, std::span<const Residue> spectrum, std::size_t node, Crew crew) const;

  Butterflies butterflies_ = best_butterflies();
  std::vector<Residue> roots_;
  std::vector<Residue> inverse_roots_;
  unsigned jobs_;
  std::function<void()> poll_;
};

}  // namespace nimprove::solver::sieve
