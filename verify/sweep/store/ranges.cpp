#include "verify/sweep/store/ranges.hpp"

#include <fmt/format.h>

#include "verify/engines/exact/evaluator.hpp"

namespace nimprove::store {
namespace {

using lang::Expr;

/// Empty if the set is no fixed range.
Values runs_of(const lang::Theory& theory, const Expr& set) {
  constexpr std::size_t most_runs = 1000;
  if (set.uses_parameters || set.uses_game) return {};
  Values runs;
  try {
    exact::Evaluator evaluator(theory.tree, Limits().at_most(100'000));
    const exact::SetPtr members = evaluator.set(set);
    const std::optional<Number> end = members->bound();
    for (auto next = members->skip(0); end && next && *next < *end; next = members->skip(*next + 1)) {
      evaluator.budget().spend();
      if (!members->contains(*next)) continue;
      if (runs.empty() || runs.back().high + 1 != *next) runs.push_back({*next, *next});
      next = runs.back().high = members->end_of_run(*next, *end - 1);
    }
  } catch (const std::runtime_error&) {
    return {};  // The sweep itself reports what is wrong with it.
  }
  return runs.size() <= most_runs ? runs : Values();
}

/// The position of the set parameter that this assumption bounds. Only the declaration can name its binary number.
std::optional<std::size_t> bounded_set_parameter(const lang::Theory& theory, const Expr& assumption) {
  if (assumption.op != lang::Op::member || assumption.arg(0).op != lang::Op::parameter) return std::nullopt;
  const std::size_t position = assumption.arg(0).index;
  return theory.parameters[position].set != nullptr ? std::optional(position) : std::nullopt;
}

/// The tally of all shards of one division, if they are finished up to its first counterexample.
std::optional<Tally> whole_tally(std::uint32_t count, const std::map<std::uint32_t, Coverage>& shards) {
  const Tally total = total_of(shards);
  const auto is_done = [&](const auto& shard) { return shard.second.gaps(total.first_counterexample).empty(); };
  return shards.size() == count && std::ranges::all_of(shards, is_done) ? std::optional(total) : std::nullopt;
}

/// Shards that are all finished, with the statement true throughout, are as good as a sweep in one piece.
Divisions in_one_piece_if_true(Divisions work) {
  for (const auto& [count, shards] : work) {
    const std::optional<Tally> total = whole_tally(count, shards);
    if (!total || total->first_counterexample || total->undecided > 0) continue;
    Coverage whole;
    whole.add({{}, *total});
    work[1][0] = std::move(whole);
    break;
  }
  return work;
}

bool has_begun_in_shards(const Divisions& work) { return !work.empty() && work.rbegin()->first > 1; }

std::uint64_t most_instances(const RangeWork& sweep) {
  std::uint64_t most = 0;
  for (const auto& [count, shards] : sweep.work) most = std::max(most, total_of(shards).instances);
  return most;
}

/// The extent in which the instances of `wider` are exactly those of `ranges`, if they differ by no more than that.
std::optional<Extent> place_within(const Ranges& ranges, const Ranges& wider) {
  if (ranges.only_difference(wider) != 0 || ranges.values[0].empty() || wider.values[0].empty()) return std::nullopt;
  const Number& lowest = ranges.values[0].front().low;
  const Number& highest = ranges.values[0].back().high;
  const auto first_with = [&](const Number& value) {
    Instance instance(ranges.values.size());
    instance[0] = value;
    return instance;
  };
  Extent place;
  Values between;
  for (const auto& [first, last] : wider.values[0]) {
    if (first < lowest) place.from = first_with(lowest);
    if (last > highest && !place.to) place.to = first_with(std::max(first, highest + 1));
    if (first <= highest && last >= lowest) between.push_back({std::max(first, lowest), std::min(last, highest)});
  }
  return between == ranges.values[0] ? std::optional(place) : std::nullopt;
}

/// A stretch has no instance outside its own ranges, so cutting it to their place keeps its tally.
bool add_if_new(FinishedPart stretch, const Extent& place, Coverage& coverage) {
  Extent& extent = stretch.extent;
  extent.from = std::max(extent.from, place.from);
  if (place.to && (!extent.to || *place.to < *extent.to)) extent.to = place.to;
  if (!coverage.has_room_for(extent)) return false;
  coverage.add(std::move(stretch));
  return true;
}

}  // namespace

bool Ranges::has(const Instance& instance) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto run = std::ranges::lower_bound(values[i], instance[i], {}, &Interval<Number>::high);
    if (!values[i].empty() && (run == values[i].end() || instance[i] < run->low)) return false;
  }
  return true;
}

bool Ranges::includes(const Ranges& other) const {
  return std::ranges::equal(values, other.values, [](const Values& a, const Values& b) { return united(a, b) == a; });
}

std::optional<std::size_t> Ranges::only_difference(const Ranges& other) const {
  const auto [mine, theirs] = std::ranges::mismatch(values, other.values);
  if (mine == values.end() || !std::equal(mine + 1, values.end(), theirs + 1)) return std::nullopt;
  return mine - values.begin();
}

std::vector<Ranges> Ranges::outside(const Ranges& other) const {
  std::vector<Ranges> parts;
  Ranges common = *this;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (other.values[i].empty()) continue;
    const Values rest = without(values[i], other.values[i]);
    if (rest == values[i]) return {*this};
    if (!rest.empty()) parts.emplace_back(common).values[i] = rest;
    common.values[i] = without(values[i], rest);
  }
  return parts;
}

