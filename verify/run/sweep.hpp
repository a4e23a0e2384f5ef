// Checks the instances of a box one by one, on several threads. What it finds does not depend on their number.
#pragma once

#include <functional>

#include "verify/run/chunks.hpp"
#include "verify/run/probe.hpp"
#include "verify/smt/session.hpp"

namespace nimprove::run {

/// An instance at which a statement is false or undefined, as the exact evaluator confirms.
struct Flaw {
  Instance instance;
  exact::Failure failure;
  std::optional<exact::Undefined> error = std::nullopt;

  /// For a flaw with an error. `subject` is what was being evaluated.
  [[nodiscard]] lang::InputError as_input_error(const lang::Theory& theory, std::string_view subject) const;
};

/// What a search of a box came to. With neither a flaw nor a doubt, the statement is true on all of it.
struct Finding {
  std::optional<Flaw> flaw;
  std::optional<std::string> doubt;  ///< Why some of the box stays undecided; with a flaw, some of what precedes it.
  std::optional<std::uint64_t> instances;
  bool witnessed = false;                                ///< Some instance is relevant.
  std::optional<std::uint64_t> relevant = std::nullopt;  ///< How many are, if they were counted.
};

/// For extents that have been looked at up to their first flaw, which is `flaw`, or in full.
Finding finding_of(const lang::Theory& theory, const store::Tally& tally, std::optional<Flaw> flaw);

/// A row of a table. A cell that a limit kept from being computed is empty.
using Record = std::vector<std::optional<exact::Value>>;

/// What is done at each instance.
struct Examination {
  std::vector<const Expr*> terms;  ///< For the probe to compile.
  /// Gets a probe at an instance that meets the constraints, and may throw what its evaluator throws.
  std::function<std::optional<exact::Failure>(Probe&, std::vector<Record>& output)> check;
  /// Gets the output in order, up to the first flaw. May be empty, and must be if the plan has several extents.
  std::function<void(std::span<const Record>)> on_output = {};
  /// Whether an instance meets the left sides of the statement's `implies`, if that can be told. It is asked first, and
  /// an instance that does
  /// not is passed without a check. May be empty.
  std::function<std::optional<bool>(Probe&)> is_relevant = {};
};

/// Looks for the least failure of a statement.
Examination refutation_of(const Expr& statement);

struct SweepPlan {
  exact::Budget budget;  ///< For each instance.
  unsigned jobs = 1;
  smt::Clock::time_point deadline = smt::Clock::time_point::max();
  std::uint64_t candidates = UINT64_MAX;
  std::uint64_t undecided = UINT64_MAX;  ///< After this many such instances, the sweep ends.
  std::vector<Extent> extents = {{}};    ///< In order.
  store::Shard shard = {};
  /// Told of each finished stretch, in no certain order, one call at a time. May be empty.
  std::function<void(const store::Stretch&)> on_stretch = {};
};

/// Finds the first flaw in the plan's part of the box. An undecided instance is named, and the sweep goes on.
Finding sweep(const Space& space, const Box& box, const SweepPlan& plan, const Examination& examination);

}  // namespace nimprove::run
