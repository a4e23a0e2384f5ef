#include "verify/sweep/store/ranges.hpp"

#include <fmt/format.h>

#include <algorithm>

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
      if (runs.empty() || runs.back().last + 1 != *next) runs.push_back({*next, *next});
      next = runs.back().last = members->end_of_run(*next, *end - 1);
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

}  // namespace

bool Ranges::has(const Instance& instance) const {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto run = std::ranges::lower_bound(values[i], instance[i], {}, &Run::last);
    if (!values[i].empty() && (run == values[i].end() || instance[i] < run->first)) return false;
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
  std::ranges::merge(a, b, std::back_inserter(all), {}, &Run::first, &Run::first);
  Values joined;
  for (const Run& run : all) {
    if (joined.empty() || joined.back().last + 1 < run.first) joined.push_back(run);
    joined.back().last = std::max(joined.back().last, run.last);
  }
  return joined;
}

Values without(const Values& a, const Values& b) {
  Values left;
  for (Run run : a) {
    auto cut = std::ranges::lower_bound(b, run.first, {}, &Run::last);
    for (; cut != b.end() && cut->first <= run.last; ++cut) {
      if (run.first < cut->first) left.push_back({run.first, cut->first - 1});
      run.first = cut->last + 1;
    }
    if (run.first <= run.last) left.push_back(std::move(run));
  }
  return left;
}

std::string text_of(const Values& values) {
  std::string text;
  for (const auto& [first, last] : values)
    text += fmt::format("{}{}..{}", text.empty() ? "" : " | ", first.str(), last.str());
  return text;
}

}  // namespace nimprove::store
