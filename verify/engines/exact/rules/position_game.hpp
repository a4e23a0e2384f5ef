// A game that is given by its rules, at one instance. It chooses a solver for each question, and remembers the answers.
//
// Where a table is fast, it fills a box that grows as needed: a tally of the options for one heap, and the solver's
// grid for several. Elsewhere it searches from the top. A position far beyond the table gets a short search first,
// since few positions may be within its reach.
#pragma once

#include "solver/grid/grid.hpp"
#include "solver/tables/value_table.hpp"
#include "verify/engines/exact/rules/search.hpp"

namespace nimprove::exact {

using solver::Box;

/// Throws Undecided if a coordinate, which must be natural, is 2^62 or more.
Tuple tuple_of(std::span<const Number> coordinates);

/// Its members may throw Undefined for a faulty rule, Undecided and Interrupted.
class PositionGame {
 public:
  /// The game's free variables keep the values that they now have in the evaluator.
  PositionGame(Evaluator& evaluator, const Expr& game, AnalysedRules rules);

  [[nodiscard]] std::size_t dimension() const { return rules_.dimension(); }
  [[nodiscard]] const std::string& name_of(std::size_t axis) const { return rules_.written.coordinates[axis]->text; }
  [[nodiscard]] solver::Convention convention() const { return rules_.written.convention; }
  [[nodiscard]] const Limits& limits() const { return effort_.limits(); }
  /// Whether the positions are just the heaps 0, 1, 2, ...
  [[nodiscard]] bool is_on_heaps() const { return dimension() == 1 && rules_.has_every_tuple(); }
  [[nodiscard]] bool has_sums() const { return has_sums_; }
  /// Whether it is on heaps, and every option is one heap.
  [[nodiscard]] bool only_takes() const { return is_on_heaps() && !has_sums_; }

  bool is_position(const Tuple& tuple) { return finder_.is_position(tuple); }
  /// The error for a tuple that is not one.
  [[nodiscard]] Undefined no_position(const Tuple& tuple, const Span& place) const;
  [[nodiscard]] const Span& test_of_positions() const { return rules_.written.is_position->span; }

  /// For a position. An outcome is 0 for P and 1 for N.
  NimValue value(Measure measure, const Tuple& position);
  /// Each option of a position, as the parts of its sum, and perhaps more than once. The visitor may call the game.
  void for_each_option(const Tuple& position, const std::function<void(std::span<const Tuple>)>& visitor);
  /// If it `only_takes`: the amounts that a heap allows, as `solver::MovesAt` gives them.
  std::span<const Interval<Heap>> moves_at(Heap heap);

  /// Gives the first tuple and the values of each row. A tuple that is no position has `solver::no_position`.
  void for_each_row(Measure measure, const Box& box,
                    const std::function<void(const Tuple&, std::span<const NimValue>)>& sink);
  /// The P- or N-positions, in the order of the box.
  void for_each_with_outcome(bool is_cold, const Box& box, const std::function<void(const Tuple&)>& visitor);
  Heap count_with_outcome(bool is_cold, const Box& box);

 private:
  void choose_table();
  [[nodiscard]] bool finds_cold_alone(Measure measure) const;
  [[nodiscard]] std::optional<NimValue> look_up(Measure measure, const Tuple& position) const;
  NimValue compute(Measure measure, const Tuple& position);
  std::optional<NimValue> search_briefly(const Tuple& position, Heap effort);
  /// Roughly the positions that a table up to there computes.
  [[nodiscard]] Heap cost_of(Measure measure, const Tuple& last) const;
  [[nodiscard]] Tuple last_in_table(Measure measure) const;
  void require_reach(Measure measure, const Tuple& last) const;
  void fill_table(Measure measure, const Tuple& last);
  bool further_options(const Box& box, const Tuple& position, std::span<const NimValue> earlier,
                       std::vector<NimValue>& options);

  Budget& budget_;
  AnalysedRules rules_;
  bool has_sums_ = rules_.has_sums();
  Effort effort_{budget_};
  OptionFinder finder_;
  PositionSearch values_{finder_, effort_, dimension(), convention(), Measure::nim};
  PositionSearch lengths_{finder_, effort_, dimension(), convention(), Measure::remoteness};
  std::optional<SumSearch> misere_sums_;

  std::unique_ptr<solver::ValueTable> tally_;
  std::vector<Interval<Heap>> moves_;

  std::optional<solver::GridGame> grid_;
  std::vector<std::size_t> further_;  // The clauses that are not in the grid.
  Box box_{dimension()};
  std::vector<NimValue> table_;  // Of that box, unless it is empty.
  std::optional<solver::ColdPositions> cold_;
};

}  // namespace nimprove::exact
