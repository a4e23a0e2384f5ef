#include "verify/sweep/cost.hpp"

#include <random>

namespace nimprove::sweep {

double estimated_sweep_time(const Space& space, const Expr& statement, const exact::Budget& budget) {
  constexpr int fewest_samples = 4;
  constexpr int most_samples = 64;
  constexpr double negligible = 0.05;
  constexpr double dear_instance = 20;  // The seconds that are assumed for one that is not decided in the time.
  constexpr std::chrono::milliseconds most_time(150);
  constexpr int most_memory = 1 << 27;  // Filling more would take longer than that.
  constexpr double warm_up = 0.005;
  constexpr int grid = 1 << 30;
  const Box& box = *space.box();
  double volume = 1;
  for (const auto& [low, high] : box) volume *= (*high - *low + 1).approximately();

  const InstanceCheck check = refutation_of(statement);
  exact::Budget brief = budget;
  brief.limits.deadline = std::min(budget.limits.deadline, smt::Clock::now() + most_time);
  brief.limits.memory = std::min<decltype(brief.limits.memory)>(brief.limits.memory, most_memory);
  InstanceEvaluator evaluator(space, check.terms, brief);
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): the same every time.
  std::vector<Record> unused;
  double spent = 0;
  int samples = 0;
  bool is_warm = false;
  for (int admitted = 0; samples < std::min<double>(most_samples, volume) && spent < negligible;) {
    Instance instance;
    for (const auto& [low, high] : box)
      instance.push_back(*low + floor_div((*high - *low + 1) * (random() % grid), grid));
    ++samples;
    const auto start = smt::Clock::now();
    try {
      if (evaluator.admit(instance) && check.is_relevant(evaluator) != false) {
        ++admitted;
        check.check(evaluator, unused);
      }
    } catch (const exact::Undecided&) {
      spent += dear_instance;
    } catch (const exact::Undefined&) {  // NOLINT(bugprone-empty-catch): the sweep reports it.
    }
    const double seconds = std::chrono::duration<double>(smt::Clock::now() - start).count();
    // The first instance that is solved also pays for loading the code and touching the stack.
    if (is_warm || seconds > warm_up) spent += seconds;
    is_warm = admitted > 0;
    if (admitted >= fewest_samples && spent / samples * volume < negligible) break;
  }
  return spent / samples * volume;
}

}  // namespace nimprove::sweep
