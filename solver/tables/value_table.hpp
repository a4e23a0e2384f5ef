// The nim-values of a game in which a heap may depend on all smaller ones. They are computed in order, and kept.
#pragma once

#include <memory>
#include <optional>

#include "solver/limits.hpp"

namespace nimprove::solver {

/// After an exception the table is as good as before, and may be extended again.
class ValueTable {
 public:
  virtual ~ValueTable() = default;

  /// The number of heaps computed so far.
  [[nodiscard]] virtual Heap size() const = 0;
  /// For a heap below `size()`.
  [[nodiscard]] virtual NimValue at(Heap heap) const = 0;
  /// Computes at least the heaps below `end`, each by the mex rule.
  virtual void compute(Heap end, const Limits& limits) = 0;

  /// Computes the heaps below `end`, but stops once the periodicity is certain.
  void extend_to(Heap end, const Limits& limits);
  /// Computes heaps until it is. Throws LimitReached, which says how far the search went.
  const Periodicity& find_periodicity(const Limits& limits);
  /// The least preperiod, period and saltus, if the heaps so far make them certain.
  [[nodiscard]] const std::optional<Periodicity>& periodicity() const { return periodicity_; }
  /// The least preperiod and period of the outcomes. The periodicity of the values must be known.
  [[nodiscard]] Periodicity outcome_periodicity() const;

  /// The work so far, for `Limits::max_effort`. It stays 0 in a game for which no period is sought.
  [[nodiscard]] virtual std::uint64_t effort() const { return 0; }

 protected:
  /// The least period and its saltus, with any preperiod, if a theorem about this kind of game makes them certain.
  [[nodiscard]] virtual std::optional<Periodicity> certain_periodicity() const { return std::nullopt; }

 private:
  void look_for_period();

  std::optional<Periodicity> periodicity_;
  Heap looked_at_ = 0;
  Heap next_look_ = 64;
};

/// The least p >= 1 such that `term(n - p) == term(n)` for all n in `from..end-1`, with `from - p >= lowest`; or 0.
/// A rolling hash rules out nearly all other shifts, and the terms themselves confirm the one that is left.
template <class Term>
Heap nearest_recurrence(const Term& term, Heap lowest, Heap from, Heap end) {
  constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  // A hash modulo 2^64 confuses the blocks of the Thue–Morse word, which costs time but never the answer.
  std::uint64_t wanted = 0;
  std::uint64_t leaving = 1;
  for (Heap n = end; n-- > from; leaving *= base) wanted = wanted * base + term(n);
  std::uint64_t hash = wanted;
  for (Heap shift = 1; shift + lowest <= from; ++shift) {
    hash = hash * base + (term(from - shift) - leaving * term(end - shift));
    if (hash != wanted) continue;
    Heap n = from;
    while (n < end && term(n - shift) == term(n)) ++n;
    if (n == end) return shift;
  }
  return 0;
}

/// Games in which all but finitely many amounts may be taken. Their values grow by a saltus in each period.
/// The moves are in increasing order, and do not overlap. The last run ends at `heap_ceiling`.
std::unique_ptr<ValueTable> all_but_table(std::vector<Interval<Heap>> moves, Convention convention, Seed seed);

/// Lasker's Nim. Its periodicity is known from the start.
std::unique_ptr<ValueTable> lasker_table();

/// The moves of a heap, in increasing order and without overlaps; 0 has none. The list lasts until the next call.
using MovesAt = std::function<std::span<const Interval<Heap>>(Heap heap)>;

/// A game whose moves depend on the heap. No theorem gives it a period.
/// It asks for the moves of no heap beyond those that it is asked for.
std::unique_ptr<ValueTable> heap_dependent_table(MovesAt moves, Convention convention);

/// A move takes k tokens, and leaves what the digit k of the code allows: with its bit 1 no heap, with 2 one heap, and
/// with 4 two heaps. This is Guy and Smith's notation. The digit 0 is 0 or 4.
struct Octal {
  static constexpr std::uint8_t leaves_none = 1;
  static constexpr std::uint8_t leaves_one = 2;
  static constexpr std::uint8_t leaves_two = 4;

  std::vector<std::uint8_t> digits;
};

/// What a split may leave. Grundy's game is the code 4.0 with unequal parts.
enum class Parts { any, unequal };

/// Octal games and Grundy's game, in which a move may split a heap in two.
std::unique_ptr<ValueTable> splitting_table(const Octal& game, Parts parts);

}  // namespace nimprove::solver
