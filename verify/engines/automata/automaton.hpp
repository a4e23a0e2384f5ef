// Sets of tuples of natural numbers, as automata that read the digits of all the numbers side by side.
//
// In base 2, the pair (5, 2) is the word (1,0)(0,1)(1,0). Each automaton here is the least one for its set. It accepts
// only greedy digits, and any number of leading zeros. So two of them on the same tracks are equal objects exactly if
// they are equal sets.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>

#include "verify/base/budget.hpp"
#include "verify/engines/automata/numeration.hpp"

namespace nimprove::automata {

/// Names one number of the tuple.
using Track = std::uint32_t;
using Tracks = std::vector<Track>;
using State = std::uint32_t;
/// The state from which nothing is accepted.
inline constexpr State dead = 0;

/// Those of both lists, in increasing order.
Tracks joined(Tracks a, const Tracks& b);

struct Automaton {
  Tracks tracks;  ///< In increasing order. A letter is the sum of `digit * digits^i` over the i-th tracks.
  std::size_t letters = 1;
  std::vector<State> next = {dead};  ///< A row of `letters` for each state.
  std::vector<bool> accepts = {false};

  [[nodiscard]] std::size_t size() const { return accepts.size(); }
  [[nodiscard]] bool is_empty() const { return size() == 1; }
  [[nodiscard]] State start() const { return is_empty() ? dead : 1; }
  [[nodiscard]] State step(State from, std::size_t letter) const { return next[from * letters + letter]; }
  [[nodiscard]] bool has_track(Track track) const { return std::ranges::binary_search(tracks, track); }
  friend bool operator==(const Automaton&, const Automaton&) = default;
};

/// The operations on automata in one numeration. Each may throw solver::LimitReached and Interrupted.
class Algebra {
 public:
  /// A step of the budget is a tick.
  Algebra(Numeration system, Budget& budget) : system_(system), budget_(&budget) {}

  [[nodiscard]] const Numeration& numeration() const { return system_; }
  [[nodiscard]] Budget& budget() const { return *budget_; }

  /// What a machine remembers. It gets one digit for each track, and gives nothing if it rejects.
  using Memory = std::array<std::int64_t, 2>;
  using Machine = std::function<std::optional<Memory>(const Memory&, std::span<const unsigned> digits)>;
  /// The greedy words that a machine accepts. It starts at {0, 0}, and leading zeros must not change its answer. The
  /// tracks may come in any order, and more than once.
  [[nodiscard]] Automaton from_machine(const Tracks& tracks, const Machine& machine,
                                       const std::function<bool(const Memory&)>& accepts) const;
  /// The same for a table from anywhere, whose state 0 is dead and whose state 1 is the start. Empty if leading zeros
  /// matter to it.
  [[nodiscard]] std::optional<Automaton> from_table(const Automaton& table) const;

  /// All tuples.
  [[nodiscard]] Automaton everything(const Tracks& tracks = {}) const { return negation(nothing(tracks)); }
  [[nodiscard]] Automaton nothing(Tracks tracks = {}) const;

  /// On the tracks of both.
  [[nodiscard]] Automaton combined(const Automaton& a, const Automaton& b, bool (*connective)(bool, bool)) const;
  [[nodiscard]] Automaton both(const Automaton& a, const Automaton& b) const;
  [[nodiscard]] Automaton either(const Automaton& a, const Automaton& b) const;
  [[nodiscard]] Automaton without(const Automaton& a, const Automaton& b) const;
  [[nodiscard]] Automaton negation(const Automaton& a) const;
  /// That some number on this track completes the tuple.
  [[nodiscard]] Automaton exists(Track track, const Automaton& a) const;
  /// That some numbers on these tracks meet all the conditions. Each track goes as soon as it can.
  [[nodiscard]] Automaton exists(Tracks tracks, std::vector<Automaton> conditions) const;
  /// The i-th track of `a` is read from `tracks[i]`. These may come in any order, and more than once.
  [[nodiscard]] Automaton renamed(const Automaton& a, const Tracks& tracks) const;

  /// `tuple` has a natural number for each track.
  [[nodiscard]] bool contains(const Automaton& a, std::span<const Number> tuple) const;
  /// A member with the fewest digits. On one track it is the least member.
  [[nodiscard]] std::optional<std::vector<Number>> shortest_member(const Automaton& a) const;

  [[nodiscard]] std::vector<unsigned> digits_in(std::size_t letter, std::size_t tracks) const;
  /// For each letter on the tracks `whole`, the letter that the tracks `part` read in it.
  [[nodiscard]] std::vector<std::size_t> letters_on(const Tracks& part, const Tracks& whole) const;
  /// Of these tracks, the one for which the product of the conditions that read it promises to be least.
  [[nodiscard]] Track cheapest(const Tracks& tracks, std::span<const Automaton> conditions) const;

 private:
  template <class Key, class Hash, class Expand>
  Automaton explored(Tracks tracks, const Key& start, const Key& rejecting, const Expand& expand) const;
  [[nodiscard]] Automaton minimised(const Automaton& a, State start) const;
  /// Without leading zeros.
  [[nodiscard]] std::vector<std::size_t> word_of(std::span<const Number> tuple) const;

  Numeration system_;
  Budget* budget_;
};

}  // namespace nimprove::automata
