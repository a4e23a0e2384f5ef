// Estimates of a sweep: what it would cost, and the time that is left.
#include <deque>
#include <random>

#include "verify/sweep/cost.hpp"
#include "verify/sweep/progress_estimate.hpp"

namespace nimprove::sweep {
namespace {

// The cost. Compiled code and the solver count no steps, but both obey limits. So a sample is tried under limits that
// grow fourfold, and the first that are enough tell its size.

// In ticks.
constexpr double passed_over = 0.03;   // A candidate that the assumptions or the premises exclude.
constexpr double compiled_base = 0.1;  // An instance in compiled code, and what each step of the limit adds to that.
constexpr double compiled_step = 2e-4;
constexpr double evaluated_base = 1;  // The same in the exact evaluator.
constexpr double evaluated_step = 0.01;
constexpr double fruitless_step = 0.2;  // An instance that stays undecided uses its whole limit, in slow searches.

/// `ladder` keeps an evaluator for each of the growing limits.
double ticks_at(const Instance& instance, const Space& space, const InstanceCheck& check, const Limits& limits,
                std::deque<InstanceEvaluator>& ladder) {
  constexpr std::uint64_t most_tried = 1 << 20;
  std::vector<Record> unused;
  for (std::uint64_t rung = 0, steps = 64;; ++rung, steps *= 4) {
    if (rung == ladder.size()) {
      Limits limited = limits.at_most(steps);
      limited.memory = std::min<std::uint64_t>(limits.memory, 1 << 27);
      ladder.emplace_back(space, check.terms, limited);
    }
    InstanceEvaluator& at = ladder[rung];
    try {
      if (!at.admit(instance) || (check.is_relevant && check.is_relevant(at) == false)) return passed_over;
      check.check(at, unused);
      const auto size = static_cast<double>(steps);
      return at.has_used_evaluator() ? evaluated_base + evaluated_step * size : compiled_base + compiled_step * size;
    } catch (const exact::Undefined&) {
      return evaluated_base;  // The sweep reports it.
    } catch (const NumberTooLarge&) {
      return evaluated_base;
    } catch (const exact::Undecided&) {
      if (steps >= std::min(most_tried, limits.max_steps))
        return fruitless_step * static_cast<double>(limits.max_steps);
    }
  }
}

}  // namespace

Ticks estimated_ticks(const Space& space, const Box& box, const InstanceCheck& check, const Limits& limits) {
  constexpr double most_samples = 64;
  constexpr double most_spent = 20'000;  // On the samples themselves.
  constexpr int grid = 1 << 30;
  constexpr double endless = 1e17;
  double volume = 1;
  for (const auto& [low, high] : box) volume *= (*high - low + 1).approximately();

  std::deque<InstanceEvaluator> ladder;
  std::mt19937 random(1);  // The same every time.
  double spent = 0;
  int samples = 0;
  for (; samples < std::min(most_samples, volume) && spent < most_spent; ++samples) {
    Instance instance;
    for (const auto& [low, high] : box)
      instance.push_back(low + floor_div((*high - low + 1) * (random() % grid), grid));
    spent += ticks_at(instance, space, check, limits, ladder);
  }
  return static_cast<Ticks>(std::min(spent / samples * volume, endless));
}

// The time left. Counting the instances would take a walk through all of them. Knuth's estimate takes a few paths down
// instead: a path stands for the product of the numbers of choices that it had.
//
// Where instances are too rare for the paths to meet, the estimate goes by the pace at which the sweep crosses the box.

using namespace std::chrono_literals;

ProgressEstimate::ProgressEstimate(const Space& space, const Box& box, SweepPlan& plan, const Options& options,
                                   std::string_view subject, std::uint64_t earlier)
    : space_(space),
      box_(box),
      plan_(plan),
      options_(options),
      subject_(subject),
      instances_(earlier),
      marks_{{Clock::now(), earlier, candidates_from(plan.extents.empty() ? Instance() : plan.extents[0].from)}} {
  if (!options.on_progress) return;
  plan.on_stretch = [this, others = plan.on_stretch](const store::FinishedPart& stretch) {
    if (others) others(stretch);
    note(stretch);
  };
}

void ProgressEstimate::sample() {
  constexpr std::uint64_t whole = std::uint64_t{1} << 32;
  constexpr std::uint64_t golden = 2'654'435'769;  // Its multiples spread the first parameter evenly.
  exact::Evaluator evaluator(space_.theory().tree, plan_.limits.at_most(narrowing_steps / 100));
  std::mt19937 random;
  samples_.emplace();
  const auto deadline = Clock::now() + 100ms;
  unsigned paths = 0;
  for (; paths < 1024 && (paths == 0 || Clock::now() < deadline); ++paths) {
    Box box = box_;
    Instance instance;
    long double weight = 1;
    for (std::size_t i = 0; i < box.size() && space_.narrow(evaluator, box, i, true); ++i) {
      const Number width = *box[i].high - box[i].low + 1;
      instance.push_back(box[i].low + floor_div(width * (i == 0 ? paths * golden % whole : random()), whole));
      box[i] = {instance.back(), instance.back()};
      weight *= width.approximately();
    }
    const auto holds_it = [&](const Extent& extent) {
      return extent.from <= instance && (!extent.to || instance < *extent.to);
    };
    if (instance.size() < box.size() || std::ranges::none_of(plan_.extents, holds_it)) continue;
    try {
      if (!space_.admits(evaluator, instance)) continue;
    } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it counts, and the sweep will see to it.
    }
    samples_->emplace(instance, weight / plan_.shard.count);
  }
  for (auto& [instance, weight] : *samples_) weight /= paths;
  constexpr std::size_t fewest_samples = 8;
  is_sparse_ = samples_->size() < fewest_samples;
}

Number ProgressEstimate::candidates_from(const Instance& place) const {
  Number all = 1;
  Number passed = 0;
  for (std::size_t i = 0; i < box_.size(); ++i) {
    const Number width = *box_[i].high - box_[i].low + 1;
    all *= width;
    passed = passed * width + (place.empty() ? 0 : std::clamp(place[i] - box_[i].low, Number(0), width));
  }
  return std::max(all - passed, Number(0));
}

void ProgressEstimate::note(const store::FinishedPart& stretch) {
  instances_ += stretch.tally.instances;
  const auto now = Clock::now();
  if (now - marks_.back().time < 250ms || !stretch.extent.to) return;
  marks_.push_back({now, instances_, candidates_from(*stretch.extent.to)});
  if (marks_.size() > 40) marks_.pop_front();
  if (!samples_) sample();
  samples_->erase(samples_->begin(), samples_->lower_bound(*stretch.extent.to));
  long double left = 0;
  for (const auto& [instance, weight] : *samples_) left += weight;
  const double seconds = std::chrono::duration<double>(now - marks_.front().time).count();
  const double rate = static_cast<double>(instances_ - marks_.front().instances) / seconds;
  const Number crossed = marks_.front().candidates_left - marks_.back().candidates_left;
  Progress progress{subject_, instances_, rate};
  if (!is_sparse_ && left > 0 && rate > 0) {
    progress.seconds_left = static_cast<double>(std::min(left / rate, 1e300L));
  } else if (crossed > 0) {
    progress.seconds_left = seconds * floor_div(1000 * marks_.back().candidates_left, crossed).approximately() / 1000;
  }
  options_.on_progress(progress);
}

}  // namespace nimprove::sweep
