// Records which stretches of a sweep are finished, with their counts and their first counterexample. Instances are in
// lexicographic order.
#pragma once

#include <map>
#include <optional>

#include "solver/limits.hpp"
#include "verify/lang/theory.hpp"

namespace nimprove::store {

using lang::Instance;

/// One of `count` shares of all instances. Which share an instance falls in depends on nothing but that instance.
struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;

  /// Of each block of `count` consecutive values of the last parameter, every shard owns one. This gives the one in the
  /// block of `instance`. Stores rest on the rule, so it must never change.
  [[nodiscard]] Number owned_in_block(const Instance& instance) const;
  [[nodiscard]] static Shard owner_of(const Instance& instance, std::uint32_t count);
  /// "2/8".
  [[nodiscard]] std::string str() const;
};

/// The instances from `from` on and before `to`. An empty `from` precedes all, and a missing `to` follows all.
struct Extent {
  Instance from;
  std::optional<Instance> to;
};

struct Tally {
  struct Doubt {
    Instance instance;
    StopReason reason;
  };
  std::uint64_t instances = 0;
  std::uint64_t undecided = 0;
  std::optional<Doubt> first_undecided;
  std::optional<Instance> first_counterexample;  ///< Where the statement is false or undefined.
  bool witnessed = false;                        ///< Some instance meets the left sides of the statement's `implies`.

  /// How many do. Empty if some were swept without being counted, as the first release did.
  std::optional<std::uint64_t> relevant = 0;

  void add(const Tally& other);
  /// Makes this the first counterexample, if there is one and none precedes it.
  void note_counterexample(const std::optional<Instance>& instance);
};

/// An extent in which every instance of one shard has been looked at.
struct FinishedPart {
  Extent extent;
  Tally tally;
  std::string limits = {};  ///< Those that its undecided instances hit, in words.
};

/// The stretches of one shard. Neighbours are joined, so it stays small however long a sweep runs.
class Coverage {
 public:
  /// Whether the extent is not empty, and overlaps no stretch.
  [[nodiscard]] bool has_room_for(const Extent& extent) const;
  /// Throws std::invalid_argument unless there is room.
  void add(FinishedPart stretch);
  /// Forgets the stretches whose undecided instances were tried under other limits than these.
  void retry_unless(const std::string& limits);

  [[nodiscard]] const std::map<Instance, FinishedPart>& stretches() const { return stretches_; }
  [[nodiscard]] Tally total() const;
  /// For an instance of its shard: whether it lies in a stretch, before any that is false or undecided there.
  [[nodiscard]] bool shows_true(const Instance& instance) const;
  /// What is left to do before `end`, in order.
  [[nodiscard]] std::vector<Extent> gaps(const std::optional<Instance>& end = std::nullopt) const;
  /// Whether nothing is left to do before its first counterexample, or at all.
  [[nodiscard]] bool is_finished() const { return gaps(total().first_counterexample).empty(); }
  /// Whether it says more than another of the same shard.
  [[nodiscard]] bool is_ahead_of(const Coverage& other) const;

 private:
  std::map<Instance, FinishedPart> stretches_;  // By their starts.
};

/// Of all shards of one division.
Tally total_of(const std::map<std::uint32_t, Coverage>& shards);

/// By the number of shards, and then by shard. A sweep without shards has the one shard 0/1.
using Divisions = std::map<std::uint32_t, std::map<std::uint32_t, Coverage>>;

}  // namespace nimprove::store