Meaning meaning_of(const lang::Theory& theory, const lang::Statement& statement) {
  Ranges ranges{std::vector<Values>(theory.parameters.size())};
  std::vector<const Expr*> parts;
  const auto take = [&](const Expr* constraint, std::optional<std::size_t> parameter) {
    if (parameter) ranges.values[*parameter] = runs_of(theory, constraint->arg(1));
    if (!parameter || ranges.values[*parameter].empty()) parts.push_back(constraint);
  };
  for (std::size_t i = 0; i < theory.parameters.size(); ++i) {
    if (theory.parameters[i].range != nullptr) take(theory.parameters[i].range, i);
  }
  for (const Expr* assumption : theory.assumptions) take(assumption, bounded_set_parameter(theory, *assumption));
  parts.push_back(statement.formula);
  return {fmt::format("{} parameters\n{}", theory.parameters.size(), lang::canonical_form(parts)), std::move(ranges)};
}

Values united(const Values& a, const Values& b) {
  if (a.empty() || b.empty()) return {};
  Values all;
  std::ranges::merge(a, b, std::back_inserter(all), std::less());
  Values joined;
  for (const Interval<Number>& run : all) {
    if (joined.empty() || joined.back().high + 1 < run.low) joined.push_back(run);
    joined.back().high = std::max(joined.back().high, run.high);
  }
  return joined;
}

Values without(const Values& a, const Values& b) {
  Values left;
  for (Interval<Number> run : a) {
    auto cut = std::ranges::lower_bound(b, run.low, {}, &Interval<Number>::high);
    for (; cut != b.end() && cut->low <= run.high; ++cut) {
      if (run.low < cut->low) left.push_back({run.low, cut->low - 1});
      run.low = cut->high + 1;
    }
    if (run.low <= run.high) left.push_back(std::move(run));
  }
  return left;
}

std::string text_of(const Values& values) {
  std::string text;
  for (const auto& [first, last] : values)
    text += fmt::format("{}{}..{}", text.empty() ? "" : " | ", first.str(), last.str());
  return text;
}

bool is_finished(const Divisions& work) {
  return std::ranges::any_of(work, [](const auto& each) { return whole_tally(each.first, each.second).has_value(); });
}

EarlierWork::EarlierWork(std::vector<RangeWork> sweeps) : sweeps_(std::move(sweeps)) {
  for (RangeWork& sweep : sweeps_) sweep.work = in_one_piece_if_true(std::move(sweep.work));
  std::ranges::stable_sort(sweeps_, std::greater(), most_instances);
}

bool EarlierWork::shows_true(const Instance& instance) const {
  for (const auto& [ranges, work] : sweeps_) {
    if (!ranges.has(instance)) continue;
    for (const auto& [count, shards] : work) {
      const auto owner = shards.find(Shard::owner_of(instance, count).index);
      if (owner != shards.end() && owner->second.shows_true(instance)) return true;
    }
  }
  return false;
}

std::vector<Ranges> EarlierWork::beyond(const Ranges& ranges) const {
  std::vector<Ranges> left{ranges};
  for (const RangeWork& sweep : sweeps_) {
    if (!is_finished(sweep.work) && !has_begun_in_shards(sweep.work)) continue;
    for (const Ranges& part : std::exchange(left, {}))
      std::ranges::move(part.outside(sweep.ranges), std::back_inserter(left));
  }
  return left;
}

std::optional<Instance> EarlierWork::first_counterexample(const Ranges& ranges) const {
  Tally first;
  for (const RangeWork& sweep : sweeps_) {
    for (const auto& [count, shards] : sweep.work) {
      for (const auto& [index, coverage] : shards) {
        const std::optional<Instance> found = coverage.total().first_counterexample;
        if (found && ranges.has(*found)) first.note_counterexample(found);
      }
    }
  }
  return first.first_counterexample;
}

std::vector<Shard> EarlierWork::carry_over(const Ranges& ranges, Divisions& work) const {
  std::vector<Shard> gained;
  for (const RangeWork& sweep : sweeps_) {
    const std::optional<Extent> place = place_within(sweep.ranges, ranges);
    if (!place) continue;
    for (const auto& [count, shards] : sweep.work) {
      for (const auto& [index, coverage] : shards) {
        bool gains = false;
        for (const auto& [start, stretch] : coverage.stretches())
          gains |= add_if_new(stretch, *place, work[count][index]);
        if (gains) gained.push_back({index, count});
      }
    }
  }
  return gained;
}

}  // namespace nimprove::store
