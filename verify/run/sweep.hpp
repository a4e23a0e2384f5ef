// Checks the instances of a box one by one, on several threads. What it finds does not depend on their number.
#pragma once

#include <functional>

#include "verify/run/options.hpp"
#include "verify/run/space.hpp"
#include "verify/smt/session.hpp"

namespace nimprove::run {

/// An instance at which a statement is false or undefined, as the exact evaluator confirms.
struct Flaw {
  Instance instance;
  exact::Failure failure;
  std::optional<exact::Undefined> error = std::nullopt;
};

/// What a search of a box came to. With neither a flaw nor a doubt, the statement is true on all of it.
struct Finding {
  std::optional<Flaw> flaw;
  std::optional<std::string> doubt;  ///< Why some of the box stays undecided; with a flaw, some of what precedes it.
  std::optional<std::uint64_t> instances;
};

/// Gets an evaluator that has been started on an instance which meets the constraints. May throw what that throws.
using InstanceCheck = std::function<std::optional<exact::Failure>(exact::Evaluator&, const Instance&)>;

struct SweepLimits {
  exact::Budget budget;  ///< For each instance.
  unsigned jobs = 1;
  smt::Clock::time_point deadline = smt::Clock::time_point::max();
  std::uint64_t candidates = UINT64_MAX;
  std::uint64_t undecided = UINT64_MAX;                 ///< After this many such instances, the sweep ends.
  std::function<void(std::uint64_t)> on_progress = {};  ///< Gets the number of instances checked.
};

/// Finds the first flaw in the box. An undecided instance is named, and the sweep goes on.
Finding sweep(const Space& space, const Box& box, const SweepLimits& limits, const InstanceCheck& check);

}  // namespace nimprove::run
