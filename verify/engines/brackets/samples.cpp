#include "verify/engines/brackets/samples.hpp"

#include <cmath>
#include <random>

namespace nimprove::brackets {

Sampler::Sampler(const Family& family, solver::ValueKind kind, Budget& budget)
    : family_(family), kind_(kind), budget_(budget), evaluator_(family.tree, budget.limits().at_most(1'000'000)) {}

std::optional<Sample> Sampler::play(const lang::Instance& instance) {
  constexpr int longest_move = 3000;
  constexpr std::size_t most_moves = 12;
  constexpr std::uint64_t heaps_per_move = 40;  // So that the rarest spike comes several times.
  Sample sample{instance, {}, {}};
  try {
    evaluator_.start(instance);
    for (const lang::Expr* written : family_.games) {
      const exact::GamePtr game = evaluator_.game(*written);
      const std::span<const Number> moves = game->finite_moves();
      if (moves.empty() || moves.size() > most_moves || moves.back() > longest_move) return std::nullopt;
      sample.moves.emplace_back(moves.begin(), moves.end());
      Values& values = sample.values.emplace_back();
      game->stream_values(kind_, 0, heaps_per_move * *moves.back().natural(), [&](std::span<const NimValue> more) {
        values.insert(values.end(), more.begin(), more.end());
      });
    }
  } catch (const exact::Undefined&) {
    return std::nullopt;
  } catch (const exact::Undecided&) {
    return std::nullopt;
  }
  budget_.spend(20 + sample.values[0].size() / 100);
  return sample;
}

void Sampler::add_if_admitted(const lang::Instance& instance, std::vector<Sample>& samples) {
  budget_.spend();
  try {
    evaluator_.start(instance);
    if (!std::ranges::all_of(family_.conditions, [&](const lang::Expr* each) { return evaluator_.formula(*each); }))
      return;
  } catch (const exact::Undefined&) {
    return;
  } catch (const exact::Undecided&) {
    return;
  }
  if (std::optional<Sample> sample = play(instance)) samples.push_back(std::move(*sample));
}

std::vector<Sample> Sampler::large(std::size_t most) {
  std::mt19937 random;
  std::vector<Sample> samples;
  for (std::size_t draws = 0; draws < 100 * most && samples.size() < most; ++draws) {
    lang::Instance instance;
    for (const auto& [low, high] : family_.box) {
      const Number width = 8 << (random() % 6);
      instance.push_back(low + mod(random(), high ? std::min(width, *high - low + 1) : width));
    }
    add_if_admitted(instance, samples);
  }
  return samples;
}

std::vector<Sample> Sampler::small() {
  constexpr double candidates = 700;
  const auto width =
      static_cast<std::size_t>(std::min(std::pow(candidates, 1.0 / static_cast<double>(family_.box.size())), 60.0));
  std::vector<Sample> samples;
  for (std::size_t number = 0;; ++number) {
    lang::Instance instance;
    std::size_t digits = number;
    for (const Range& side : family_.box) instance.push_back(side.low + std::exchange(digits, digits / width) % width);
    if (digits > 0) return samples;
    add_if_admitted(instance, samples);
  }
}

}  // namespace nimprove::brackets
