// Compiled code and the solver count no steps, but both obey limits. So a sample is tried under limits that grow
// fourfold, and the first that are enough tell its size.
#include "verify/sweep/cost.hpp"

#include <deque>
#include <random>

namespace nimprove::sweep {
namespace {

// In ticks.
constexpr double passed_over = 0.03;   // A candidate that the assumptions or the premises exclude.
constexpr double compiled_base = 0.1;  // An instance in compiled code, and what each step of the limit adds to that.
constexpr double compiled_step = 2e-4;
constexpr double evaluated_base = 1;  // The same in the exact evaluator.
constexpr double evaluated_step = 0.01;
constexpr double fruitless_step = 0.2;  // An instance that stays undecided uses its whole limit, in slow searches.

class Sampler {
 public:
  Sampler(const Space& space, const InstanceCheck& check, const Limits& limits)
      : space_(space), check_(check), limits_(limits) {}

  double ticks_at(const Instance& instance) {
    constexpr std::uint64_t most_tried = 1 << 20;
    std::vector<Record> unused;
    for (std::uint64_t rung = 0, steps = 64;; ++rung, steps *= 4) {
      if (rung == ladder_.size()) {
        Limits limited = limits_.at_most(steps);
        limited.memory = std::min<std::uint64_t>(limits_.memory, 1 << 27);
        ladder_.emplace_back(space_, check_.terms, limited);
      }
      InstanceEvaluator& at = ladder_[rung];
      try {
        if (!at.admit(instance) || (check_.is_relevant && check_.is_relevant(at) == false)) return passed_over;
        check_.check(at, unused);
        const auto size = static_cast<double>(steps);
        return at.has_used_evaluator() ? evaluated_base + evaluated_step * size : compiled_base + compiled_step * size;
      } catch (const exact::Undefined&) {
        return evaluated_base;  // The sweep reports it.
      } catch (const NumberTooLarge&) {
        return evaluated_base;
      } catch (const exact::Undecided&) {
        if (steps >= std::min(most_tried, limits_.max_steps))
          return fruitless_step * static_cast<double>(limits_.max_steps);
      }
    }
  }

 private:
  const Space& space_;
  const InstanceCheck& check_;
  const Limits& limits_;
  std::deque<InstanceEvaluator> ladder_;
};

}  // namespace

Ticks estimated_ticks(const Space& space, const Box& box, const InstanceCheck& check, const Limits& limits) {
  constexpr double most_samples = 64;
  constexpr double most_spent = 20'000;  // On the samples themselves.
  constexpr int grid = 1 << 30;
  constexpr double endless = 1e17;
  double volume = 1;
  for (const auto& [low, high] : box) volume *= (*high - low + 1).approximately();

  Sampler sampler(space, check, limits);
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): the same every time.
  double spent = 0;
  int samples = 0;
  for (; samples < std::min(most_samples, volume) && spent < most_spent; ++samples) {
    Instance instance;
    for (const auto& [low, high] : box)
      instance.push_back(low + floor_div((*high - low + 1) * (random() % grid), grid));
    spent += sampler.ticks_at(instance);
  }
  return static_cast<Ticks>(std::min(spent / samples * volume, endless));
}

}  // namespace nimprove::sweep
