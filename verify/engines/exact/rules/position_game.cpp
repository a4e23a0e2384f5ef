#include "verify/engines/exact/rules/position_game.hpp"

#include <fmt/format.h>

#include <set>

#include "verify/engines/exact/rules/shapes.hpp"

namespace nimprove::exact {
namespace {

/// An option does not lie before its position in the box, so the box cannot be filled in order.
struct LeavesTheBox : std::exception {};

}  // namespace

Tuple tuple_of(std::span<const Number> coordinates) {
  Tuple tuple{};
  for (std::size_t i = 0; const Number& each : coordinates) {
    if (each >= solver::heap_ceiling)
      throw Undecided(
          fmt::format("heap {} is beyond the heaps below 2^62, for which these rules are solved", each.brief()));
    tuple.at(i++) = each.small();
  }
  return tuple;
}

PositionGame::PositionGame(Evaluator& evaluator, const Expr& game, AnalysedRules rules)
    : budget_(evaluator.budget()), rules_(std::move(rules)), finder_(evaluator, game, rules_, effort_) {
  if (has_sums_ && !has_nim_sums(convention())) {
    misere_sums_.emplace(
        [this](const SumSearch::Part& part, const auto& visitor) { for_each_option(part.position, visitor); }, effort_);
  } else {
    choose_table();
  }
}

void PositionGame::choose_table() {
  if (only_takes()) {
    // The rules have the moves into a sink already.
    const auto ending = boundary_of(convention()).moves_pass_zero ? solver::Convention::normal : convention();
    tally_ = solver::heap_dependent_table([this](Heap heap) { return moves_at(heap); }, ending);
  }
  if (dimension() == 1) return;
  constexpr Heap most_vectors = 256;
  std::set<Tuple> vectors;
  std::set<solver::Slide> slides;
  for (std::size_t i = 0; i < rules_.clauses.size(); ++i) {
    const std::optional<Subtractions> moves = as_subtractions(rules_, rules_.clauses[i]);
    if (!moves || moves->count > most_vectors || (moves->count && std::ranges::max(moves->step) > INT32_MAX)) {
      further_.push_back(i);
      continue;
    }
    if (!moves->count) slides.insert({moves->first, moves->step});
    for (Heap k = 0; k < moves->count; ++k)
      vectors.insert(solver::moved(moves->first, moves->step, static_cast<Coordinate>(k)));
  }
  // A slide may have been written in pieces.
  std::erase_if(slides, [all = slides](const solver::Slide& slide) {
    return all.contains({solver::moved(slide.first, slide.step, -1), slide.step});
  });
  if (!slides.empty() || (!vectors.empty() && further_.empty()))
    grid_ = {dimension(),
             {vectors.begin(), vectors.end()},
             {slides.begin(), slides.end()},
             boundary_of(convention()).end_value};
}

Undefined PositionGame::no_position(const Tuple& tuple, const Span& place) const {
  return {place, fmt::format("{} is no position of the game", position_text(tuple, dimension()))};
}

void PositionGame::for_each_option(const Tuple& position, const std::function<void(std::span<const Tuple>)>& visitor) {
  std::vector<Tuple> tuples;  // The first option of each run, and then its steps.
  std::vector<std::pair<std::size_t, Coordinate>> runs;
  finder_.for_each_run(position, [&](const OptionRun& run) {
    effort_.spend(static_cast<Heap>(run.count));
    limits().require_memory(tuples.size(), 3 * sizeof(Tuple), "the list of moves");
    for (const std::span some : {run.first, run.step}) tuples.insert(tuples.end(), some.begin(), some.end());
    runs.emplace_back(run.first.size(), run.count);
  });
  for (std::span rest(tuples); const auto& [parts, count] : runs) {
    for (Coordinate k = 0; k < count; ++k) {
      if (k % 4096 == 4095) limits().require_time();
      visitor(rest.first(parts));
      for (std::size_t i = 0; i < parts; ++i) rest[i] = solver::moved(rest[i], rest[parts + i]);
    }
    rest = rest.subspan(2 * parts);
  }
}

std::span<const Interval<Heap>> PositionGame::moves_at(Heap heap) {
  moves_.clear();
  finder_.for_each_run({static_cast<Coordinate>(heap)}, [&](const OptionRun& run) {
    const auto move = [&](Coordinate k) { return heap - static_cast<Heap>(run.first[0][0] + k * run.step[0][0]); };
    if (std::abs(run.step[0][0]) <= 1)
      return moves_.push_back({std::min(move(0), move(run.count - 1)), std::max(move(0), move(run.count - 1))});
    effort_.spend(static_cast<Heap>(run.count));
    for (Coordinate k = 0; k < run.count; ++k) moves_.push_back({move(k), move(k)});
  });
  if (moves_.empty()) return moves_;
  if (moves_.front().low > moves_.back().low) std::ranges::reverse(moves_);
  if (!std::ranges::is_sorted(moves_, {}, &Interval<Heap>::low)) std::ranges::sort(moves_, {}, &Interval<Heap>::low);
  auto last = moves_.begin();
  for (const Interval<Heap>& next : moves_) {
    if (next.low > last->high + 1) *++last = next;
    last->high = std::max(last->high, next.high);
  }
  moves_.erase(last + 1, moves_.end());
  return moves_;
}

bool PositionGame::finds_cold_alone(Measure measure) const {
  return measure == Measure::outcome && grid_ && has_cold_solver(*grid_) && further_.empty() &&
         rules_.has_every_tuple();
}

std::optional<NimValue> PositionGame::look_up(Measure measure, const Tuple& position) const {
  if (measure == Measure::outcome && cold_ && cold_->box().has(position)) return cold_->contains(position) ? 0 : 1;
  if (!table_.empty() && box_.has(position)) return table_[box_.place_of(position)];
  if (const auto heap = static_cast<Heap>(position[0]); tally_ && heap < tally_->size()) return tally_->at(heap);
  const NimValue searched = values_.known(position);
  return searched == ValueMap::unknown ? std::nullopt : std::optional(searched);
}

NimValue PositionGame::value(Measure measure, const Tuple& position) {
  if (measure == Measure::remoteness) {
    if (has_sums_)
      throw Undecided(
          "the remoteness of a splitting game is not computed: that of two heaps does not follow from theirs");
    if (tally_ && static_cast<Heap>(position[0]) >= limits().max_heap) require_reach(measure, position);
    return lengths_.value(position);
  }
  const std::optional<NimValue> known = look_up(measure, position);
  const NimValue found = known ? *known : compute(measure, position);
  return measure == Measure::outcome ? std::min(found, 1U) : found;
}

Heap PositionGame::cost_of(Measure measure, const Tuple& last) const {
  return finds_cold_alone(measure) ? cold_cost(*grid_, last) : Box{dimension(), last}.size();
}

Tuple PositionGame::last_in_table(Measure measure) const {
  if (tally_) return {static_cast<Coordinate>(tally_->size())};
  return !finds_cold_alone(measure) ? box_.last : cold_ ? cold_->box().last : Tuple{};
}

void PositionGame::require_reach(Measure measure, const Tuple& last) const {
  if (cost_of(measure, last) > limits().max_heap) {
    throw Undecided(
        fmt::format("{} {} is beyond the {} {} that may be computed; see --max-heap", tally_ ? "heap" : "position",
                    position_text(last, dimension()), limits().max_heap, tally_ ? "heaps" : "positions"),
        Cause::effort);
  }
  limits().require_memory(cost_of(measure, last),
                          finds_cold_alone(measure) ? 8
                          : tally_                  ? 6
                                                    : sizeof(NimValue),
                          "the table of the game's values");
}

std::optional<NimValue> PositionGame::search_briefly(const Tuple& position, Heap effort) {
  const Restored trial(effort_.allowed, effort);
  try {
    return values_.value(position);
  } catch (const Effort::Exhausted&) {
    return std::nullopt;
  }
}

NimValue PositionGame::compute(Measure measure, const Tuple& position) {
  if (misere_sums_) return misere_sums_->value(std::array{SumSearch::Part{0, position}});
  if (!grid_ && !tally_) return values_.value(position);
  const Tuple held = last_in_table(measure);
  const Heap cost = cost_of(measure, position);
  if (cost / 4 > cost_of(measure, held) + (1 << 14)) {
    if (const auto found = search_briefly(position, std::min<Heap>(cost / 4, 1 << 26))) return *found;
  }
  require_reach(measure, position);
  // A grid is filled anew, so it grows by half at least. If that is too much, it takes in only this position.
  Tuple last = position;
  for (std::size_t i = 0; grid_ && i < dimension(); ++i)
    last[i] = position[i] <= held[i] ? held[i] : std::max(position[i], held[i] + held[i] / 2);
  const Heap most =
      std::min({limits().max_heap, limits().memory / 16, 16 * (cost + cost_of(measure, held)) + (1 << 20)});
  fill_table(measure, cost_of(measure, last) <= most ? last : position);
  const std::optional<NimValue> found = look_up(measure, position);
  return found ? *found : values_.value(position);
}

bool PositionGame::further_options(const Box& box, const Tuple& position, std::span<const NimValue> earlier,
                                   std::vector<NimValue>& options) {
  if (!is_position(position)) return false;
  const auto add = [&](const OptionRun& run) {
    effort_.spend(static_cast<Heap>(run.count));
    for (Coordinate k = 0; k < run.count; ++k) {
      NimValue sum = 0;
      for (std::size_t i = 0; i < run.first.size(); ++i) {
        const Tuple part = solver::moved(run.first[i], run.step[i], k);
        if (!box.has(part) || box.place_of(part) >= earlier.size()) throw LeavesTheBox();
        sum ^= earlier[box.place_of(part)];
      }
      options.push_back(sum);
    }
  };
  finder_.for_each_run(position, further_, std::ref(add));
  return true;
}

/// A table also has positions that play does not reach. If a rule is faulty at one, the search from the top takes over,
/// and meets the fault only where it matters.
void PositionGame::fill_table(Measure measure, const Tuple& last) {
  const Box box{dimension(), last};
  try {
    if (tally_) return tally_->compute(box.size(), limits());
    if (finds_cold_alone(measure)) {
      cold_.reset();
      cold_.emplace(*grid_, last, limits());
    } else {
      solver::FurtherOptions further;
      if (!further_.empty() || !rules_.has_every_tuple())
        further = std::bind_front(&PositionGame::further_options, this, box);
      table_ = std::vector<NimValue>();
      table_ = grid_values(*grid_, last, further, limits());
      box_ = box;
    }
    budget_.spend(cost_of(measure, last) / 8);
  } catch (const LeavesTheBox&) {
    grid_.reset();
  } catch (const Undefined&) {
    grid_.reset();
    tally_.reset();
  }
}

void PositionGame::for_each_row(Measure measure, const Box& box,
                                const std::function<void(const Tuple&, std::span<const NimValue>)>& sink) {
  const bool has_table = grid_ && measure != Measure::remoteness;
  if (has_table && cost_of(measure, box.last) / 64 <= box.size() && !look_up(measure, box.last)) {
    require_reach(measure, box.last);
    fill_table(measure, box.last);
  }
  if (!has_table || !grid_) limits().require_memory(box.size(), sizeof(NimValue), "the table of the game's values");
  limits().require_memory(box.row_length(), sizeof(NimValue), "a row of the game's values");
  const std::size_t axis = dimension() - 1;
  std::vector<NimValue> values;
  Tuple row = box.first;
  do {
    limits().require_time();
    if (measure == Measure::nim && !table_.empty() && box_.has(box.last)) {
      sink(row, std::span(table_).subspan(box_.place_of(row), box.row_length()));
      continue;
    }
    values.clear();
    for (Tuple at = row; at[axis] <= box.last[axis]; ++at[axis])
      values.push_back(is_position(at) ? value(measure, at) : solver::no_position);
    sink(row, values);
  } while (box.next_row(row));
}

void PositionGame::for_each_with_outcome(bool is_cold, const Box& box,
                                         const std::function<void(const Tuple&)>& visitor) {
  if (is_cold && finds_cold_alone(Measure::outcome) && cost_of(Measure::outcome, box.last) <= limits().max_heap)
    return for_each_cold(*grid_, box, limits(), visitor);
  for_each_row(Measure::outcome, box, [&](Tuple at, std::span<const NimValue> outcomes) {
    for (const NimValue outcome : outcomes) {
      if (outcome == (is_cold ? 0 : 1)) visitor(at);
      ++at[dimension() - 1];
    }
  });
}

Heap PositionGame::count_with_outcome(bool is_cold, const Box& box) {
  if (finds_cold_alone(Measure::outcome) && cost_of(Measure::outcome, box.last) <= limits().max_heap &&
      box.size() < solver::heap_ceiling) {
    const Heap cold = count_cold(*grid_, box, limits());
    return is_cold ? cold : box.size() - cold;
  }
  Heap count = 0;
  for_each_with_outcome(is_cold, box, [&](const Tuple&) { ++count; });
  return count;
}

}  // namespace nimprove::exact
